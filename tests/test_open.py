"""How a build chooses between an open executable and a closed one, and what an open one needs of its machine."""

import subprocess
import unittest

from support import MONOCC, Scratch, run, succeed

HELLO = 'System.Console.WriteLine("hello");'
UNFORESEEN = """
using System;
using System.IO;
using System.Linq;
var boxed = typeof(Box<>).MakeGenericType(Type.GetType("System." + (args.Length == 0 ? "Half" : args[0])));
Console.WriteLine(Activator.CreateInstance(boxed));
Console.WriteLine(typeof(Box<>).Assembly.Location == Environment.ProcessPath);
Console.WriteLine(File.ReadLines("/proc/self/maps").Count(line => line.Split(' ')[1].StartsWith("rwx")));
class Box<T> { public override string ToString() => $"box of {default(T)}"; }
"""
SERIALISES = """
System.Console.WriteLine(System.Text.Json.JsonSerializer.Serialize(new Point(1, "one")));
record Point(int X, string Name);
"""
NOTE = "monocc: note: the executable carries the JIT, because "


class Choice(Scratch):
    def build(self, text, *options):
        self.executable = self.folder / "app"
        done = run(MONOCC, "build", self.assembly(text), "-O0", "-o", self.executable, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr.decode()

    def is_open(self):
        return self.executable.stat().st_size > 40_000_000

    def test_a_plain_program_is_closed_unless_asked(self):
        self.assertEqual(self.build(HELLO), "")
        self.assertFalse(self.is_open())
        self.build(HELLO, "--jit")
        self.assertTrue(self.is_open())
        self.assertEqual(succeed(self.executable), "hello\n")

    def test_reflection_makes_it_open(self):
        note = self.build(UNFORESEEN)
        self.assertEqual(len(note.splitlines()), 1, note)
        self.assertIn(NOTE + "'Program.<Main>$", note)

        # No folder can be made beneath a file.
        for environment in ({}, {"XDG_CACHE_HOME": str(self.executable)}):
            done = subprocess.run([self.executable], env=environment, capture_output=True, timeout=120, check=True)
            self.assertEqual((done.stdout, done.stderr), (b"box of 0\nTrue\n0\n", b""))
        self.assertIn(b"Box`1<System.Half>:ToString", run(self.executable, env={"MONOCC_TRACE_JIT": "1"}).stderr)

    def test_the_json_converters_are_foreseen(self):
        self.build(SERIALISES)
        done = run(self.executable, env={"MONOCC_TRACE_JIT": "1"})
        self.assertEqual(done.stdout, b'{"X":1,"Name":"one"}\n')
        self.assertIn(b"NameGetter", done.stderr)
        self.assertNotRegex(done.stderr.decode(), r"Converter`\d<Point")

    def test_reports_find_the_methods_behind_stubs(self):
        dll = self.assembly(HELLO)
        report = succeed(MONOCC, "build", dll, "-O0", "--jit", "--why", "Program:<Main>$", "-o", self.folder / "app")
        self.assertRegex(report, r"\(\d+ bytes\) is reached from")

    def test_a_closed_one_names_what_it_lacks(self):
        self.assertNotIn(NOTE, self.build(UNFORESEEN, "--no-jit"))
        self.assertFalse(self.is_open())
        self.assertIn(b"monocc did not compile", run(self.executable).stderr)

    def test_a_library_cannot_be_open(self):
        done = run(MONOCC, "build", self.assembly(HELLO), "--jit", "--emit", "shared", "-o", self.folder / "app.so")
        self.assert_refused(done, "--jit is only for an executable")


if __name__ == "__main__":
    unittest.main()
