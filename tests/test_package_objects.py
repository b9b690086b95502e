"""A rebuild finds its packages' objects by name, and never one that is out of date."""

import re
import unittest

from support import DOTNET, MONOCC, Scratch, run, succeed

BASE = "public struct Pair { public long %s; public static int Scale() => %d; }"
LIBRARY = """
using System.Runtime.CompilerServices;
public interface IRate { int Rate(); }
public class Low : IRate { public int Rate() => 2; }
public class High : IRate { public int Rate() => 9; }
public static class Library {
    [MethodImpl(MethodImplOptions.NoInlining)] public static long Total(Pair pair) => pair.A * Pair.Scale() + pair.B;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Rated(IRate rate) => rate.Rate() + 100;
    [MethodImpl(MethodImplOptions.NoInlining)] public static int Size<T>() => Unsafe.SizeOf<T>();
}"""
PROGRAM = """
System.Console.WriteLine($"{Library.Total(new() { A = 5, B = 7 })} {Library.Rated(new %s())} {Library.Size<Own>()}");
struct Own { public %s Value; }
class Mine : IRate { public int Rate() => %d; }"""


class PackageObjects(Scratch):
    def compile(self, fields="A, B", scale=3, rate="Low", own="int", mine=4):
        base = f"-r:{self.assembly(BASE % (fields, scale), '-t:library', name='base')}"
        if not (self.folder / "lib.dll").exists():
            self.assembly(LIBRARY, "-t:library", base, name="lib")
        return self.assembly(PROGRAM % (rate, own, mine), base, f"-r:{self.folder / 'lib.dll'}")

    def build(self, dll):
        """Checks the executable's output, and gives how many methods were compiled for it."""
        command = [MONOCC, "build", dll, "-o", self.folder / "app", "--time-report"]
        done = run(*command, env={"XDG_CACHE_HOME": str(self.folder / "cache")})
        self.assertEqual(succeed(self.folder / "app"), succeed(DOTNET, dll))
        return int(re.search(rb"(\d+) methods were compiled", done.stdout + done.stderr)[1])

    def test_each_change_is_seen(self):
        changes = {}
        for change in ({}, {"scale": 11}, {"fields": "B, A"}, {"own": "long"}, {"rate": "High"}, {"rate": "Mine"}):
            changes |= change
            with self.subTest(change):
                self.build(self.compile(**changes))
        self.build(self.compile(**changes, mine=8))

    def test_they_need_no_other_entry_of_the_cache(self):
        dll = self.compile()
        first = self.build(dll)
        for entry in (self.folder / "cache").rglob("llvmcache-*"):
            if entry.read_bytes().startswith(b"\x7fELF"):
                entry.unlink()
        self.assertLess(self.build(dll), first)


if __name__ == "__main__":
    unittest.main()
