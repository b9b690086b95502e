"""monocc explain, monocc bench, Monocc.dll, and source lines."""

import json
import shlex
import sys
import unittest
from xml.etree import ElementTree

from support import BUILD, DOTNET, MONOCC, Scratch, run, succeed

LOOPS = """using System; using Monocc;
static class P {
  static void Scale(float[] a, float[] b) {
    for (int i = 0; i < a.Length; i++) a[i] *= b[i];
  }
  /*Sum*/ static float Sum(float[] a) {
    float s = 0; for (int i = 0; i < a.Length; i++) s += a[i]; return s;
  }
  static void Scatter(int[] a, int[] at) {
    for (int i = 0; i < at.Length; i++) a[at[i]]++;
  }
  static void Grow(double[] a) {
    for (int i = 0; i < a.Length; i++) a[i] = Math.Exp(a[i]);
  }
  static void Main() {
    var a = new double[64]; Grow(a);
    Console.WriteLine($"{Sum([1, 2, 3])} {a[63]:F6}");
  }
}"""
THROWS = """class P {
  static int At(int[] a, int i) =>
    a[i];
  static void Main() {
    try {
      At(new int[1], 0);
      At(new int[1], 1);
    } catch (System.Exception e) { System.Console.Write(e.StackTrace); }
  }
}"""
INVARIANT = {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}


class Loops(Scratch):
    def source(self, attributes=""):
        path = self.folder / "loops.cs"
        path.write_text(LOOPS.replace("/*Sum*/", attributes))
        return path

    def test_explain_gives_lines_reasons_and_remaining_checks(self):
        source = self.source()
        text = succeed(MONOCC, "explain", source, "--method", "P:S*", "--cpu", "x86-64-v3", env=INVARIANT)
        self.assertIn(f"{source}:4: vectorised, 8 at a time\n", text)
        self.assertRegex(text, r"loops.cs:7: not vectorised: .*regroup floating-point")
        self.assertRegex(text, r"loops.cs:10: not vectorised.*checks that remain: bounds\n")

    def test_must_vectorize_fails_the_build_until_fast_math_allows_it(self):
        failed = run(MONOCC, "build", self.source("[MustVectorize]"), "-o", self.folder / "out", env=INVARIANT)
        self.assert_refused(failed, "P:Sum (single[])", "MustVectorize", "loops.cs:7")
        source = self.source("[MustVectorize, FastMath]")
        self.assertEqual(succeed(MONOCC, "build", "--run", source, env=INVARIANT), "6 1.000000\n")

    def test_the_attributes_run_on_stock_dotnet(self):
        library = self.folder / "Monocc.dll"
        library.write_bytes((BUILD / "lib/monocc/Monocc.dll").read_bytes())
        dll = self.assembly(LOOPS.replace("/*Sum*/", "[MustVectorize, FastMath]"), f"-r:{library}")
        self.assertEqual(succeed(DOTNET, dll), "6 1.000000\n")

    def test_only_fast_math_uses_the_vector_maths_library(self):
        listing = [MONOCC, "build", self.source(), "--emit", "asm", "--method", "P:Grow", "--cpu=x86-64-v3", "-o", "-"]
        self.assertNotIn("_ZGV", succeed(*listing, env=INVARIANT))
        self.assertIn("_ZGVdN4v_exp", succeed(*listing, "--fast-math", env=INVARIANT))
        for command in (["build", "--run", "--fast-math"], ["run", "--fast-math"]):
            self.assertEqual(succeed(MONOCC, *command, self.source(), env=INVARIANT), "6 1.000000\n")


class SourceLines(Scratch):
    def test_traces_have_dotnets_files_and_lines(self):
        dll = self.assembly(THROWS, "-debug:portable", "-optimize-")
        expected = succeed(DOTNET, dll)
        self.assertIn("app.cs:line 7", expected)
        self.assertEqual(self.build_and_run(dll).stdout.decode(), expected)
        self.assertEqual(succeed(MONOCC, "run", dll), expected)

    def test_a_damaged_pdb_only_loses_them(self):
        dll = self.assembly(THROWS, "-debug:portable")
        pdb = dll.with_suffix(".pdb")
        pdb.write_bytes(pdb.read_bytes()[:200])
        self.assertEqual(succeed(MONOCC, "run", dll), "   at P.At(Int32[] a, Int32 i)\n   at P.Main()")


class Bench(Scratch):
    def bench(self, c_output, *options):
        (self.folder / "a<b.cs").write_text('System.Console.WriteLine("same");')
        (self.folder / "a<b.c").write_text(f'#include <stdio.h>\nint main(void) {{ puts("{c_output}"); }}')
        reports = ["--json", self.folder / "out.json", "--svg", self.folder / "out.svg"]
        return run(MONOCC, "bench", self.folder, "--runs", "2", "--no-nativeaot", *reports, *options, env=INVARIANT)

    def test_reports(self):
        done = self.bench("same", "--pgo")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout.decode(), r"NativeAOT +not available: left out")
        report = json.loads((self.folder / "out.json").read_text())
        self.assertEqual((report["format"], report["version"]), ("monocc-bench", 1))
        peers = report["programs"][0]["peers"]
        for name in ("monocc", "monocc run", "dotnet", "C", "monocc PGO"):
            self.assertEqual((len(peers[name]["seconds"]), peers[name]["outputAgrees"]), (2, True))
        self.assertLess(peers["C"]["peakBytes"], peers["dotnet"]["peakBytes"] / 4)
        self.assertIn("a<b", "".join(ElementTree.parse(self.folder / "out.svg").getroot().itertext()))

    def test_outputs_that_differ_fail_the_run(self):
        done = self.bench("other")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout.decode(), r"  C .*OUTPUT DIFFERS")


class ServiceBench(Scratch):
    SERVICE = """
        var listener = new System.Net.Sockets.TcpListener(System.Net.IPAddress.Loopback, int.Parse(args[0]));
        listener.Start();
        while (true)
        {
            using var client = listener.AcceptSocket();
            client.Send("served"u8);
        }"""
    # It reports what it is told to, but only if the service answers. Its first run, in the warm-up, has a failure.
    LOAD = """import pathlib, socket, sys
assert socket.create_connection(("127.0.0.1", int(sys.argv[1]))).recv(6) == b"served"
print(sys.argv[2])
if not (seen := pathlib.Path(sys.argv[0]).with_suffix(f".{sys.argv[1]}")).exists():
    seen.touch()
    print("Non-2xx or 3xx responses: 1")
"""

    def bench(self, report, service=SERVICE):
        (self.folder / "load.py").write_text(self.LOAD)
        (self.folder / "service.cs").write_text(service)
        load = shlex.join([sys.executable, str(self.folder / "load.py"), "{port}", report])
        options = ["--load", load, "--warm-up", "1", "--runs", "2", "--json", self.folder / "out.json"]
        return run(MONOCC, "bench", self.folder / "service.cs", "--no-nativeaot", *options, "--", "{port}")

    def test_the_load_commands_figures_are_reported_for_each_peer(self):
        done = self.bench("  Latency  1ms  99.00%\n     99%  250.00us\nRequests/sec:   4000.00")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout.decode(), r"dotnet +4000 +0.25 ms")
        peers = json.loads((self.folder / "out.json").read_text())["programs"][0]["peers"]
        for name in ("monocc", "monocc run", "dotnet"):
            self.assertEqual((peers[name]["requestsPerSecond"], peers[name]["p99Seconds"]), (4000, [0.00025] * 2))
            self.assertGreater(peers[name]["peakBytes"], 1 << 20)

    def test_failures_are_named(self):
        for report, service, wanted in [
            ("  Non-2xx or 3xx responses: 7\nRequests/sec: 1", self.SERVICE, "some requests failed"),
            ("nothing", self.SERVICE, "reported no rate of requests"),
            ("", "return 1;", "it ended before it listened"),
        ]:
            done = self.bench(report, service)
            self.assertEqual(done.returncode, 1)
            self.assertIn(wanted, (done.stdout + done.stderr).decode())


if __name__ == "__main__":
    unittest.main()
