"""--emit shared and --emit static."""

import shutil
import signal
import sys
import unittest

from support import MONOCC, ROOT, run, succeed
from target_support import CLANG, SIGNATURES, SOURCES, TargetTest, compiled

EXAMPLE = ROOT / "examples" / "library"
SUMMARY = "6 words, 4 distinct, 2.17 letters each: 2 2 2 3 2 2\n"
CHURN = """static class P {
  static string prefix;
  [System.Runtime.CompilerServices.ModuleInitializer] internal static void Start() => prefix = new string('x', 3);
  [UnmanagedCallersOnly(EntryPoint = "churn")] static int Churn(int count) {
    var items = new string[count];
    for (int i = 0; i < count; i++) items[i] = prefix + new string('y', i % 2);
    GC.Collect();
    int length = 0;
    foreach (string item in items) length += item.Length;
    try { return length / (count - count); } catch (DivideByZeroException) { return length; }
  }
}"""
CPP_HOST = """#include "libchurn.h"
#include <stdexcept>
#include <string>
int main() {
  try { throw std::runtime_error(std::to_string(churn(10))); }
  catch (const std::exception &error) { return std::stoi(error.what()); }
}"""


class Libraries(TargetTest):
    def test_the_example_from_c_and_python(self):
        for kind, name in [("static", "libtext.a"), ("shared", "libtext.so")]:
            library = self.build(EXAMPLE / "Text.cs", name, "--emit", kind, "-O0")
            succeed(*CLANG, "-I", self.folder, EXAMPLE / "use.c", library, "-lm", "-o", self.folder / "use")
            self.assertEqual(succeed(self.folder / "use"), SUMMARY)
            symbols = succeed("llvm-nm-22", "-gj", "--defined-only", *["-D"] * (kind == "shared"), library).split()
            self.assertEqual([name for name in symbols if name != "unit.o:"], ["text_each_length", "text_summarise"])
        self.assertEqual(succeed(sys.executable, EXAMPLE / "use.py", library), SUMMARY)

    def test_the_header_describes_each_signature_and_an_escaping_exception_aborts(self):
        library, program = self.build(SIGNATURES, "signatures.so", "--emit", "shared", "-O0"), self.folder / "driver"
        succeed("gcc", "-Wall", "-Werror", "-I", self.folder, SOURCES / "signatures_driver.c", library, "-o", program)
        succeed(
            "g++", "-Wall", "-Werror", "-fsyntax-only", "-include", self.folder / "signatures.h", "-xc++", "/dev/null"
        )
        self.assertEqual(succeed(program), "passed\n")
        done = run(program, 1, cwd=self.folder)
        self.assertEqual(done.returncode, -signal.SIGABRT)
        self.assertIn(b"System.DivideByZeroException", done.stderr)

    def test_two_libraries_start_from_any_thread_and_collect_side_by_side(self):
        first = self.build(CHURN, "first.so", "--emit", "shared")
        second = shutil.copy(first, self.folder / "second.so")
        succeed(*CLANG, SOURCES / "threads_driver.c", "-o", self.folder / "driver")
        self.assertEqual(succeed(self.folder / "driver", first, second), "280000 " * 4 + "35\n")  # 3.5 letters an item.

    def test_a_static_library_links_into_cpp_with_either_linker(self):
        library, source = self.build(CHURN, "libchurn.a", "--emit", "static"), self.folder / "host.cpp"
        source.write_text(CPP_HOST)
        for compiler in [["g++"], ["clang++-22", "-fuse-ld=lld-22"]]:
            succeed(*compiler, source, library, "-Wl,--gc-sections", "-o", self.folder / "host")
            self.assertEqual(run(self.folder / "host").returncode, 35)

    def test_bad_exports_are_refused_and_nothing_is_written(self):
        def export(name, method="M"):
            return f'[UnmanagedCallersOnly(EntryPoint = "{name}")] static void {method}() {{ }}'

        for members, cause in [
            ("", "exports nothing"),
            (export("a(); */"), "not a name that C"),
            (export("twice") + export("twice", "N"), "has that name"),
            (export("malloc"), "cannot export 'malloc'"),
        ]:
            dll = compiled(f"static class P {{ {members} }}")
            self.assert_refused(run(MONOCC, "build", dll, "--emit", "shared", "-O0", cwd=self.folder), cause)
            self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
