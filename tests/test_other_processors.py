"""Freestanding code for AArch64, POWER and RISC-V, linked to C and run under qemu."""

import shutil
import signal
from pathlib import Path

from support import run, succeed
from target_support import CLANG, OPERATIONS, SIGNATURES, SOURCES, TargetTest, on, run_unless_missing, under_dotnet

EMULATORS = {"aarch64": "qemu-aarch64", "powerpc64le": "qemu-ppc64le", "riscv64": "qemu-riscv64"}
TARGETS = [("aarch64", None), ("powerpc64le", "pwr7"), ("powerpc64le", "power8"), ("riscv64", None), ("x86_64", None)]


class UnderQemu(TargetTest):
    def program(self, source, architecture, cpu, *options):
        """The command that runs the source's driver."""
        name, triple = source.stem.lower(), f"{architecture}-linux-gnu"
        library = self.build(source, f"{name}.a", *on(triple, cpu), "--emit", "static", *options)
        driver, program = SOURCES / f"{name}_driver.c", self.folder / name
        succeed(*CLANG, f"--target={triple}", "-I", self.folder, driver, library, "-lm", "-o", program)
        return [EMULATORS[architecture], "-L", f"/usr/{triple}", program] if architecture in EMULATORS else [program]

    def test_math_atomics_saturation_and_division_match_dotnet(self):
        for target in TARGETS:
            with self.subTest(target):
                command = self.program(OPERATIONS, *target)
                for export, tolerance in [("exact", 0), ("approximate", 2)]:
                    expected = under_dotnet(OPERATIONS, export)
                    pairs = "".join(" ".join(line.split()[:2]) + "\n" for line in expected.splitlines())
                    self.assert_same_table(expected, succeed(*command, export, stdin=pairs.encode()), tolerance)

    def test_exports_follow_the_c_convention_and_failed_checks_trap(self):
        for target in TARGETS:
            for level in ["-O0", "-O3"]:
                with self.subTest(target, level=level):
                    command = self.program(SIGNATURES, *target, level)
                    self.assertEqual(succeed(*command), "passed\n")
                    for check in range(7):
                        status = run(*command, check, cwd=self.folder).returncode
                        self.assertIn(-status, (signal.SIGILL, signal.SIGTRAP), check)


if __name__ == "__main__":
    run_unless_missing(
        **{emulator: shutil.which(emulator) for emulator in EMULATORS.values()},
        **{f"libc for {name}": Path(f"/usr/{name}-linux-gnu/lib/crt1.o").exists() for name in EMULATORS},
    )
