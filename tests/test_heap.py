"""Limits on the heap, and programs under a collector that runs very often."""

import functools
import json
import resource
import unittest

from support import MONOCC, ROOT, Scratch, compile_csharp, run, succeed

FILL = """using System; using System.Runtime.CompilerServices;
class Link { public Link Next; public byte[] Load; }
static class P {
  static Link head;
  [MethodImpl(MethodImplOptions.NoInlining)] static long Fill(int size) {
    long bytes = 0;
    try { for (; bytes < 1 << 29; bytes += size + 48) head = new Link { Next = head, Load = new byte[size] }; }
    catch (OutOfMemoryException) { while (head != null) (head.Next, head.Load, head) = (null, null, head.Next); }
    return bytes >> 20;
  }
  static void Main() {
    Console.Write(GC.GetGCMemoryInfo().TotalAvailableMemoryBytes >> 20);
    for (int round = 0; round < 2; round++)
      foreach (int size in new[] { 200, 5000, 1 << 20 }) Console.Write(" " + Fill(size));
  }
}"""
COUNT = "for (int i = 0; i < 500; i++) System.GC.KeepAlive(new int[i]); return System.GC.CollectionCount(0) / 50;"
STRESSED = ["language/delegates", "language/exceptions", "language/iterators", "semantics/devirtualisation"]


class Limits(Scratch):
    def assert_fills(self, output, limit):
        reported, *filled = map(int, output.split())
        self.assertEqual((reported, len(filled)), (limit, 6))
        for megabytes in filled:
            self.assertTrue(limit / 3 < megabytes < limit, output)

    def test_a_full_heap_throws_and_recovers(self):
        dll, program = self.assembly(FILL), self.folder / "fill"
        succeed(MONOCC, "build", dll, "-o", program)
        self.assert_fills(succeed(program, env={"DOTNET_GCHeapHardLimit": "0x2000000"}), 32)

        # What is left over for the collector's own tables differs with the limit.
        for limit in [200 << 20, *range(60 << 20, 61 << 20, 36 << 10)]:
            limit_address_space = functools.partial(resource.setrlimit, resource.RLIMIT_AS, (limit, limit))
            filled = succeed(program, preexec_fn=limit_address_space).split()[1:]
            self.assertEqual([0 < int(megabytes) < limit >> 20 for megabytes in filled], [True] * 6)

        config = dll.with_suffix(".runtimeconfig.json")
        settings = json.loads(config.read_text())
        settings["runtimeOptions"]["configProperties"]["System.GC.HeapHardLimit"] = 48 << 20
        config.write_text(json.dumps(settings))
        self.assert_fills(succeed(MONOCC, "run", dll), 48)


class Stress(Scratch):
    def test_the_setting_makes_collections_frequent(self):
        self.assertEqual(self.build_and_run(self.assembly(COUNT)).returncode, 0)
        self.assertGreaterEqual(run(self.folder / "built", env={"MONOCC_GC_STRESS": "1"}).returncode, 10)

    def test_programs_survive_it(self):
        for name in STRESSED:
            source, program = ROOT / "tests" / "programs" / f"{name}.cs", self.folder / "program"
            dll = compile_csharp(source, self.folder / f"{source.stem}.dll")
            succeed(MONOCC, "build", dll, "-o", program)
            for command in ([program], [MONOCC, "run", dll]):
                with self.subTest(command):
                    output = succeed(*command, env={"MONOCC_GC_STRESS": "1"})
                    self.assertEqual(output, source.with_suffix(".expected").read_text())


if __name__ == "__main__":
    unittest.main()
