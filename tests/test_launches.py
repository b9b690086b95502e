"""Kernels that C# launches: on PoCL, on threads, on a stand-in for NVIDIA's driver, and on a real one if any."""

import re
import struct
import unittest

from support import MONOCC, ROOT, run, succeed
from target_support import (
    CLANG,
    HAS_NVIDIA_GPU,
    POCL,
    POCL_DRIVER,
    PTXAS,
    SOURCES,
    TargetTest,
    compiled,
    under_dotnet,
)

EXAMPLE = ROOT / "examples" / "gpu" / "Kernels.cs"
LAUNCHES, ARITHMETIC = SOURCES / "Launches.cs", SOURCES / "KernelArithmetic.cs"
WITHOUT_CUDA = {"CUDA_VISIBLE_DEVICES": ""}
ON_POCL, ON_THREADS = {**WITHOUT_CUDA, **POCL_DRIVER}, {**WITHOUT_CUDA, "OCL_ICD_VENDORS": "/nonexistent"}
needs_pocl = unittest.skipUnless(POCL.exists(), "there is no PoCL; see scripts/install-target-tools")

REFUSED = """
static class P {
  static int scale;
  [Kernel] static void Allocates(Global<int> a) => a[0] = new int[a[0]].Length;
  [Kernel] static void Shares(Global<int> a) => a[0] *= scale;
  [Kernel] static void Unreached(Global<int> a) => a[0] = a.ToString().Length;
  static void Main() {
    scale = 3;
    foreach (Device device in Device.All)
      foreach (Action<Global<int>> kernel in (Action<Global<int>>[])[Allocates, Shares]) {
        using var buffer = device.CreateBuffer([5]);
        try {
          device.Load(kernel).Launch(1, 1, buffer);
          Console.WriteLine($"{device.Kind} {buffer.ToArray()[0]}");
        } catch (NotSupportedException refusal) { Console.WriteLine($"{device.Kind} {refusal.Message}"); }
      }
    using var elsewhere = Device.All[^1].CreateBuffer<int>(1);
    try { Device.Default.Load(Plain).Launch(1, 1, elsewhere); }
    catch (ArgumentException refusal) { Console.WriteLine(refusal.Message); }
  }
  [Kernel] static void Plain(Global<int> a) => a[0]++;
}
"""

FOR_THE_MOCK = """
static class P {
  [Kernel] static void K(Global<int> a, sbyte b, Local<short> c, float d, Local<long> e, long f, bool g) {
    c[a[0]] = b; e[a[1]] = f; WorkItem.Barrier(); a[2] = g ? c[0] + (int)e[0] : (int)d;
  }
  static void Main() {
    Console.WriteLine(string.Join(", ", Device.All));
    using var a = Device.Default.CreateBuffer<int>(3);
    a.CopyFrom([7, 8]);
    var kernel = Device.Default.Load(K);
    void Try(Extent count, Extent size, int local) {
      try {
        kernel.Launch(count, size, a, (sbyte)-2, new LocalMemory<short>(9), 1f, new LocalMemory<long>(local), -1, true);
      } catch (Exception e) { Console.WriteLine(e.GetType().Name + " " + e.InnerException?.GetType().Name); }
    }
    Try(13, 1, 2); Try((2, 3, 4), (5, 6, 7), 2); Try(1, 513, 2); Try((1, 65536), 1, 2); Try(1, 1, 6144);
    try { Device.Default.CreateBuffer<int>(1 << 20); } catch (OutOfMemoryException) { Console.WriteLine("full"); }
    Console.WriteLine(string.Join(" ", a.ToArray()));
  }
}
"""

ATOMIC_SCOPES = """
static class P {
  [Kernel] static void First(Global<int> a) => Atomic.FetchAdd(ref a[0], 1);
  [Kernel] static void Both(Global<int> a, Local<int> b) => Atomic.FetchAdd(ref a[0], Atomic.FetchAdd(ref b[0], 1));
  [Kernel] static void Last(Global<int> a) => Atomic.FetchAdd(ref a[0], 2);
  static void Main() { Device.Default.Load(First); Device.Default.Load(Both); Device.Default.Load(Last); }
}
"""


def spirv_carried_by(executable):
    """Each module is a string literal, which follows its length in characters."""
    image = executable.read_bytes()
    starts = [found.start() for found in re.finditer(rb"\x03\x02\x23\x07\x00.\x01\x00", image)]
    return [image[start : start + 2 * struct.unpack_from("<i", image, start - 4)[0]] for start in starts]


class Launches(TargetTest):
    def assert_as_under_dotnet(self, source, command, kind, env=None):
        done = run(*command, env=env)
        self.assertRegex(done.stderr.decode(), rf"\Aon .* \({kind}\)\n\Z")
        self.assertEqual((done.stdout.decode(), done.returncode), (under_dotnet(source), 0))

    def executable(self, source):
        return self.build(source, "app", "-O0")

    @needs_pocl
    def test_on_pocl_the_jit_agrees_with_dotnet(self):
        for source in [EXAMPLE, LAUNCHES, ARITHMETIC]:
            with self.subTest(source.name):
                self.assert_as_under_dotnet(source, [MONOCC, "run", compiled(source)], "OpenCL", ON_POCL)

    def test_one_executable_runs_on_each_kind_of_device(self):
        for source in [EXAMPLE, LAUNCHES]:
            app = self.executable(source)
            for kind, env in [("Threads", ON_THREADS), *([("OpenCL", ON_POCL)] if POCL.exists() else [])]:
                with self.subTest(f"{source.name} on {kind}"):
                    self.assert_as_under_dotnet(source, [app], kind, env)

    @needs_pocl
    def test_a_kernel_is_valid_spirv_1_0_whatever_was_compiled_before_it(self):
        allocator = self.folder / "eager_malloc.so"
        succeed(*CLANG, "-shared", "-fPIC", "-ftls-model=initial-exec", SOURCES / "eager_malloc.c", "-o", allocator)
        succeed(MONOCC, "build", compiled(LAUNCHES), "-O0", "-o", self.folder / "app", env={"LD_PRELOAD": allocator})
        modules = spirv_carried_by(self.folder / "app")
        self.assertGreater(len(modules), 10)
        for module in modules:
            succeed(POCL / "bin" / "spirv-val", "--target-env", "spv1.0", "-", stdin=module)

    @needs_pocl
    def test_an_atomics_scope_follows_its_memory_in_every_kernel(self):
        device, group = "1", "2"
        listings = [
            succeed(POCL / "bin" / "spirv-dis", "-", stdin=module)
            for module in spirv_carried_by(self.executable(ATOMIC_SCOPES))
        ]
        scopes = [re.findall(r"OpAtomicIAdd \S+ \S+ %uint_(\d+)", listing) for listing in listings]
        self.assertEqual(sorted(scopes), [[device], [device], [group, device]])

    @unittest.skipUnless(HAS_NVIDIA_GPU, "there is no NVIDIA GPU")
    def test_an_nvidia_gpu_agrees_with_dotnet(self):
        for source in [EXAMPLE, LAUNCHES, ARITHMETIC]:
            with self.subTest(source.name):
                self.assert_as_under_dotnet(source, [self.executable(source)], "Cuda")

    def test_faults_and_misuse_are_exceptions_after_which_a_launch_works(self):
        """The other tests hold each device to this output."""
        lines = under_dotnet(LAUNCHES).splitlines()
        for line in [
            "case 0: KernelException of IndexOutOfRangeException",
            "after the faults: 42 0",
            "item 3 fails: KernelException of IndexOutOfRangeException",
            "after the barriers: 42 126",  # The first multiple of 42 from 100.
            "out of memory: OutOfMemoryException",
            "group too large: ArgumentOutOfRangeException",
            "launch after Dispose: ObjectDisposedException",
            "after the misuse: 6",  # Only the last launch counted: 2 groups of 3.
        ]:
            self.assertIn(line, lines)

    @needs_pocl
    def test_what_a_gpu_cannot_run_is_a_warning_and_then_an_exception(self):
        done = run(MONOCC, "build", compiled(REFUSED), "-O0", "-o", self.folder / "app")
        warnings = re.findall(r"warning: .*'P:(\w+)", done.stderr.decode())
        self.assertEqual(sorted(warnings), ["Allocates", "Shares"], done.stderr)
        self.assertRegex(
            succeed(self.folder / "app", env=ON_POCL),
            r"OpenCL The kernel P.Allocates cannot run on .*: 'P:Allocates .*' allocates a 'int\[\]'.*\n"
            r"OpenCL The kernel P.Shares cannot run on .* uses the static field 'scale'.*\n"
            r"Threads 5\nThreads 15\n"
            r"The kernel P.Plain is on .*, and a buffer on 'threads'",
        )

    def test_what_is_asked_of_nvidias_driver(self):
        succeed(*CLANG, "-shared", "-fPIC", SOURCES / "mock_cuda.c", "-o", self.folder / "libcuda.so.1")
        env = {**ON_THREADS, "LD_LIBRARY_PATH": str(self.folder)}
        # The 18 bytes of the first block of local memory take 32. The fault word is allocated after the buffer.
        arguments = "with 48 bytes: 70000000 3 fe 0 9 3f800000 20 2 ffffffffffffffff 1 70000100"
        self.assertEqual(
            succeed(MONOCC, "run", compiled(FOR_THE_MOCK), env=env).splitlines(),
            [
                "mock 1, threads",
                f"launch 13 1 1 of 1 1 1 {arguments}",
                "KernelException IndexOutOfRangeException",
                f"launch 2 3 4 of 5 6 7 {arguments}",
                "ArgumentOutOfRangeException ",
                "ArgumentException ",
                "OutOfMemoryException ",
                "full",
                "7 8 0",
                "free 70000000",
            ],
        )

    @unittest.skipUnless(PTXAS, "there is no ptxas; see scripts/install-target-tools")
    def test_ptxas_accepts_what_a_program_carries(self):
        for source, count in [(EXAMPLE, 4), (LAUNCHES, 15)]:
            modules = re.findall(rb"//\n// Generated by LLVM[^\0]*", self.executable(source).read_bytes())
            self.assertEqual(len(modules), count)
            for module in modules:
                self.assertNotIn(b"trap;", module)
                (self.folder / "k.ptx").write_bytes(module)
                succeed(PTXAS, "-arch=sm_90", "-Werror", self.folder / "k.ptx", "-o", self.folder / "k.cubin")


if __name__ == "__main__":
    unittest.main()
