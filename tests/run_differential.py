"""Generates random C# programs, and compares dotnet with monocc at -O0, optimised and under the JIT."""

import argparse
import itertools
import sys
import tempfile
from pathlib import Path

from differential.programs import source_of
from run_program import command_for
from support import compile_csharp, run, succeed

MODES = ["-O0", "-O3", "jit"]
PROGRAMS_PER_ASSEMBLY = 50


def outputs_of(seeds, modes, *arguments):
    """The lines that dotnet prints, and those of each mode. A crash or a failed build is one more line."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "generated.cs"
        source.write_text(source_of(seeds))
        dll = compile_csharp(source, source.with_suffix(".dll"))
        expected, actual = succeed(*command_for("dotnet", dll), *arguments).splitlines(), {}
        for mode in modes:
            try:
                done = run(*command_for(mode, dll), *arguments)
                ending = [f"exit status {done.returncode}: {done.stderr.decode()}"] if done.returncode else []
                actual[mode] = done.stdout.decode().splitlines() + ending
            except AssertionError as failed_build:
                actual[mode] = [str(failed_build)]
        return expected, actual


def first_difference(expected, actual):
    pairs = itertools.zip_longest(expected, actual)
    return next(f"dotnet: {right}; monocc: {wrong}" for right, wrong in pairs if right != wrong)


def differences(seeds, modes=MODES):
    """Describes each difference, narrowed by halves to one program and then to the first value that it logs wrongly."""
    expected, actual = outputs_of(seeds, modes, *(["trace"] if len(seeds) == 1 else []))
    assert len(expected) >= len(seeds)
    failed = [mode for mode in modes if actual[mode] != expected]
    narrower = []
    if failed and len(seeds) > 1:
        middle = len(seeds) // 2
        narrower = differences(seeds[:middle], failed) or differences(seeds[middle:], failed)
    which = f"--first {seeds[0]} --count {len(seeds)}"
    return narrower or [f"{which}, {mode}: {first_difference(expected, actual[mode])}" for mode in failed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--print", action="store_true", help="only print their source")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    if options.print:
        print(source_of(seeds))
        return 0
    failures = 0
    for start in range(0, len(seeds), PROGRAMS_PER_ASSEMBLY):
        batch = seeds[start : start + PROGRAMS_PER_ASSEMBLY]
        found = differences(batch)
        failures += bool(found)
        print("\n".join(found) or f"seeds {batch[0]} to {batch[-1]} agree", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
