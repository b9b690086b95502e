"""What monocc links asks for no glibc later than 2.27, and runs on 2.28, the nearest that conda-forge has."""

import re
import shutil

from arm64_support import TARGET
from support import BUILD, succeed
from target_support import SIGNATURES, TOOLS, TargetTest, run_unless_missing

OLD_X64 = TOOLS / "glibc-64" / "x86_64-conda-linux-gnu" / "sysroot" / "lib64"
OLD_ARM64 = TOOLS / "glibc-aarch64" / "aarch64-conda-linux-gnu" / "sysroot" / "lib64"
ON_OLD_X64 = [OLD_X64 / "ld-linux-x86-64.so.2", "--inhibit-cache", "--library-path", OLD_X64]
ON_OLD_ARM64 = ["qemu-aarch64", OLD_ARM64 / "ld-linux-aarch64.so.1", "--inhibit-cache", "--library-path", OLD_ARM64]

THREADS = """static class P {
  [DllImport("libc")] static extern IntPtr gnu_get_libc_version();
  static void Main(string[] args) {
    int caught = 0;
    System.Threading.Tasks.Parallel.For(0, 400, i => {
      try { throw new InvalidOperationException(new string('x', i)); }
      catch (InvalidOperationException e) when (e.Message.Length == i) { lock (args) caught++; }
      finally { if (i % 100 == 0) GC.Collect(); }
    });
    Console.Write($"{Marshal.PtrToStringUTF8(gnu_get_libc_version())} {caught} {Math.Pow(caught, 1.5)}");
  }
}"""
EMITS = """static class P {
  static void Main() {
    System.Linq.Expressions.Expression<Func<double, double>> tree = x => Math.Pow(x, 1.5) / checked((int)x);
    Func<double, double> compiled = tree.Compile();
    try { compiled(1e30); } catch (OverflowException) { Console.Write(compiled(400)); }
  }
}"""
VECTOR_MATH = """static class P {
  static void Main(string[] args) {
    var numbers = new double[1000 + args.Length];
    for (int i = 0; i < numbers.Length; i++) numbers[i] = Math.Sin(i);
    for (int i = 0; i < numbers.Length; i++) numbers[i] = Math.Tan(numbers[i]);
    Console.Write(typeof(P).GetMethods().Length + Math.Round(numbers[11]));
  }
}"""


class OldGlibc(TargetTest):
    def built(self, *arguments):
        file = self.build(*arguments)
        versions = re.findall(r"Name: GLIBC_(\S+)", succeed("llvm-readelf-22", "--version-info", file))
        self.assertLessEqual(max(tuple(map(int, version.split("."))) for version in versions), (2, 27))
        return file

    def test_threads_and_exceptions_on_both_processors(self):
        for target, loader in [([], ON_OLD_X64), (TARGET, ON_OLD_ARM64)]:
            self.assertEqual(succeed(*loader, self.built(THREADS, "threads", "-O0", *target)), "2.28 400 8000")

    def test_the_jit(self):
        self.assertEqual(succeed(*ON_OLD_X64, self.built(EMITS, "emits", "-O0", "--jit")), "20")

    def test_reflection_and_vector_maths(self):
        program = self.built(VECTOR_MATH, "maths", "--fast-math", "--no-jit", "--cpu", "x86-64-v3")
        self.assertIn("libmvec", succeed("llvm-readelf-22", "--needed-libs", program))
        self.assertEqual(succeed(*ON_OLD_X64, program), "2")

    def test_a_library_finds_each_function_where_that_glibc_has_it(self):
        library = self.built(SIGNATURES, "signatures.so", "--emit", "shared", "-O0")
        host = self.built(THREADS, "threads", "-O0")
        output = succeed(*ON_OLD_X64, host, env={"LD_PRELOAD": str(library), "LD_BIND_NOW": "1"})
        self.assertEqual(output, "2.28 400 8000")


if __name__ == "__main__":
    run_unless_missing(
        qemu=shutil.which("qemu-aarch64"),
        **{"old glibc": OLD_X64.exists() and OLD_ARM64.exists()},
        **{"runtime for Arm64": (BUILD / "lib/monocc/linux-arm64/runtime.o.id").exists()},
    )
