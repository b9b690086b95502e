"""Monocc.Atomic and Monocc.Saturating: the IR that they become, and their results."""

import re
import unittest

from support import MONOCC, succeed
from target_support import (
    ATOMICS,
    INTEGERS,
    ORDERS,
    SOURCES,
    TargetTest,
    atomic_name,
    compiled,
    functions_in,
    listing,
    under_dotnet,
)

LIMITS = {"byte": "0, 255", "sbyte": "-128, 127", "ushort": "0, 65535", "short": "-32768, 32767"}
SPELLINGS = {
    "byte a, byte b) => (byte)Math.Min(a + b, 255)": "uadd.sat.i8",
    "byte a, byte b) => (byte)Math.Min(255, b + a)": "uadd.sat.i8",
    "byte a, byte b) => (byte)(a + b > 255 ? 255 : a + b)": "uadd.sat.i8",
    "byte a, byte b) => (byte)Math.Max(a - b, 0)": "usub.sat.i8",
    "byte a) => (byte)Math.Min(a + 10, 255)": "uadd.sat.i8",
    "byte a) => (byte)Math.Max(a - 10, 0)": "usub.sat.i8",
    "sbyte a) => (sbyte)Math.Clamp(a + 10, -128, 127)": "sadd.sat.i8",
    "short a, short b) => (short)Math.Max(Math.Min(a - b, short.MaxValue), short.MinValue)": "ssub.sat.i16",
    "uint a, uint b) => (uint)Math.Min((ulong)a + b, uint.MaxValue)": "uadd.sat.i32",
    "uint a, uint b) => (uint)Math.Max((long)a - b, 0)": "usub.sat.i32",
    "int a, int b) => (int)Math.Clamp((long)a + b, int.MinValue, int.MaxValue)": "sadd.sat.i32",
    **{
        f"{name} a, {name} b) => ({name})Math.Clamp(a {sign} b, {limits})": f"{kind}{operation}.sat.i{width}"
        for name, limits in LIMITS.items()
        for kind, width in [INTEGERS[name]]
        for sign, operation in [("+", "add"), ("-", "sub")]
    },
}


def functions(methods, *options):
    source = "using System.Runtime.Intrinsics; static class P {" + "\n".join(f"static {text}" for text in methods) + "}"
    return functions_in(listing(source, "llvm", "--cpu", "x86-64-v3", *options))


class Atomics(TargetTest):
    def test_each_is_one_atomicrmw_of_its_type_and_order(self):
        cases = [(operation, name, order) for operation in ATOMICS for name in INTEGERS for order in [*ORDERS, ""]]
        code = functions(
            f"{name} {operation}_{name}_{order}(ref {name} a, {name} b) => "
            f"Atomic.Fetch{operation}(ref a, b{order and ', MemoryOrder.'}{order});"
            for operation, name, order in cases
        )
        for operation, name, order in cases:
            found = re.findall(r"atomicrmw (\w+) ptr \S+ i(\d+) \S+ (\w+)", code[f"{operation}_{name}_{order}"])
            self.assertEqual(
                found, [(atomic_name(operation, name), str(INTEGERS[name][1]), ORDERS.get(order, "seq_cst"))]
            )

    def test_an_order_counts_once_inlining_makes_it_constant(self):
        code = functions(
            [
                "int Unknown(ref int a, MemoryOrder order) => Atomic.FetchAdd(ref a, 1, order);",
                "int Known(ref int a) => Unknown(ref a, MemoryOrder.Release);",
            ]
        )
        self.assertEqual(re.findall(r"atomicrmw .* (\w+),", code["Unknown"]), ["seq_cst"])
        self.assertEqual(re.findall(r"atomicrmw .* (\w+),", code["Known"]), ["release"])


class Saturation(TargetTest):
    def test_each_is_the_intrinsic_of_its_type(self):
        cases = [(operation, name) for operation in ["Add", "Subtract"] for name in INTEGERS]
        code = functions(
            f"{name} {operation}_{name}({name} a, {name} b) => Saturating.{operation}(a, b);"
            + "".join(
                f"static Vector{bits}<{name}> {operation}_{name}_{bits}(Vector{bits}<{name}> a, Vector{bits}<{name}> b)"
                f" => Vector{bits}.{operation}Saturate(a, b);"
                for bits in [64, 128, 256, 512]
            )
            for operation, name in cases
        )
        for operation, name in cases:
            sign, width = INTEGERS[name]
            intrinsic = f"@llvm.{sign}{operation[:3].lower()}.sat."
            self.assertIn(f"{intrinsic}i{width}(", code[f"{operation}_{name}"])
            for bits in [64, 128, 256, 512]:
                self.assertIn(f"{intrinsic}v{bits // width}i{width}(", code[f"{operation}_{name}_{bits}"])

    def test_chains_fold(self):
        code = functions(["byte Chain(byte a) => Saturating.Add(Saturating.Add(a, (byte)10), (byte)20);"])
        self.assertEqual(re.findall(r"@llvm.uadd.sat.i8\(i8 \S+ i8 (\d+)\)", code["Chain"]), ["30"])

    def test_plain_spellings_are_recognised(self):
        code = functions(f"{text.split()[0]} M{index}({text};" for index, text in enumerate(SPELLINGS))
        for index, (text, intrinsic) in enumerate(SPELLINGS.items()):
            self.assertIn(f"@llvm.{intrinsic}(", code[f"M{index}"], text)

    def test_a_byte_loop_becomes_vpaddusb(self):
        loop = """void Mix(byte[] a, byte[] b) {
          for (int i = 0; i < a.Length; i++) a[i] = (byte)Math.Min(a[i] + b[i], 255); }"""
        self.assertRegex(listing(f"static class P {{ static {loop} }}", "asm", "--cpu", "x86-64-v3"), r"vpaddusb.*%ymm")


class Results(TargetTest):
    def test_every_pair_of_bytes_and_contending_threads_match_dotnet(self):
        source = SOURCES / "Primitives.cs"
        expected = under_dotnet(source)
        self.assertIn("pairs 65536 wrong 0\nneighbours 32 64 96 128 160 192 224 0\n", expected)
        self.assertEqual(succeed(MONOCC, "run", compiled(source)), expected)
        for level in ["-O0", "-O3"]:
            self.assertEqual(succeed(self.build(source, "primitives", level)), expected)


if __name__ == "__main__":
    unittest.main()
