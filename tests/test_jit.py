"""monocc run: tiers, the cache, tools, and embedding."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import BUILD, DOTNET, ENVIRONMENT, MONOCC, ROOT, Scratch, compile_csharp, run, run_on_terminal, succeed

SUM = 'long s = 0; for (int i = 0; i < 1000; i++) s += i * {factor}; System.Console.WriteLine($"sum {{s}}");'
HOT = """
using System; using System.Runtime.CompilerServices; using System.Threading;
static unsafe class Program {
    [MethodImpl(MethodImplOptions.NoInlining)]
    static nint Own(int n) => n > 0 ? Own(n - 1) : (nint)(delegate*<int, nint>)&Own;
    static void Never() => Console.WriteLine("never");
    static void Main(string[] args) {
        nint first = Own(0);
        for (int i = 0; i < 100; i++) { if (Own(50) != first) Never(); Thread.Sleep(10); }
        Console.WriteLine(first == (nint)(delegate*<int, nint>)&Own);
    }
}"""

TOTAL = """
public interface IShape { int Sides(); }
public delegate int Step(int sides);
public static class Library {
    [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
    public static int Total(IShape shape, Step step) {
        int total = 0;
        for (int i = 0; i < 10; i++) total += step(shape.Sides());
        return total;
    }
}"""
SHAPE = """
class Shape : IShape {{ public int Sides() => {sides}; }}
static class Program {{
    static void Main() =>
        System.Console.Write(Library.Total(new Shape(), n => n) + " " + Library.Total(new Shape(), n => n + 1));
}}"""


def many_methods(seed):
    """A program that fills a cache, and prints what SUM does."""
    methods = "".join(f"static int F{i}(int s) => s ^ {seed + i};" for i in range(600))
    calls = "".join(f"s = F{i}(F{i}(s));" for i in range(600))
    return f'int s = 499500; {calls} System.Console.WriteLine($"sum {{s}}"); {methods}'


SLOW_TO_OPTIMISE = """
using System; using System.Runtime.CompilerServices; using System.Threading;
static class Program {
    static int Large(int[] a, int s) { for (int i = 0; i < 3; i++) { STATEMENTS } return s; }
    [MethodImpl(MethodImplOptions.NoInlining)] static int Small() => 1;
    static void Main() {
        var results = new int[4];
        var threads = new Thread[4];
        for (int i = 0; i < 4; i++) threads[i] = new Thread(slot => results[(int)slot] = Large(new int[64], 1));
        for (int i = 0; i < 4; i++) threads[i].Start(i);
        Thread.Sleep(100);
        Small();
        foreach (var thread in threads) thread.Join();
        Console.WriteLine(string.Join(" ", results));
    }
}""".replace(
    "STATEMENTS",
    "\n".join(f"if ((s & {1 << i % 9}) != 0) s += a[(s + {i}) & 63]; else a[{i % 64}] = s++;" for i in range(300)),
)


class Jit(Scratch):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "cache"
        self.env = {"XDG_CACHE_HOME": str(self.cache)}

    def jit(self, *arguments, **options):
        return run(MONOCC, "run", *arguments, env={**self.env, **options.pop("env", {})}, **options)

    def start(self, dll, *options, **streams):
        return subprocess.Popen([MONOCC, "run", *options, dll], env={**ENVIRONMENT, **self.env}, **streams)

    def entries(self):
        return sorted(self.cache.rglob("llvmcache-*"))

    def assert_sum(self, dll, expected=b"sum 499500\n", **options):
        done = self.jit(dll, **options)
        self.assertEqual((done.stdout, done.stderr, done.returncode), (expected, b"", 0))


class Running(Jit):
    def test_what_follows_the_assembly_is_the_programs(self):
        dll = self.assembly('System.Console.Write(string.Join("|", args)); System.Environment.Exit(7);')
        done = self.jit("--no-cache", dll, "--trace-jit", "--", "")
        self.assertEqual((done.stdout, done.stderr, done.returncode), (b"--trace-jit|--|", b"", 7))
        self.assertEqual(self.entries(), [])

    def test_tiers(self):
        done = self.jit("--trace-jit", self.assembly(HOT))
        self.assertEqual(done.stdout, b"True\n")
        compiled = re.findall(r"jit: (\w+) +\w+ +[\d.]+ ms  Program:(\w+)", done.stderr.decode())
        self.assertEqual(
            compiled, [("optimised", "Main"), ("quick", "Own"), ("profiling", "Own"), ("optimised", "Own")]
        )

    def test_a_librarys_call_is_guarded_for_the_programs_class_and_survives_its_edit(self):
        library = self.assembly(TOTAL, "-t:library", name="lib")
        for sides, is_first in [(4, True), (5, False)]:
            dll = self.assembly(SHAPE.format(sides=sides), f"-r:{library}")
            config = json.loads(dll.with_suffix(".runtimeconfig.json").read_text())
            config["runtimeOptions"]["configProperties"]["System.Runtime.TieredCompilation"] = False
            dll.with_suffix(".runtimeconfig.json").write_text(json.dumps(config))
            done = self.jit("--trace-jit", dll)
            self.assertEqual(done.stdout.decode(), f"{10 * sides} {10 * (sides + 1)}")
            # Inlined behind a guard, they need no code. After the edit the library's code is kept, and its guards fail.
            compiled = set(re.findall(r":(Total|Sides|<Main>b__\w+) ", done.stderr.decode()))
            self.assertEqual(compiled, {"Total"} if is_first else {"Sides", "<Main>b__0_0", "<Main>b__0_1"})

    def test_only_its_callers_wait_for_a_method_to_be_optimised(self):
        dll = self.assembly(SLOW_TO_OPTIMISE)
        done = self.jit("--trace-jit", dll)
        self.assertEqual(done.stdout.decode(), succeed(DOTNET, dll))
        self.assertEqual(re.findall(r"Program:(Small|Large)", done.stderr.decode()), ["Small", "Large"])

    def test_progress_is_gone_before_the_program_writes(self):
        endings = {
            'System.Console.Error.Write("own"); System.Threading.Thread.Sleep(200); Later();': "own",
            'puts("own"); [System.Runtime.InteropServices.DllImport("libc")] static extern int puts(string s);': "own",
            'throw new System.Exception("own");': "Unhandled exception. System.Exception: own",
            "": "",
        }
        for ending, output in endings.items():
            with self.subTest(ending):
                shutil.rmtree(self.cache, ignore_errors=True)  # A run that has a snapshot shows no progress.
                dll = self.assembly(f"System.Threading.Thread.Sleep(1100); Later(); {ending} static void Later() {{}}")
                progress, _, rest = run_on_terminal(MONOCC, "run", dll, env=self.env).partition("\r\x1b[K")
                self.assertRegex(progress, r"^(\r[^\r\n]*monocc: compiling: \d+ methods[^\r\n]*)+$")
                self.assertNotIn("own", progress)
                self.assertIn(output, rest)
                self.assertNotIn("monocc:", rest)
        self.assertEqual(self.jit("--no-cache", dll).stderr, b"")

    def test_generic_instantiations_have_no_limit(self):
        dll = self.assembly(
            "System.Console.Write(P.Deep<int>(200)); struct S<T> {}"
            "static class P { public static int Deep<T>(int n) => n == 0 ? 0 : 1 + Deep<S<T>>(n - 1); }"
        )
        self.assert_sum(dll, b"200")

    def test_a_missing_assembly_matters_only_when_it_is_used(self):
        library = self.assembly("public class L { public static void F() {} }", "-t:library", name="lib")
        source = "static void Use() => L.F(); System.Console.Write(1); if (args.Length > 0) Use();"
        dll = self.assembly(source, f"-r:{library}")
        hidden = library.rename(self.folder / "hidden")
        self.assert_sum(dll, b"1")
        self.assertRegex(self.jit(dll, "x").stderr.decode(), "FileNotFoundException: .*'lib'")
        hidden.rename(library)
        self.assertEqual(self.jit(dll, "x").returncode, 0)

    def test_bad_input(self):
        dll = self.folder / "app.dll"
        dll.write_text("text")
        self.assert_refused(self.jit(dll), dll, "not a .NET assembly")

    def test_a_signal_ends_the_program(self):
        dll = self.assembly('System.Console.WriteLine("up"); System.Threading.Thread.Sleep(60000);')
        with self.start(dll, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.terminate()
        self.assertEqual(process.returncode, -signal.SIGTERM)

    def test_instantiations_share_quick_code_unless_perf_needs_their_names(self):
        dll = self.assembly("""
            System.Console.Write(P.Name(new A()) + P.Name(new B()) + P.Name(new C()));
            struct A { int n; } struct B { uint n; } struct C { double n; }
            static class P { public static string Name<T>(T value) => ((object)value).GetType().Name; }""")
        for expected in (["compiled", "cached", "compiled"], []):  # The second run has the snapshot.
            done = self.jit("--trace-jit", dll)
            self.assertEqual(done.stdout, b"ABC")
            self.assertEqual(re.findall(r"quick +(\w+) .* P:Name<", done.stderr.decode()), expected)

        self.env["DOTNET_PerfMapEnabled"] = "1"
        with self.start(dll, stdout=subprocess.DEVNULL) as process:
            names = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(names.unlink)
        self.assertEqual(re.findall(r"P:Name<(\w)>", names.read_text()), ["A", "B", "C"])

    def test_perf_is_given_names(self):
        self.env["DOTNET_PerfMapEnabled"] = "1"
        with self.start(self.assembly(SUM.format(factor=1)), stdout=subprocess.DEVNULL) as process:
            names = Path(f"/tmp/perf-{process.pid}.map")
        self.addCleanup(names.unlink)
        self.assertRegex(names.read_text(), r"(?m)^[0-9a-f]+ [0-9a-f]+ Program:<Main>\$ \(string\[\]\)$")

    @unittest.skipUnless(shutil.which("gdb"), "gdb is not installed")
    def test_gdb_shows_managed_frames(self):
        dll = self.assembly(
            'class P { static void Inner() => System.Environment.FailFast(""); static void Main() => Inner(); }'
        )
        done = run("gdb", "-batch", "-ex", "run", "-ex", "bt", "--args", MONOCC, "run", dll)
        self.assertRegex(done.stdout.decode(), r"in P:Inner \(\).*\n.* in P:Main \(\)")


class Cache(Jit):
    def setUp(self):
        super().setUp()
        self.dll = self.assembly(SUM.format(factor=1))

    def test_a_second_run_compiles_nothing(self):
        self.assertIn(b" compiled ", self.jit("--trace-jit", self.dll).stderr)
        self.assertNotRegex(self.jit("--trace-jit", self.dll).stderr.decode(), "quick +compiled")

    def test_an_executables_objects_serve_the_jit(self):
        dll = self.assembly("System.Console.Write(Twice(2)); static int Twice(int n) => 2 * n;")
        succeed(MONOCC, "build", "-O0", dll, "-o", self.folder / "out", env=self.env)
        self.assertRegex(self.jit("--trace-jit", dll).stderr.decode(), r"quick +cached .*Twice")

    def test_eight_processes_share_it(self):
        for process in [self.start(self.dll, stdout=subprocess.PIPE) for _ in range(8)]:
            self.assertEqual((process.communicate()[0], process.returncode), (b"sum 499500\n", 0))
        self.assert_sum(self.dll)

    def test_a_process_is_killed_while_it_writes(self):
        dll = self.assembly(many_methods(0))
        for _ in range(6):
            before = len(self.entries())
            with self.start(dll, stdout=subprocess.DEVNULL) as process:
                while len(self.entries()) < before + 20 and process.poll() is None:
                    time.sleep(0.001)
                process.kill()
        self.assert_sum(dll)
        succeed(MONOCC, "cache", "clear", env=self.env)
        self.assertEqual(self.entries(), [])

    def test_damaged_entries(self):
        self.assert_sum(self.dll)
        for damage in (
            lambda data: data[: len(data) // 2],
            lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
        ):
            for entry in self.entries():
                entry.write_bytes(damage(entry.read_bytes()))
            self.assert_sum(self.dll)

    def test_assemblies_rebuilt_under_the_same_name(self):
        self.assert_sum(self.dll)
        self.assert_sum(self.assembly(SUM.format(factor=2)), b"sum 999000\n")
        library = self.assembly("public class L { public static int N => 1; }", "-t:library", name="lib")
        dll = self.assembly(SUM.format(factor="L.N"), f"-r:{library}")
        self.assert_sum(dll)
        self.assembly("public class L { public static int N => 2; }", "-t:library", name="lib")
        self.assert_sum(dll, b"sum 999000\n")

    def test_a_cache_that_cannot_be_written(self):
        self.cache.write_text("a file in the folder's place")
        self.assert_sum(self.dll)

    def test_its_size_is_bounded(self):
        self.assert_sum(self.assembly(many_methods(0)), env={"MONOCC_CACHE_MB": "1"})
        self.assertLessEqual(sum(map(os.path.getsize, self.entries())), 1 << 20)
        self.assertIn(f"entries: {len(self.entries())}\n", succeed(MONOCC, "cache", "info", env=self.env))


class Embedding(Scratch):
    def test_the_example_hosts(self):
        plugin = compile_csharp(ROOT / "examples/embedding/Plugin.cs", self.folder / "Plugin.dll", "-t:library")
        for host in ("host-c", "host-cpp"):
            output = succeed(BUILD / "examples" / host, plugin)
            self.assertRegex(output, r"(?s)^the mean is 3.00\nit threw System.ArgumentOutOfRange.*at Statistics.Mean")

    def test_a_host_exits_while_methods_are_being_optimised(self):
        plugin = compile_csharp(ROOT / "examples/embedding/Plugin.cs", self.folder / "Plugin.dll", "-t:library")
        for _ in range(6):
            succeed(BUILD / "examples/host-cpp", plugin, env={"XDG_CACHE_HOME": str(self.folder / "cache")})

    def test_failures_are_reported_to_the_host(self):
        host = BUILD / "examples/host-c"
        self.assert_refused(run(host, self.folder / "absent.dll"), "absent.dll", "No such file")
        other = self.assembly("public class Other { static void F() {} }", "-t:library")
        self.assert_refused(run(host, other), "no static method matches 'Statistics:Mean'")
        managed = self.assembly("public class Statistics { static void Mean(string s) {} }", "-t:library")
        self.assert_refused(run(host, managed), "C cannot call", "string")


if __name__ == "__main__":
    unittest.main()
