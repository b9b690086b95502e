"""Generates random C# programs, and compares what they compute under dotnet and under monocc."""

import argparse
import functools
import itertools
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from differential.programs import features_of, source_of
from run_program import command_for
from support import BUILD, compile_csharp, run, succeed

# Each mode, and what run_program calls it.
MODES = {"O0": "-O0", "O3": "-O3", "jit": "jit", "optimised-jit": "jit", "arm64-O0": "arm64-O0", "arm64-O3": "arm64-O3"}
PROGRAMS_PER_ASSEMBLY = 100
TIME_LIMIT = ["timeout", "300"]


@dataclass
class Difference:
    seeds: range  # More than one only if a build fails with them all and with neither half.
    mode: str
    detail: str

    def __str__(self):
        features = dict.fromkeys(feature for seed in self.seeds for feature in features_of(seed))
        return f"seed {self.name()}, {self.mode} ({', '.join(features)}): {self.detail}"

    def name(self):
        return f"{self.seeds[0]}-{self.seeds[-1]}" if len(self.seeds) > 1 else str(self.seeds[0])


def assembly_of(seeds, folder):
    source = Path(folder) / "generated.cs"
    source.write_text(source_of(seeds))
    return compile_csharp(source, source.with_suffix(".dll"))


def command_in(mode, dll):
    """The command that runs the assembly, after any build that it needs."""
    if mode == "optimised-jit":
        # A copy has the setting, since dotnet would obey it too, and its unoptimised code is the safer oracle.
        config = json.loads(dll.with_suffix(".runtimeconfig.json").read_text())
        config["runtimeOptions"]["configProperties"]["System.Runtime.TieredCompilation"] = False
        copy = dll.parent / mode / dll.name
        copy.parent.mkdir()
        copy.write_bytes(dll.read_bytes())
        copy.with_suffix(".runtimeconfig.json").write_text(json.dumps(config))
        dll = copy

    command = command_for(MODES[mode], dll)
    if mode.endswith(("O0", "O3")):
        return [*command[:-1], command[-1].rename(dll.with_name(mode))]
    return command


def output_of(command, *arguments):
    """The lines that it prints. A crash is one more."""
    done = run(*TIME_LIMIT, *command, *arguments)
    ending = [f"exit status {done.returncode}: {done.stderr.decode(errors='replace')[:500]}"] if done.returncode else []
    return done.stdout.decode(errors="replace").splitlines() + ending


def results_of(command, seeds):
    """A line for each program. After one that crashes, the rest run in a new process."""
    results = []
    while len(results) < len(seeds):
        results += output_of(command, "from", seeds[len(results)]) or ["no output"]
    return results


def first_difference(oracle, command, seed):
    pairs = itertools.zip_longest(output_of(oracle, "trace", seed), output_of(command, "trace", seed))
    return next((f"dotnet: {right}; monocc: {wrong}" for right, wrong in pairs if right != wrong), None)


def differences(seeds, modes):
    """Each program that differs, with the first value that it logs wrongly."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        dll = assembly_of(seeds, folder)
        results_under = functools.cache(lambda peer: succeed(*command_for(peer, dll)).splitlines())

        for mode in modes:
            # The last bits of the C library's functions depend on the processor.
            peer = "arm64-dotnet" if mode.startswith("arm64") else "dotnet"
            oracle, expected = command_for(peer, dll), results_under(peer)
            assert len(expected) == len(seeds)
            try:
                command = command_in(mode, dll)
            except AssertionError as failed_build:
                halves = [seeds[: len(seeds) // 2], seeds[len(seeds) // 2 :]] if len(seeds) > 1 else []
                narrower = [difference for half in halves for difference in differences(half, [mode])]
                found += narrower or [Difference(seeds, mode, str(failed_build))]
                continue

            results = results_of(command, seeds)
            for seed, right, wrong in zip(seeds, expected, results, strict=False):
                if right != wrong:
                    detail = first_difference(oracle, command, seed) or f"only after the programs before it: {wrong}"
                    found.append(Difference(range(seed, seed + 1), mode, detail))
            found += [Difference(seeds, mode, f"after the last program: {line}") for line in results[len(seeds) :]]
    return found


def mode_list(text):
    modes = list(dict.fromkeys(text.split(",")))
    if unknown := [mode for mode in modes if mode not in MODES]:
        raise argparse.ArgumentTypeError(f"'{unknown[0]}' is not one of {', '.join(MODES)}")
    return modes


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is less than 1")
    return int(text)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=positive, default=2000, help="how many programs")
    parser.add_argument("--modes", type=mode_list, default="O3,optimised-jit", help=f"some of {','.join(MODES)}")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="how many assemblies to test at once")
    parser.add_argument("--keep", type=Path, default=BUILD / "differential", help="where programs that differ go")
    parser.add_argument("--print", action="store_true", help="only print their source")
    options = parser.parse_args()
    if options.first < 0:
        parser.error("a seed cannot be negative")
    return options


def main():
    options = parse_options()
    seeds = range(options.first, options.first + options.count)
    if options.print:
        print(source_of(seeds))
        return 0

    batches = [seeds[start : start + PROGRAMS_PER_ASSEMBLY] for start in range(0, len(seeds), PROGRAMS_PER_ASSEMBLY)]
    differing = set()
    with ThreadPoolExecutor(options.jobs) as pool:
        for batch, found in zip(batches, pool.map(differences, batches, itertools.repeat(options.modes)), strict=True):
            for difference in found:
                source = options.keep / f"{difference.name()}.cs"
                source.parent.mkdir(parents=True, exist_ok=True)
                source.write_text(source_of(difference.seeds))
                differing.add(source)
                print(f"{difference}; see {source}")
            print(f"seeds {batch[0]} to {batch[-1]} {'differ' if found else 'agree'}", flush=True)

    print(f"{len(differing)} of {len(seeds)} programs differ in {', '.join(options.modes)}")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
