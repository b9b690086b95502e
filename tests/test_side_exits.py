"""Optimised code leaves out the paths that its profile never took, and they still work when the program takes them."""

import re
import subprocess
import unittest

from support import DOTNET, ENVIRONMENT, MONOCC, Scratch, succeed

# Each method is hot with mode 0, and has state of another kind that its other paths need.
LIBRARY = """
using System; using System.Linq; using System.Reflection; using System.Runtime.CompilerServices;
using System.Threading.Tasks;
public record struct Wide(long A, string B, double C, byte D, decimal E);
public static class Library {
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;
    public static int Cleanups;

    [MethodImpl(Apart)] public static Wide Values(int mode, Wide wide, sbyte small, float real) {
        object boxed = mode + 40; wide.A += 2;
        if (mode != 0) wide = wide with { B = $"{wide} {small} {real} {boxed}", D = (byte)(small * mode) };
        return wide;
    }
    [MethodImpl(Apart)] public static unsafe string Aliases(int mode, byte[] bytes) {
        int first = 1, second = 2; ref int chosen = ref mode == 2 ? ref first : ref second;
        Span<int> span = stackalloc int[] { 7, 8 };
        fixed (byte* pinned = bytes) {
            if (mode == 0) return "";
            GC.Collect(); first += 10; chosen += 100; second += 1000;
            return $"{first} {second} {chosen} {span[1]} {pinned[1]}";
        }
    }
    [MethodImpl(Apart)] public static string Handlers(int mode) {
        string step = "start"; int seen = 5;
        try {
            try {
                if (mode != 0) { step = $"{step} {mode} {seen}"; seen = 12 / (mode - 1); step += $" {seen} {mode}"; }
            } finally { Cleanups += seen; }
        } catch (DivideByZeroException) when (seen == 5) { return $"caught after {step}, {seen} {Cleanups > 0}"; }
        return step;
    }
    [MethodImpl(Apart)] public static int Rethrows(int mode, int divisor) {
        try { return 6 / divisor; }
        catch (DivideByZeroException e) { e.Data["mode"] = $"{mode} of {divisor} in {e.Message}"; throw; }
    }
    [MethodImpl(Apart)] public static string Callers(int mode) =>
        mode == 0 ? "" : $"{Assembly.GetCallingAssembly().GetName().Name} {MethodBase.GetCurrentMethod()} " +
            string.Join(",", new System.Diagnostics.StackTrace().GetFrames().Take(2).Select(f => f.GetMethod().Name));
    public static async Task<string> Awaits(int mode) {
        string kept = "kept";
        if (mode != 0) { await Task.Delay(1); kept = $"{kept} {mode} {await Task.Run(() => 3)}"; }
        return kept;
    }
}"""
PROGRAM = """
using System; using System.Runtime.CompilerServices; using System.Text.RegularExpressions; using System.Threading;
static class Program {
    static volatile bool isDone;
    [MethodImpl(MethodImplOptions.NoInlining)] static void RunAll(int mode, Action<object> show) {
        show(Library.Values(mode, new(1, "b", 2.5, 3, 4.5m), -3, 0.25f));
        show(Library.Aliases(mode, [5, 6]));
        show(Library.Handlers(mode));
        show(Library.Callers(mode));
        show(Library.Awaits(mode).Result);
        try { show(Library.Rethrows(mode, mode - 1)); }
        catch (Exception e) { show(e.Data["mode"] + string.Concat(Regex.Matches(e.StackTrace, @" at \\S+\\("))); }
    }
    static void Main(string[] args) {
        var thread = new Thread(() => { while (!isDone) RunAll(0, _ => {}); });
        thread.Start();
        Console.ReadLine();
        isDone = true;
        thread.Join();
        // The optimiser goes idle and frees the method IR, so the rest of each method is imported anew.
        if (args is ["rest"]) Thread.Sleep(5000);
        for (int mode = 0; mode < 3; mode++) RunAll(mode, Console.WriteLine);
    }
}"""
METHODS = {"Values", "Aliases", "Handlers", "Rethrows", "Callers", "Awaits"}


class SideExits(Scratch):
    def test_paths_that_never_ran_are_compiled_when_they_do(self):
        dll = self.assembly(PROGRAM, "-r:" + str(self.assembly(LIBRARY, "-t:library", name="lib")))
        environment = {**ENVIRONMENT, "XDG_CACHE_HOME": str(self.folder / "cache")}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["timeout", "120", MONOCC, "run", "--trace-jit", dll, "rest"]
        optimised = set()
        with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
            for line in process.stderr:
                optimised.update(re.findall(r"jit: optimised .* ms  \[lib\]Library(?::|/<)(\w+)", line))
                if optimised >= METHODS:
                    break
            output, trace = process.communicate()
        self.assertEqual((output, process.returncode), (succeed(DOTNET, dll), 0))
        self.assertEqual(set(re.findall(r"\(side \d+\) \[lib\]Library(?::|/<)(\w+)", trace)), METHODS)


if __name__ == "__main__":
    unittest.main()
