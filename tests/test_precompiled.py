"""What is compiled once: the framework's image and objects, and a program's libraries while it is edited."""

import itertools
import json
import re
import shutil
import unittest

from support import BUILD, DOTNET, DOTNET_ROOT, MONOCC, Scratch, newest, run, succeed

HELLO = 'System.Console.WriteLine($"sum {args.Length + 1.5}");'

LIBRARY = """
public struct Pair {{ public {first} A; public int B; }}
public interface IShow {{ string Show<T>(T value); }}
public class Shower : IShow {{ public string Show<T>(T value) => $"{version} {{value}}"; }}
"""
MIDDLE = """
public static class Middle {
    static int calls;
    public static string Describe() => $"{System.Runtime.CompilerServices.Unsafe.SizeOf<Pair>()} {++calls}";
}"""
# It is large enough for a snapshot of it to be worth keeping.
BYSTANDER = "public static class Bystander {{ static int calls; public static int Count() => F0(); {} }}".format(
    "".join(f"static int F{i}() => {f'F{i + 1}()' if i < 200 else '++calls'};" for i in range(201))
)
PROGRAM = """
using System; using System.Collections.Generic; using System.Linq;
var items = new List<Item> {{ new(1, 2), new(3, 4) }};
IShow shower = new Shower();
Console.WriteLine(string.Join(' ', items.Where(item => item.Y > 0).OrderBy(item => item.Y)));
Console.WriteLine($"{{shower.Show(items[1])}} {{Middle.Describe()}} {{Bystander.Count()}}");
record struct Item({first} X, int Y);
"""


class Precompiled(Scratch):
    def setUp(self):
        super().setUp()
        self.env = {"XDG_CACHE_HOME": str(self.folder / "cache")}

    def compiled_by(self, dll, *options, monocc=MONOCC):
        """Checks the output against dotnet's, and gives the methods that the JIT had to compile or link."""
        done = run(monocc, "run", "--trace-jit", *options, dll, env=self.env)
        self.assertEqual((done.stdout.decode(), done.returncode), (succeed(DOTNET, dll), 0), done.stderr.decode())
        return re.findall(r"jit: quick +\w+ +[\d.]+ ms  (.*)", done.stderr.decode())

    def installation(self):
        """A copy of monocc, whose files may be replaced."""
        shutil.copy(MONOCC, self.make_folder("copy/bin"))
        support = self.make_folder("copy/lib/monocc")
        for file in (BUILD / "lib/monocc").iterdir():
            (support / file.name).symlink_to(file)
        return self.folder / "copy/bin/monocc", support

    def make_folder(self, name):
        (self.folder / name).mkdir(parents=True)
        return self.folder / name

    @staticmethod
    def replace(file, change):
        contents = change(file.read_bytes())
        file.unlink()
        file.write_bytes(contents)


class Framework(Precompiled):
    def test_a_first_run_compiles_little_of_it(self):
        dll = self.assembly(HELLO)
        self.assertLess(5 * len(self.compiled_by(dll)), len(self.compiled_by(dll, "--no-cache")))

    def test_a_hot_method_gets_the_optimised_code_that_executables_have(self):
        dll = self.assembly(
            "long n = 0; for (int i = 0; i < 100_000; i++) {"
            "n += new System.Text.StringBuilder().Append(i).ToString().Length;"
            "if (i % 1000 == 0) System.Threading.Thread.Sleep(10); } System.Console.Write(n);"
        )
        done = run(MONOCC, "run", "--trace-jit", dll, env=self.env)
        self.assertEqual(done.stdout, b"488890")
        self.assertRegex(done.stderr.decode(), r"optimised +cached .*StringBuilder:ToString \(\)")

    def test_a_first_build_compiles_little_of_it(self):
        report = succeed(
            MONOCC, "build", self.assembly(HELLO), "--time-report", "-o", self.folder / "out", env=self.env
        )
        compiled, cached = map(int, re.search(r"(\d+) methods were compiled, and (\d+) came", report).groups())
        self.assertLess(5 * compiled, cached)

    def test_damaged_files_cost_only_time(self):
        monocc, support = self.installation()
        self.replace(support / "framework.image", lambda data: data[: len(data) // 2])
        self.replace(support / "framework.objects", lambda data: data[: len(data) // 4] + bytes(len(data) // 2))
        self.assertIn(
            "[System.Console]System.Console:WriteLine (string)", self.compiled_by(self.assembly(HELLO), monocc=monocc)
        )

    def test_another_version_gets_an_image_of_its_own(self):
        monocc, support = self.installation()
        self.replace(
            support / "start-up-methods.txt", lambda data: b"\n".join(re.findall(rb"(?m)^\[System.Console.*", data))
        )
        for name in ("Microsoft.NETCore.App", "Microsoft.AspNetCore.App"):
            (self.make_folder(f"dotnet/shared/{name}") / "10.0.999").symlink_to(newest(f"shared/{name}/10.*"))
        self.env["DOTNET_ROOT"] = str(self.folder / "dotnet")
        write_line = "[System.Console]System.Console:WriteLine (string)"

        # It is not worth making for a small program.
        self.assertIn(write_line, self.compiled_by(self.assembly(HELLO, name="small"), monocc=monocc))
        dll = self.assembly(HELLO, name="web")
        config = {"runtimeOptions": {"framework": {"name": "Microsoft.AspNetCore.App", "version": "10.0.0"}}}
        config["runtimeOptions"]["configProperties"] = {"System.Globalization.Invariant": True}
        dll.with_suffix(".runtimeconfig.json").write_text(json.dumps(config))
        self.assertNotIn(write_line, self.compiled_by(dll, monocc=monocc))
        self.assertNotIn(write_line, self.compiled_by(self.assembly(HELLO, name="later"), monocc=monocc))

    @unittest.skipUnless((DOTNET_ROOT / "shared/Microsoft.AspNetCore.App").exists(), "ASP.NET Core is not installed")
    def test_a_package_counts_as_the_frameworks_only_if_its_code_is_the_same(self):
        name = "Microsoft.Extensions.Configuration.Abstractions.dll"
        for file in (name, "Microsoft.Extensions.Primitives.dll"):
            shutil.copy(newest("shared/Microsoft.AspNetCore.App/10.*") / file, self.folder)
        reference = newest("packs/Microsoft.AspNetCore.App.Ref/10.*/ref/net10.0") / name
        source = "System.Console.Write(Microsoft.Extensions.Configuration.ConfigurationPath.KeyDelimiter);"
        dll = self.assembly(source, f"-r:{reference}")
        self.assertNotRegex("\n".join(self.compiled_by(dll)), "ConfigurationPath")

        # In the heap of literals, a string has its length before it and a flag after it.
        self.replace(self.folder / name, lambda data: data.replace(b"\x03:\x00\x00", b"\x03/\x00\x00"))
        self.assertEqual(succeed(MONOCC, "run", dll, env=self.env), "/")


class Edits(Precompiled):
    def build(self, library=None, program=None):
        def reference(name):
            return f"-r:{self.folder / name}.dll"

        if library:
            self.assembly(LIBRARY.format(first=library, version=library), "-t:library", name="lib")
        if not (self.folder / "middle.dll").exists():
            self.assembly(MIDDLE, "-t:library", reference("lib"), name="middle")
            self.assembly(BYSTANDER, "-t:library", name="bystander")
        if program:
            self.assembly(PROGRAM.format(first=program), *map(reference, ["lib", "middle", "bystander"]))
        return "\n".join(self.compiled_by(self.folder / "app.dll"))

    def test_the_libraries_code_outlives_an_edit_of_the_program(self):
        self.assertIn("Middle:Describe", self.build(library="int", program="int"))
        compiled = self.build(program="double")
        self.assertIn("Shower:Show<Item>", compiled)
        self.assertNotRegex(compiled, "Middle:|Bystander:")

    def test_an_edit_of_a_library_reaches_those_that_use_it(self):
        self.build(library="int", program="int")
        compiled = self.build(library="decimal")
        self.assertIn("Middle:Describe", compiled)
        self.assertNotIn("Bystander:", compiled)

    def test_edits_do_not_pile_up(self):
        sizes = []
        self.build(library="int", program="decimal")
        for kind in ["int", "long", "short", "byte", "uint", "ulong", "ushort", "sbyte", "nint", "nuint", "float"]:
            before = set(self.folder.rglob("llvmcache-*"))
            self.build(program=kind)
            sizes.append(max(file.stat().st_size for file in set(self.folder.rglob("llvmcache-*")) - before))
        self.assertLess(min(later / earlier for earlier, later in itertools.pairwise(sizes)), 0.75, sizes)


if __name__ == "__main__":
    unittest.main()
