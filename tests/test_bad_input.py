"""Bad input gets a message with the file and the cause, and leaves an earlier output alone."""

import random
import unittest

from support import DOTNET, MONOCC, ROOT, Scratch, compile_csharp, newest, run, succeed, write_runtime_config

PROGRAM = """
using System;
class Box<T> { public T Value; public virtual string Show() => $"{Value}"; }
static class Program {
    static int Marked() => 0x11223344;
    static void Main() {
        try { Console.WriteLine(new Box<int> { Value = Marked() }.Show()); } finally { Console.WriteLine("end"); }
    }
}"""
BARE_INTERFACE = """using System; using System.Reflection; using System.Reflection.Emit;
var assembly = new PersistedAssemblyBuilder(new AssemblyName("bare"), typeof(object).Assembly);
TypeBuilder type = assembly.DefineDynamicModule("bare").DefineType("Bare", 0, typeof(object), [typeof(IEquatable<>)]);
ILGenerator il = type.DefineMethod("Make", MethodAttributes.Static, typeof(IDisposable), []).GetILGenerator();
il.Emit(OpCodes.Newobj, type.DefineDefaultConstructor(MethodAttributes.Public));
il.Emit(OpCodes.Castclass, typeof(IDisposable));
il.Emit(OpCodes.Ret);
type.CreateType();
assembly.Save(args[0]);"""
MARKED_IL = bytes.fromhex("20 44332211 2A")  # ldc.i4 0x11223344; ret


class BadInput(Scratch):
    def assert_build_refused(self, dll, *words):
        output = self.folder / "out"
        output.write_text("earlier")
        before = set(self.folder.iterdir())
        self.assert_refused(run(MONOCC, "build", dll, "-O0", "-o", output), *words)
        self.assertEqual(output.read_text(), "earlier")
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_files_that_are_not_assemblies(self):
        dll = self.folder / "app.dll"
        self.assert_build_refused(dll, dll, "No such file")
        for contents, cause in [(b"", "empty"), (b"plain text", "not a .NET assembly"), (b"MZ", "truncated")]:
            dll.write_bytes(contents)
            self.assert_build_refused(dll, dll, cause)
            self.assert_refused(run(MONOCC, "dis", dll), dll, cause)

    def test_truncation(self):
        dll = self.assembly(PROGRAM)
        whole = dll.read_bytes()
        for size in (100, 400, len(whole) // 2, len(whole) - 1):
            dll.write_bytes(whole[:size])
            self.assert_build_refused(dll, dll, "truncated")

    def test_invalid_il(self):
        dll = self.assembly(PROGRAM)
        whole = dll.read_bytes()
        for il, cause in [
            ("26 00000000 2A", "underflows"),
            ("17 17 000000 2A", "not empty"),
            ("17 00000000 00", "passes the end"),
            ("2B01 1F07 00 2A", "middle of an instruction"),
            ("A6 00000000 2A", "unknown opcode"),
            ("09 00000000 2A", "no such argument or local"),
            ("17 6B 000000 2A", "expected a value of type 'int'"),
            ("28 FFFF0006 2A", "does not exist"),
        ]:
            dll.write_bytes(whole.replace(MARKED_IL, bytes.fromhex(il)))
            self.assert_build_refused(dll, dll, cause, "Marked")

    def test_input_beyond_a_limit(self):
        succeed(DOTNET, compile_csharp(ROOT / "tests/il/Limits.cs", self.folder / "generator.dll"), self.folder)
        for name, cause in [
            ("long", "bytes of IL, and the limit is 8388608"),
            ("clauses", "20001 exception clauses"),
            ("nested", "nest more than 1000 deep"),
            ("stack", "more than 4000000 steps"),
        ]:
            dll = self.folder / f"{name}.dll"
            self.assert_refused(run(MONOCC, "build", dll, "--emit", "ir", "-o", "-"), dll, cause)
        self.assert_refused(run(MONOCC, "dis", self.folder / "listing.dll"), "listing.dll", "1000 times its size")

    def test_a_generic_interface_without_its_arguments(self):
        dll = self.folder / "bare.dll"
        succeed(DOTNET, self.assembly(BARE_INTERFACE), dll)
        self.assert_refused(
            run(MONOCC, "build", dll, "--emit", "ir", "-o", "-"), dll, "without giving its type arguments"
        )

    def test_missing_references(self):
        library = self.assembly("public class L { public static void Old() {} }", "-t:library", name="lib")
        dll = self.assembly("L.Old();", f"-r:{library}")
        self.assembly("public class L { public static void New() {} }", "-t:library", name="lib")
        self.assert_build_refused(dll, dll, "'[lib]L:Old' is not in", library)
        self.assembly("public class Other {}", "-t:library", name="lib")
        self.assert_build_refused(dll, dll, "type 'L'")
        library.unlink()
        self.assert_build_refused(dll, dll, "assembly 'lib' was not found")

    def test_runtime_config(self):
        dll = self.assembly(PROGRAM)
        config = dll.with_suffix(".runtimeconfig.json")
        for version in ("8.0.0", "11.0.0"):
            write_runtime_config(dll, version=version)
            self.assert_build_refused(dll, config, version, "10.0")
        config.write_text("{\n nonsense\n}")
        self.assert_build_refused(dll, f"{config}:2:", "JSON")

    def test_a_library_is_not_a_program(self):
        library = self.assembly("public class L {}", "-t:library")
        self.assert_build_refused(library, library, "no entry point")

    def test_corruption_never_crashes(self):
        dll = self.assembly(PROGRAM)
        whole, generator, refused = dll.read_bytes(), random.Random(1), 0
        for _ in range(80):
            damaged = bytearray(whole)
            for _ in range(3):
                damaged[generator.randrange(0x200, whole.index(b"<Module>"))] = generator.randrange(256)
            dll.write_bytes(damaged)
            for done in (run(MONOCC, "dis", dll), run(MONOCC, "build", dll, "--emit", "llvm", "-O0", "-o", "-")):
                if done.returncode != 0:
                    self.assert_refused(done, "app.dll")
                    refused += 1
        self.assertGreater(refused, 20)

    def test_unsupported_features_are_named_at_build_time_and_at_run_time(self):
        dll = self.assembly("class P { static void F(__arglist) {} static void Main() => F(__arglist(1)); }")
        done = run(MONOCC, "build", dll, "-O0", "--run")
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stderr.decode(), r"(?s)warning: .*arglist.*PlatformNotSupportedException: .*arglist")

    def test_dis_reads_the_whole_framework(self):
        for dll in newest("shared/Microsoft.NETCore.App/10.*").glob("*.dll"):
            done = run(MONOCC, "dis", dll)
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn(f".assembly {dll.stem} ".encode(), done.stdout)


if __name__ == "__main__":
    unittest.main()
