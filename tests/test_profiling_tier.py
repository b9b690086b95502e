"""The JIT's profiles: hot code is instrumented for a moment, and then optimised for what it did."""

import re
import subprocess
import unittest

from support import DOTNET, ENVIRONMENT, MONOCC, Scratch, succeed

# Each kind of call has more targets than guards, and only one at each place until the last step.
LIBRARY = """
using System; using System.Runtime.CompilerServices;
public interface ISides { int Sides(); }
public abstract class Shape : ISides { public abstract int Sides(); public virtual int Holes() => 0; }
public class Triangle : Shape { public override int Sides() => 3; }
public class Square : Shape { public override int Sides() => 4; public override int Holes() => 10 / Library.One; }
public class Star : Shape { public override int Sides() => 5; public override int Holes() => 20 / Library.One; }
public class Comb : Shape { public override int Sides() => 6; public override int Holes() => 30; }
public struct Count(int sides) : ISides { public int Sides() => sides / Library.One; }
public static class Library {
    public static int One = 1;
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Measure(ISides first, Shape second, Func<int, int> step, int mode) {
        try {
            int total = step(first.Sides()) + second.Holes();
            return mode switch { 0 => total, 1 => total + Rare(total), _ => throw new FormatException($"{total}") };
        } catch (FormatException problem) when (mode == 2) { return problem.Message.Length; }
    }
    static int Rare(int total) { int sum = 0; while (total-- > 0) sum += total % 7; return sum; }
}"""
PROGRAM = """
using System; using System.Threading;
static class Program {
    static volatile bool isDone;
    static int Negated(int x) => -x;
    static void Main(string[] args) {
        Shape[] shapes = [new Triangle(), new Square(), new Star(), new Comb()];
        ISides[] sided = [.. shapes, new Count(9)];
        Func<int, int>[] steps = [x => x + 1, x => x * 2 / Library.One, x => x + args.Length, x => x ^ 5, Negated];
        void Spin() {
            while (!isDone) if (Library.Measure(sided[4], shapes[1], steps[1], 0) != 28) Environment.Exit(1);
        }
        Thread[] threads = [new(Spin), new(Spin)];
        foreach (Thread thread in threads) thread.Start();
        Console.ReadLine();
        isDone = true;
        foreach (ISides first in sided) foreach (Shape second in shapes) foreach (var step in steps)
            for (int mode = 0; mode < 3; mode++) Console.WriteLine(Library.Measure(first, second, step, mode));
    }
}"""


class Profiles(Scratch):
    def setUp(self):
        super().setUp()
        self.dll = self.assembly(PROGRAM, "-r:" + str(self.assembly(LIBRARY, "-t:library", name="lib")))
        self.cache = self.folder / "cache"
        self.expected = succeed(DOTNET, self.dll)

    def tiers_of_measure(self, *command):
        """Runs the program until that method has been optimised, and then lets it use what was never seen."""
        environment = {**ENVIRONMENT, "XDG_CACHE_HOME": str(self.cache), "MONOCC_TRACE_JIT": "1"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        tiers = []
        with subprocess.Popen(["timeout", "120", *command], env=environment, text=True, **pipes) as process:
            for line in process.stderr:
                tiers += re.findall(r"jit: (\w+) +(\w+) .*Library:Measure", line)
                if tiers and tiers[-1][0] == "optimised":
                    break
            output, _ = process.communicate()
        self.assertEqual((output, process.returncode), (self.expected, 0))
        return tiers

    def test_each_call_is_guarded_for_its_own_target(self):
        tiers = self.tiers_of_measure(MONOCC, "run", "--trace-jit", self.dll)
        self.assertEqual([tier for tier, _ in tiers], ["quick", "profiling", "optimised"])

        # Each target's division may throw, so the table for stack traces shows what has been inlined.
        frames = set()
        for path in self.cache.rglob("llvmcache-*"):
            entry = path.read_bytes()
            named = {b"".join(parts).decode() for parts in re.findall(rb"\n([\w.<>]+)\0([\w<>]+)\(", entry)}
            if entry.startswith(b"\x7fELF") and "Library.Measure" in named:
                frames |= named
        self.assertEqual(frames, {"Library.Measure", "Count.Sides", "Square.Holes", "Program.<>c.<Main>b__2_1"})

    def test_an_executable_optimises_built_code_again_and_keeps_the_profile(self):
        executable = self.folder / "app"
        succeed(MONOCC, "build", self.dll, "--jit", "-o", executable)
        self.assertEqual(self.tiers_of_measure(executable), [("profiling", "compiled"), ("optimised", "compiled")])
        self.assertEqual([tier for tier, _ in self.tiers_of_measure(executable)], ["optimised"])

        for path in self.cache.rglob("llvmcache-*"):
            path.write_bytes(path.read_bytes()[:-3])
        self.assertEqual([tier for tier, _ in self.tiers_of_measure(executable)], ["profiling", "optimised"])


if __name__ == "__main__":
    unittest.main()
