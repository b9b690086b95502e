"""Random structs and classes have dotnet's sizes and offsets, and structs travel to and from C as they do under it.

MONOCC_SHAPE_SEEDS=FIRST:END chooses other seeds, each of which makes 30 types. MONOCC_SHAPE_TARGET=arm64 tests that
processor instead.
"""

import os
import unittest

from run_program import command_for
from shapes.generator import shapes_of
from shapes.programs import c_source, csharp_source
from support import Scratch, run, succeed

CHOSEN = os.environ.get("MONOCC_SHAPE_SEEDS")
# The last four have classes that are empty, that hold a decimal, or that extend one which C could use in place.
SEEDS = range(*map(int, CHOSEN.split(":"))) if CHOSEN else [0, 1, 2, 3, 101, 112, 146, 157]
SEEDS_IN_A_PROGRAM = 4
IS_ARM64 = os.environ.get("MONOCC_SHAPE_TARGET") == "arm64"
ORACLE, MODES = ("arm64-dotnet", ["arm64-O0"]) if IS_ARM64 else ("dotnet", ["-O0", "jit"])
CLANG = ["clang-22", "-O1", "-fuse-ld=lld-22", *["--target=aarch64-linux-gnu", "-fsigned-char"] * IS_ARM64]


class StructShapes(Scratch):
    def differences(self, shapes):
        (self.folder / "shapes.c").write_text(c_source(shapes))
        succeed(*CLANG, "-shared", "-fPIC", "shapes.c", "-olibshapes.so", cwd=self.folder)
        dll = self.assembly(csharp_source(shapes))
        expected = succeed(*command_for(ORACLE, dll)).splitlines()
        self.assertEqual(len(expected), len(shapes))

        for shape, line in zip(shapes, expected, strict=True):
            if "WRONG" in line:
                yield f"{shape.as_csharp()}dotnet disagrees with C: {line}"
        for mode in MODES:
            done = run(*command_for(mode, dll))
            for shape, wanted, got in zip(shapes, expected, done.stdout.decode().splitlines(), strict=False):
                if got != wanted:
                    yield f"{shape.as_csharp()}dotnet: {wanted}\n{mode:>6}: {got}"
            if done.returncode != 0 or done.stdout.count(b"\n") != len(shapes):
                yield f"{mode} ended early, with {done.returncode}: {done.stderr.decode()}"

    def test_generated_shapes_agree_with_dotnet_and_clang(self):
        for start in range(0, len(SEEDS), SEEDS_IN_A_PROGRAM):
            seeds = SEEDS[start : start + SEEDS_IN_A_PROGRAM]
            with self.subTest(seeds=seeds):
                if reports := list(self.differences([shape for seed in seeds for shape in shapes_of(seed)])):
                    self.fail("\n\n".join(["", *reports]))


if __name__ == "__main__":
    unittest.main()
