"""Freestanding builds that need no other tool: their IR and assembly, and what they refuse."""

import re
import unittest

from support import MONOCC, run, succeed
from target_support import (
    ATOMICS,
    HISTOGRAM,
    INTEGERS,
    OPERATIONS,
    ORDERS,
    TargetTest,
    atomic_name,
    compiled,
    functions_in,
    listing,
    on,
)

AMD, NVIDIA, SPIRV, ARM = "amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda", "spirv64", "aarch64-linux-gnu"
GENERATIONS = ["gfx600", "gfx803", "gfx900", "gfx1100"]
SPACES = {"Global": "Global<{}> a", "Local": "Local<{}> a", "Generic": "ref {} a"}
FAULTS = """static unsafe class P {
  static readonly int[] table = [1, 2];
  [ThreadStatic] static int own;
  [DllImport("libc")] static extern int getpid();
  static int Inner(int n) => new int[n].Length;
  static int Middle(int n) => Inner(n) + 1;
  [UnmanagedCallersOnly(EntryPoint = "allocates")] static int Allocates(int n) => Middle(n);
  static void Prints() => Console.WriteLine(1);
  static int Initialises() => table[0];
  static int PerThread() => own;
  static int Imports() => getpid();
  static int Dispatches(object o) => o.GetHashCode();
  static int Catches(int a) { try { return 1 / a; } catch (Exception) { return 0; } }
  static void Spins(int* p) { Console.WriteLine(); Forever(p); }
  static void Forever(int* p) { while (true) *p = checked(*p + 1); }
  struct Box<T> { }
  static int Deeper<T>(int n) => n == 0 ? 0 : Deeper<Box<T>>(n - 1);
  static int Grows(int n) => Deeper<int>(n);

  [Kernel] static int Returns() => 1;
  [Kernel] static void TakesArray(int[] a) { }
  [Kernel] static void Recurses(Global<int> a) => a[0] = Fibonacci(a[1]);
  static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);
  [Kernel] static void Sized(Global<int> a) { Span<int> s = stackalloc int[a[0]]; s[a[1]] = 1; a[0] = s[a[2]]; }
  [Kernel] static void Bytes(Global<byte> a) => Atomic.FetchAdd(ref a[0], 1);
}"""


class Processors(TargetTest):
    def test_power7_reserves_words_and_power8_bytes(self):
        source = "static class P { static byte Add(ref byte a) => Atomic.FetchAdd(ref a, 1); }"
        for cpu, instruction in [("pwr7", "lwarx"), ("pwr8", "lbarx")]:
            code = listing(source, "asm", *on("powerpc64le-linux-gnu", cpu), "--method", "P:Add")
            self.assertEqual(re.findall(r"l[bw]arx", code), [instruction])

    def test_an_object_needs_only_the_c_library(self):
        names = succeed("llvm-nm-22", "--undefined-only", "-j", self.build(OPERATIONS, "a.o", *on(ARM))).split()
        self.assertIn("fmod", names)
        self.assertEqual([name for name in names if not re.fullmatch(r"[a-z]+\d*", name)], [])

    def test_the_default_output_is_named_for_the_target(self):
        for target, name, start in [
            (AMD, "Histogram.o", b"\x7fELF"),
            (NVIDIA, "Histogram.ptx", b"//"),
            (SPIRV, "Histogram.spv", b"\x03\x02\x23\x07"),
        ]:
            succeed(MONOCC, "build", compiled(HISTOGRAM), *on(target), cwd=self.folder)
            self.assertTrue((self.folder / name).read_bytes().startswith(start), name)


class Gpus(TargetTest):
    def test_atomics_in_every_space_type_and_order(self):
        cases = [(space, name) for space in SPACES for name in ["int", "uint", "long", "ulong"]]
        methods = "".join(
            f"static void {space}_{name}({SPACES[space].format(name)}, {name} b, ref {name} old) {{"
            + "".join(
                f"old ^= Atomic.Fetch{operation}(ref a{'' if space == 'Generic' else '[0]'}, b, MemoryOrder.{order});"
                for operation in ATOMICS
                for order in ORDERS
            )
            + "}"
            for space, name in cases
        )
        source = f"static class P {{ {methods} }}"
        for target in [AMD, NVIDIA, SPIRV]:
            code = functions_in(listing(source, "llvm", *on(target), "--method", "P:*"))
            for space, name in cases:
                text = next(text for function, text in code.items() if function.startswith(f"{space}_{name}_"))
                number = {"Global": "1", "Local": "3", "Generic": "4" if target == SPIRV else ""}[space]
                self.assertEqual(
                    re.findall(r"atomicrmw (\w+) ptr (?:addrspace\((\d)\) )?\S+ i(\d+) \S+ syncscope\S+ (\w+)", text),
                    [
                        (atomic_name(operation, name), number, str(INTEGERS[name][1]), order)
                        for operation in ATOMICS
                        for order in ORDERS.values()
                    ],
                )
            self.assertGreater(self.build(source, "atomics", *on(target), "--method", "P:*").stat().st_size, 0)

    def test_the_example_for_each_generation_of_amd(self):
        for cpu, memory in zip(GENERATIONS, ["buffer", "flat", "global", "global"], strict=True):
            with self.subTest(cpu):
                code = listing(HISTOGRAM, "asm", *on(AMD, cpu))
                self.assertIn(f'.amdgcn_target "amdgcn-amd-amdhsa--{cpu}"', code)
                for instruction in [
                    ".amdhsa_kernel Histogram",
                    "ds_add_u32",
                    "s_barrier",
                    "v_rcp_iflag_f32",
                    "v_mul_hi_u32",
                ]:
                    self.assertIn(instruction, code)
                self.assertRegex(code, rf"{memory}_atomic_add")
                self.assertRegex(code, rf"{memory}_atomic_(smax|max_i32)")
                self.assertNotRegex(code, "cmpswap|s_swappc")
                for kind, elf_type in [("obj", "REL"), ("shared", "DYN")]:
                    header = succeed(
                        "llvm-readelf-22", "-hs", self.build(HISTOGRAM, "a", *on(AMD, cpu), "--emit", kind)
                    )
                    self.assertRegex(header, rf"(?s)Type: +{elf_type}.*{cpu}.*Histogram.kd")

    def test_amd_divides_at_every_width_without_a_library(self):
        for cpu in GENERATIONS[:3]:
            self.assertNotIn("s_swappc", listing(OPERATIONS, "asm", *on(AMD, cpu), "--method", "*:OnDevice"))

    def test_ptx_orders_atomics_with_fences(self):
        source = """static class P { [Kernel] static void K(ref int a) { Atomic.FetchAdd(ref a, 1, MemoryOrder.Relaxed);
          Atomic.FetchMax(ref a, 2, MemoryOrder.Acquire); Atomic.FetchMin(ref a, 3); } }"""
        found = re.findall(r"^\t(atom|fence\.sc|fence)\.", listing(source, "asm", *on(NVIDIA)), re.M)
        self.assertEqual(found, ["atom", "atom", "fence", "fence.sc", "atom", "fence"])


class Refusals(TargetTest):
    def refuses(self, options, *words, source=FAULTS):
        output = self.folder / "out"
        self.assert_refused(run(MONOCC, "build", compiled(source), "-o", output, *options), *words)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_error_gives_the_chain_of_calls_with_lines(self):
        done = run(MONOCC, "build", compiled(FAULTS), *on(ARM), cwd=self.folder)
        self.assert_refused(done, "app.dll", "allocates a 'int[]', which needs the runtime")
        self.assertRegex(done.stderr.decode(), r"P:Allocates.*app.cs:7\).*P:Middle.*app.cs:6\).*P:Inner.*app.cs:5\)")

    def test_each_use_of_the_runtime_is_refused(self):
        for method, cause in [
            ("Prints", "System.Console"),
            ("Initialises", "static constructor of 'P'"),
            ("PerThread", "needs the runtime"),
            ("Imports", "P/Invoke"),
            ("Dispatches", "virtual method"),
            ("Catches", "catches exceptions"),
            ("Spins", "System.Console"),
            ("Grows", "without end"),
        ]:
            self.refuses(["--freestanding", "--method", f"P:{method}"], f"P:{method}", cause)

    def test_what_a_gpu_lacks_is_named(self):
        for target, method, cause in [
            (SPIRV, "Returns", "returns a value"),
            (SPIRV, "TakesArray", "takes a 'int[]'"),
            (AMD, "Recurses", "recursively"),
            (AMD, "Sized", "stackalloc"),
            (SPIRV, "Bytes", "fewer than 32 bits"),
        ]:
            self.refuses([*on(target), "--method", f"P:{method}"], "app.dll", method, cause)
        self.refuses(on(AMD, "gfx600"), "ThroughGenericReference", "no generic address space", source=OPERATIONS)

    def test_bad_options_are_refused(self):
        self.refuses(["--target", "riscv64-linux-gnu"], "--freestanding")
        self.refuses(["--freestanding", "--emit", "exe"], "no executable")
        self.refuses(on("mips-linux-gnu"), "mips-linux-gnu", ARM)
        self.refuses(on("aarch64-apple-darwin"), "unknown target")
        for target in [ARM, "riscv64-linux-gnu", AMD, NVIDIA, SPIRV]:
            self.refuses(on(target, "znver4"), "unknown CPU 'znver4'")
        self.refuses([*on(NVIDIA), "--emit", "shared"], "no libraries", source=HISTOGRAM)
        self.refuses(on(ARM), "nothing to compile", source=HISTOGRAM)
        self.refuses([*on(ARM), "--method", "Absent"], "no method matches 'Absent'")


if __name__ == "__main__":
    unittest.main()
