"""System.Runtime.Intrinsics.X86, against dotnet on this processor, and what each target reports as supported."""

import re
import unittest

from support import DOTNET, MONOCC, ROOT, compile_csharp, succeed
from target_support import TargetTest, functions_in, listing, on, under_dotnet

SOURCES = ROOT / "tests" / "intrinsics"
BASE = ["X86Base", "Sse", "Sse2"]
LEVEL_2 = [*BASE, "Sse3", "Ssse3", "Sse41", "Sse42", "Popcnt"]
LEVEL_3 = [*LEVEL_2, "Avx", "Avx2", "Fma", "Bmi1", "Bmi2", "Lzcnt"]
CLASSES = [*LEVEL_3, "Aes", "Pclmulqdq"]
LEVEL_4 = [name + part for name in ["Avx512F", "Avx512BW", "Avx512CD", "Avx512DQ"] for part in ["", ".VL"]]
ICE_LAKE = [*LEVEL_4, "Avx512Vbmi", "Avx512Vbmi.VL", "Avx512Vbmi2", "Avx512Vbmi2.VL"]
ICE_LAKE += ["Gfni", "Gfni.V256", "Gfni.V512", "Pclmulqdq.V256", "Pclmulqdq.V512"]
AVX10 = ["Avx10v1", "Avx10v1.V512"]
NEWER = [*ICE_LAKE, "AvxVnni", "X86Serialize", *AVX10]
USINGS = "using System.Numerics; using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.X86;"


def true_ones(properties, *options):
    methods = "".join(f"static bool Is{index}() => {text};" for index, text in enumerate(properties.values()))
    code = functions_in(listing(f"{USINGS} static class P {{ {methods} }}", "llvm", *options))
    results = [re.search(r"ret i8 ([01])", code[f"Is{index}"])[1] for index in range(len(properties))]
    return [name for name, result in zip(properties, results, strict=True) if result == "1"]


class X86(TargetTest):
    def harness_for(self, classes):
        cases = self.folder / "Cases.cs"
        cases.write_text(under_dotnet(SOURCES / "X86Cases.cs", *classes))
        return compile_csharp(SOURCES / "Harness.cs", self.folder / "harness.dll", cases)

    def assert_same_lines(self, actual, expected, mode):
        pairs = zip(actual.splitlines(), expected.splitlines(), strict=True)
        self.assertEqual([line for line, wanted in pairs if line != wanted], [], mode)

    def assert_executables_print(self, expected, dll):
        for level in ["-O0", "-O3"]:
            succeed(MONOCC, "build", dll, level, "--cpu", "native", "-o", self.folder / "harness")
            self.assert_same_lines(succeed(self.folder / "harness"), expected, level)

    def test_every_method_matches_dotnet_on_random_inputs(self):
        dll = self.harness_for(CLASSES)
        # With AVX-512, dotnet may choose other instructions for the same methods.
        expected = succeed(DOTNET, dll, env={"DOTNET_EnableAVX512": "0"})
        self.assertGreater(expected.count("\n"), 500)
        self.assert_executables_print(expected, dll)

    def test_the_newer_classes_match_dotnet_wherever_this_processor_has_them(self):
        dll = self.harness_for(NEWER)
        expected = succeed(DOTNET, dll)
        self.assert_executables_print(expected, dll)
        self.assert_same_lines(succeed(MONOCC, "run", dll), expected, "the JIT")

    def test_every_method_of_avx10_is_an_intrinsic(self):
        options = ["-O0", "--cpu", "diamondrapids", "--emit", "asm", "-o", self.folder / "harness.s"]
        succeed(MONOCC, "build", self.harness_for(AVX10), *options)
        code = (self.folder / "harness.s").read_text()
        self.assertIn("vpternlog", code)
        self.assertNotIn("PlatformNotSupported", code)

    def test_a_class_is_supported_if_it_is_complete_and_the_target_has_it(self):
        properties = {name: f"{name}.IsSupported" for name in [*CLASSES, *NEWER, "Avx10v2"]}
        for cpu, classes in [
            ("x86-64", BASE),
            ("x86-64-v2", LEVEL_2),
            ("x86-64-v3", LEVEL_3),
            ("x86-64-v4", LEVEL_3 + LEVEL_4),
            ("znver4", CLASSES + ICE_LAKE),
            ("diamondrapids", CLASSES + NEWER),
        ]:
            self.assertEqual(true_ones(properties, "--cpu", cpu), classes)
        self.assertEqual(true_ones(properties, *on("aarch64-linux-gnu"), "--method", "P:*"), [])

    def test_vectors_are_accelerated_by_target(self):
        properties = {bits: f"Vector{bits}.IsHardwareAccelerated" for bits in [128, 256, 512]}
        for cpu, widths in [("x86-64-v2", [128]), ("x86-64-v3", [128, 256]), ("x86-64-v4", [128, 256, 512])]:
            self.assertEqual(true_ones(properties, "--cpu", cpu), widths)
        for target, widths in [("aarch64-linux-gnu", [128]), ("riscv64-linux-gnu", [])]:
            self.assertEqual(true_ones(properties, *on(target), "--method", "P:*"), widths)

    def test_the_widest_and_the_numerics_vectors_are_llvm_vectors(self):
        types = {"Vector2": 2, "Vector3": 3, "Vector4": 4, "Vector512<float>": 16}
        methods = "".join(f"static {name} Add{count}({name} a, {name} b) => a + b;" for name, count in types.items())
        source = f"{USINGS} static class P {{ {methods} }}"
        code = functions_in(listing(source, "llvm", "--cpu", "x86-64-v4"))
        for count in types.values():
            self.assertEqual(len(re.findall(r"fadd <\d+ x float>", code[f"Add{count}"])), 1)
            self.assertIn(f"<{count} x float>", code[f"Add{count}"])
            self.assertNotRegex(code[f"Add{count}"], "(insert|extract)element")
        self.assertRegex(listing(source, "asm", "--cpu", "x86-64-v4"), r"vaddps.*%zmm")


if __name__ == "__main__":
    unittest.main()
