"""What .NET's host decides from a program's files and its environment, monocc decides alike."""

import ctypes.util
import json
import unittest

from run_program import command_for
from support import Scratch, compile_csharp, succeed

DEEP_THREAD = """
using System;
using System.Runtime.CompilerServices;
using System.Threading;

var thread = new Thread(() => Console.WriteLine(Descend(2000) ? "32 MB fit" : "too small"));
thread.Start();
thread.Join();

[MethodImpl(MethodImplOptions.NoInlining)]
static bool Descend(int depth)
{
    Span<byte> frame = stackalloc byte[16384];
    return depth == 0 || (RuntimeHelpers.TryEnsureSufficientExecutionStack() && Descend(depth - 1) && IsClear(frame));
}

[MethodImpl(MethodImplOptions.NoInlining)]
static bool IsClear(Span<byte> frame) => !frame.ContainsAnyExcept((byte)0);
"""

GERMAN_NUMBER = """
using System.Globalization;
try { System.Console.WriteLine(1234.5.ToString("N1", new CultureInfo("de-DE"))); }
catch (CultureNotFoundException) { System.Console.WriteLine("no such culture"); }
"""

LINE_OF_THROW = """
try { throw new System.InvalidOperationException(); }
catch (System.Exception failure) { System.Console.WriteLine(failure.StackTrace[^13..]); }
"""

COUNTER = "int next(void) { static int count; return ++count; }"

RELOADS = """
using System.Runtime.InteropServices;
for (int round = 0; round < 2; round++)
{
    nint library = NativeLibrary.Load(System.AppContext.BaseDirectory + "libcounter.so");
    unsafe { System.Console.WriteLine(((delegate* unmanaged<int>)NativeLibrary.GetExport(library, "next"))()); }
    NativeLibrary.Free(library);
}
"""


def write_dependencies(dll, package, assets, target=".NETCoreApp,Version=v10.0"):
    libraries = {"app/1.0.0": {"runtime": {dll.name: {}}}, package: assets}
    document = {
        "runtimeTarget": {"name": target},
        "targets": {target: libraries},
        "libraries": {name: {"type": "project", "serviceable": False, "sha512": ""} for name in libraries},
    }
    dll.with_suffix(".deps.json").write_text(json.dumps(document))


def add_setting(dll, name, value):
    path = dll.with_suffix(".runtimeconfig.json")
    config = json.loads(path.read_text())
    config["runtimeOptions"]["configProperties"][name] = value
    path.write_text(json.dumps(config))


class Host(Scratch):
    def assert_prints(self, dll, expected, **options):
        for mode in ["dotnet", "-O0", "jit"]:
            with self.subTest(mode):
                self.assertEqual(succeed(*command_for(mode, dll), **options), expected + "\n")

    def native_library(self, name, text):
        succeed("cc", "-shared", "-fPIC", "-xc", "-", "-o", self.folder / name, stdin=text.encode())

    def program_with_own_tar(self, version):
        """It prints whether it has the package's System.Formats.Tar, or the framework's."""
        source = self.folder / "package.cs"
        source.write_text(
            f'[assembly: System.Reflection.AssemblyVersion("{version}")]'
            "namespace System.Formats.Tar; public static class TarFile { }"
        )
        compile_csharp(source, self.folder / "System.Formats.Tar.dll", "-target:library")
        dll = self.assembly(
            "var version = typeof(System.Formats.Tar.TarFile).Assembly.GetName().Version;"
            'System.Console.WriteLine(version.Major == 10 ? "framework" : "package");'
        )
        details = {"assemblyVersion": version, "fileVersion": version}
        write_dependencies(dll, "Tar/1.0.0", {"runtime": {"lib/net10.0/System.Formats.Tar.dll": details}})
        return dll

    def test_newer_package_wins(self):
        self.assert_prints(self.program_with_own_tar("11.0.0.0"), "package")

    def test_older_package_loses(self):
        self.assert_prints(self.program_with_own_tar("9.0.0.0"), "framework")

    def test_native_asset_of_a_build_for_one_platform_is_carried(self):
        self.native_library("libcounter.so", COUNTER)
        dll = self.assembly(
            "System.Console.WriteLine(next());"
            '[System.Runtime.InteropServices.DllImport("counter")] static extern int next();'
        )
        assets = {"native": {"runtimes/linux-x64/native/libcounter.so": {}}}
        write_dependencies(dll, "Counter/1.0.0", assets, ".NETCoreApp,Version=v10.0/linux-x64")
        self.assert_prints(dll, "1")
        (self.folder / "libcounter.so").unlink()
        self.assertEqual(succeed(dll.with_suffix("")), "1\n")

    def test_freed_library_is_unloaded(self):
        self.native_library("libcounter.so", COUNTER)
        self.assert_prints(self.assembly(RELOADS), "1\n1")

    @unittest.skipUnless(ctypes.util.find_library("icuuc"), "needs ICU")
    def test_environment_overrides_invariant_setting(self):
        dll = self.assembly(GERMAN_NUMBER)
        self.assert_prints(dll, "1.234,5", env={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "0"})
        self.assert_prints(dll, "no such culture", env={"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": ""})

    def test_embedded_pdb_gives_lines(self):
        self.assert_prints(self.assembly(LINE_OF_THROW, "-debug:embedded"), "app.cs:line 2")

    def test_default_stack_size(self):
        dll = self.assembly(DEEP_THREAD)
        self.assert_prints(dll, "32 MB fit", env={"DOTNET_Thread_DefaultStackSize": "4000000"})
        add_setting(dll, "System.Threading.DefaultStackSize", 64 << 20)
        self.assert_prints(dll, "32 MB fit")
        self.assert_prints(dll, "too small", env={"DOTNET_Thread_DefaultStackSize": "100000"})


if __name__ == "__main__":
    unittest.main()
