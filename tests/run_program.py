"""Runs one program of tests/programs in each mode, and compares it with what .NET printed.

    run_program.py NAME.cs [--record | --arm64 | MODE...]

NAME.expected holds the standard output, which --record writes from a run under dotnet. NAME.stdin, if it exists, is
the standard input. Comment lines in the program may say:

    // exit: 3          the exit status; "abort" means SIGABRT
    // args: a b        its arguments
    // stderr: text     text that standard error must contain
    // icu              run with ICU cultures, not invariant globalization
    // native           it cannot run under qemu
    // modes: -O0       run only in these modes

A program in programs/dynamic runs under the JIT, which records its uses, and then as a closed executable built
with them. One in programs/open runs under the JIT and as the open executable that a plain build must choose.

Modes that are given take the place of those. With "arm64" before it, as in arm64-O3 or arm64-open, a build is for
Arm64 and runs under qemu; --arm64 chooses one such mode. A few results depend on the processor, so output that
differs from NAME.expected is then compared with that of .NET's Arm64 build.
"""

import ctypes.util
import difflib
import re
import shlex
import signal
import sys
import tempfile
from pathlib import Path

from arm64_support import QEMU, TARGET, arm64_dotnet
from support import DOTNET, MONOCC, compile_csharp, run, succeed

SKIPPED = 77
MODES = "-O0 -O3 jit jit"  # The second run starts from the snapshot of the first.
MODES_BY_FOLDER = {"dynamic": "record uses open", "open": "jit jit open"}


def command_for(mode, dll):
    if mode == "dotnet":
        return [DOTNET, dll]
    if mode == "arm64-dotnet":
        return [*arm64_dotnet(), dll]
    if mode == "jit":
        return [MONOCC, "run", dll]
    executable, uses = dll.with_suffix(""), dll.with_suffix(".uses")
    if mode == "record":
        return [MONOCC, "run", "--record", uses, dll]
    target, emulator = (TARGET, QEMU) if mode.startswith("arm64") else ([], [])
    mode = re.sub(r"^arm64(-(?!O))?", "", mode)
    options = {"uses": ["-O0", "--uses", uses], "open": ["-O0"], "open-O3": ["--jit"]}.get(mode, [mode, "--no-jit"])
    succeed(MONOCC, "build", dll, *options, *target, "-o", executable)
    return [*emulator, executable]


def faults_of(done, wanted, expected):
    status = wanted.get("exit", "0")
    if done.returncode != (-signal.SIGABRT if status == "abort" else int(status)):
        yield f"exit status {done.returncode}, not {status}\n{done.stderr.decode(errors='replace')}"
    if wanted.get("stderr", "").encode() not in done.stderr:
        yield f"standard error lacks {wanted['stderr']!r}"
    if done.stdout != expected:
        texts = (text.decode(errors="replace").splitlines() for text in (expected, done.stdout))
        yield "\n".join(difflib.unified_diff(*texts, "dotnet", "monocc", lineterm=""))


def main():
    source, records = Path(sys.argv[1]).resolve(), "--record" in sys.argv
    wanted = dict(re.findall(r"^// (exit|args|stderr|icu|modes|native)(?:: (.*))?$", source.read_text(), re.M))
    if "icu" in wanted and not ctypes.util.find_library("icuuc"):
        return SKIPPED
    stdin, expected = source.with_suffix(".stdin"), source.with_suffix(".expected")
    modes = wanted.get("modes", MODES_BY_FOLDER.get(source.parent.name, MODES))
    if "--arm64" in sys.argv:
        modes = "" if "native" in wanted else "arm64-O3" if "-O0" in modes.split() else "arm64-open"
    elif len(sys.argv) > 2:
        modes = "dotnet" if records else " ".join(sys.argv[2:])

    failed = False
    with tempfile.TemporaryDirectory() as folder:
        dll = compile_csharp(source, Path(folder) / f"{source.stem}.dll", invariant="icu" not in wanted)

        def run_in(mode):
            command = [*command_for(mode, dll), *shlex.split(wanted.get("args", ""))]
            return run(*command, stdin=stdin.read_bytes() if stdin.exists() else b"", cwd=tempfile.mkdtemp(dir=folder))

        for mode in modes.split():
            done = run_in(mode)
            if records:
                expected.write_bytes(done.stdout)
            right = expected.read_bytes()
            if mode.startswith("arm64") and done.stdout != right:
                right = run_in("arm64-dotnet").stdout
            for fault in faults_of(done, wanted, right):
                print(f"{source.name} {mode}: {fault}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
