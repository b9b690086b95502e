"""`run --record` and `build --uses`, and the other files of reflection: resources, satellites and assemblies."""

import json
import unittest

from support import DOTNET, MONOCC, Scratch, run, succeed

LATE = """
using System;
class Box<T> { public static T Shared; public override string ToString() => $"box of {typeof(T).Name} {Shared}"; }
static class Program
{
    static void Main(string[] names)
    {
        foreach (string name in names)
        {
            Type box = typeof(Box<>).MakeGenericType(Type.GetType(name));
            Console.WriteLine(box.GetField("Shared"));
            Console.WriteLine($"{Activator.CreateInstance(box)} {box.GetField("Shared").GetValue(null)}");
        }
    }
}
"""


class Recording(Scratch):
    def setUp(self):
        super().setUp()
        self.dll, self.uses, self.executable = self.assembly(LATE), self.folder / "app.uses", self.folder / "built"

    def build(self, *options):
        return run(MONOCC, "build", self.dll, "-O0", "-o", self.executable, *options)

    def test_an_executable_describes_what_it_lacks_and_gives_the_remedy(self):
        self.assertIn("MakeGenericType", self.build("--no-jit").stderr.decode())
        done = run(self.executable, "System.Half")
        self.assertEqual(done.stdout, b"System.Half Shared\n")
        for word in ("Box`1[System.Half]", "--record", "--uses"):
            self.assertIn(word, done.stderr.decode())
        done = run(self.executable, "System.Formats.Tar.TarFile, System.Formats.Tar")
        self.assertIn("the assembly 'System.Formats.Tar' was not compiled", done.stderr.decode())

    def test_runs_add_up_and_files_join_and_outlive_a_rebuild(self):
        other = self.folder / "other.uses"
        for file, name in ((self.uses, "System.Half"), (self.uses, "System.Guid[,]"), (other, "System.DayOfWeek")):
            succeed(MONOCC, "run", "--record", file, self.dll, name)
        header, *entries = self.uses.read_text().splitlines()
        self.assertEqual(header, "monocc uses 1")
        self.assertEqual(entries, sorted(set(entries)))
        self.assertIn("type [app]Box`1<System.Half>", entries)

        joined = self.uses.read_text() + other.read_text() + "# a note\ntype [app]Gone\n"
        self.uses.write_bytes(b"\xef\xbb\xbf" + joined.replace("\n", "\r\n").encode())
        self.assembly(LATE.replace("class Box", "class First { int moves, tokens; void Along() { } }\nclass Box"))
        warnings = self.build("--uses", self.uses).stderr.decode()
        self.assertIn(f"{self.uses}:{joined.count(chr(10))}: the type 'Gone' is not in 'app'", warnings)
        self.assertNotIn("MakeGenericType", warnings)
        names = ["System.Half", "System.Guid[,]", "System.DayOfWeek"]
        self.assertEqual(succeed(self.executable, *names), succeed(DOTNET, self.dll, *names))

    def test_a_bad_file_is_refused_and_left_alone(self):
        for text, words in (
            ("monocc uses 2\n", "version 2"),
            ("my notes\n", "not a file of uses"),
            ("monocc uses 1\ntype System.Int32[\n", "app.uses:2: expected"),
            ("monocc uses 1\nkind System.Int32\n", "app.uses:2: expected"),
        ):
            self.uses.write_text(text)
            self.assert_refused(self.build("--uses", self.uses), self.uses, words)
            self.assertFalse(self.executable.exists())
        self.uses.write_text("my notes\n")
        self.assert_refused(run(MONOCC, "run", "--record", self.uses, self.dll), "not a file of uses")
        self.assertEqual(self.uses.read_text(), "my notes\n")
        self.assert_refused(self.build("--uses", self.folder / "none"), "none")


class Files(Scratch):
    def assert_like_dotnet(self, dll):
        expected = succeed(DOTNET, dll)
        self.assertEqual(succeed(MONOCC, "run", dll), expected)
        self.assertEqual(self.build_and_run(dll, "-O0").stdout.decode(), expected)
        return expected

    def test_resources_and_satellites(self):
        writer = self.assembly(
            """using var writer = new System.Resources.ResourceWriter(args[0]);
               writer.AddResource("greeting", args[1]);""",
            name="writer",
        )
        (self.folder / "de").mkdir()
        succeed(DOTNET, writer, self.folder / "Texts.resources", "hello")
        succeed(DOTNET, writer, self.folder / "Texts.de.resources", "hallo")
        self.assembly(
            '[assembly: System.Reflection.AssemblyCulture("de")]',
            "-target:library",
            f"-resource:{self.folder / 'Texts.de.resources'}",
            name="de/app.resources",
        )
        (self.folder / "note.txt").write_text("in the assembly")
        dll = self.assembly(
            """var self = typeof(Program).Assembly;
               System.Console.WriteLine(string.Join(" ", self.GetManifestResourceNames()));
               var note = new System.IO.StreamReader(self.GetManifestResourceStream("note.txt"));
               System.Console.WriteLine(note.ReadToEnd());
               var texts = new System.Resources.ResourceManager("Texts", self);
               foreach (string culture in new[] { "de", "fr" })
                   System.Console.WriteLine(texts.GetString("greeting", new(culture)));""",
            *(f"-resource:{self.folder / name}" for name in ("note.txt", "Texts.resources")),
        )
        config = json.loads(dll.with_suffix(".runtimeconfig.json").read_text())
        config["runtimeOptions"]["configProperties"]["System.Globalization.PredefinedCulturesOnly"] = False
        dll.with_suffix(".runtimeconfig.json").write_text(json.dumps(config))
        self.assertIn("in the assembly\nhallo\nhello\n", self.assert_like_dotnet(dll))

    def test_a_native_asset_of_a_package(self):
        asset = "runtimes/linux-x64/native/libtriple.so"
        (self.folder / asset).parent.mkdir(parents=True)
        succeed("cc", "-shared", "-xc", "-", "-o", self.folder / asset, stdin=b"int triple(int x) { return 3 * x; }")
        dll = self.assembly(
            """System.Console.WriteLine(triple(14));
               [System.Runtime.InteropServices.DllImport("triple")] static extern int triple(int x);"""
        )
        libraries = {
            "app/1.0.0": {"runtime": {"app.dll": {}}},
            "Triple/1.0.0": {"runtimeTargets": {asset: {"rid": "linux-x64", "assetType": "native"}}},
        }
        details = {"type": "package", "serviceable": False, "sha512": ""}
        deps = {
            "runtimeTarget": {"name": "net"},
            "targets": {"net": libraries},
            "libraries": dict.fromkeys(libraries, details),
        }
        dll.with_suffix(".deps.json").write_text(json.dumps(deps))
        self.assertEqual(self.assert_like_dotnet(dll), "42\n")
        (self.folder / asset).unlink()
        self.assertEqual(succeed(self.folder / "built"), "42\n")

    def test_a_closed_executable_neither_loads_from_a_path_nor_emits(self):
        (self.folder / "far").mkdir()
        helper = self.assembly(
            "public static class Helper { public static int Six => 6; }", "-t:library", name="far/helper"
        )
        plugin = self.assembly(
            "public class Plugin : System.IComparable<int> { public int CompareTo(int x) => Helper.Six * x; }",
            "-t:library",
            f"-r:{helper}",
            name="far/plugin",
        )
        dll = self.assembly(
            """using System;
               using System.Reflection;
               foreach (string path in args)
               {
                   try
                   {
                       Assembly plugin = Assembly.LoadFrom(path);
                       var made = (IComparable<int>)plugin.CreateInstance("Plugin");
                       Console.WriteLine($"{made.CompareTo(7)} {plugin.Location == path}");
                   }
                   catch (Exception e) { Console.WriteLine(e.GetType().Name); }
               }
               if (args.Length == 0)
                   new System.Reflection.Emit.DynamicMethod("made", null, null);"""
        )
        paths = [plugin, self.folder / "none.dll", self.folder / "app.cs"]
        self.assertEqual(succeed(MONOCC, "run", dll, *paths), succeed(DOTNET, dll, *paths))
        warnings = run(MONOCC, "build", dll, "-O0", "--no-jit", "-o", self.folder / "built").stderr.decode()
        for words in ("cannot load an assembly", "has no Reflection.Emit", "reached from the entry point"):
            self.assertIn(words, warnings)
        self.assertEqual(succeed(self.folder / "built", plugin), "PlatformNotSupportedException\n")
        self.assertIn(b"Reflection.Emit", run(self.folder / "built").stderr)


if __name__ == "__main__":
    unittest.main()
