"""Limits on the heap, and programs under a collector that runs very often."""

import functools
import json
import resource
import unittest

from support import MONOCC, ROOT, Scratch, compile_csharp, run, succeed
from target_support import CLANG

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
# Under 10 MB of these arrays is kept, but some of every size and in every part of the heap.
SCATTER = """using System; using System.Collections.Generic;
var kept = new List<byte[]>();
for (int size = 16; size <= 256; size += 16) {
  var batch = new byte[(16 << 20) / (size + 24)][];
  for (int i = 0; i < batch.Length; i++) batch[i] = new byte[size];
  for (int i = 0; i < batch.Length; i += 50) kept.Add(batch[i]);
  Array.Clear(batch);
}"""
# Under 20 MB is alive, but there would be a survivor on every page if small objects could take them all.
PINNED_PAGES = """using System; using System.Collections.Generic;
var kept = new List<byte[]>();
var recent = new byte[60_000][];
for (int i = 0; i < 1_500_000; i++) {
  recent[i % recent.Length] = new byte[200];
  if (i % 97 == 0) kept.Add(recent[i % recent.Length]);
}
Console.Write($"{new byte[3 << 20].Length} {kept.Count} {recent.Length}");"""
# One stale pointer would keep most of the list.
DROP = """using System; using System.Runtime.CompilerServices;
class Node {
  static Node head;
  Node next;
  long a, b;
  [MethodImpl(MethodImplOptions.NoInlining)] static void Fill(ref long count) {
    for (; ; count++) head = new Node { next = head };
  }
  static void Main() {
    for (int round = 0; round < 4; round++) {
      long count = 0;
      try { Fill(ref count); } catch (OutOfMemoryException) { head = null; }
      Console.WriteLine(count * 32 >> 20);
    }
  }
}"""
NO_MEMBARRIER = """#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <sys/syscall.h>
static long (*real)(long, ...);
// dlsym takes the loader's lock, which a thread may hold while a collection has stopped it.
__attribute__((constructor)) static void find(void) { real = (long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"); }
long syscall(long number, long a, long b, long c, long d, long e, long f) {
  if (number == SYS_membarrier) return fputs("refused", stderr), -1;
  return real(number, a, b, c, d, e, f);
}"""
UNRECORDED_STORE = """using System; using System.Runtime.CompilerServices; using System.Threading;
class P {
  static Holder[] old;
  class Holder { }
  static void OnThread(Action work) { var thread = new Thread(work.Invoke); thread.Start(); thread.Join(); }
  static void Main() {
    OnThread(() => old = new Holder[1000]);
    GC.Collect();
    OnThread(() => {
      var young = new Holder();
      Unsafe.As<Holder, nint>(ref old[500]) = Unsafe.As<Holder, nint>(ref young);
    });
    GC.Collect(0);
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

    def test_holes_between_survivors_serve_any_size(self):
        succeed(MONOCC, "run", self.assembly(SCATTER), env={"DOTNET_GCHeapHardLimit": "0x3000000"})

    def test_small_objects_leave_room_for_a_large_one(self):
        output = succeed(MONOCC, "run", self.assembly(PINNED_PAGES), env={"DOTNET_GCHeapHardLimit": "0x3000000"})
        self.assertEqual(output, "3145728 15464 60000")

    def test_all_that_was_dropped_can_be_used_again(self):
        dll, program = self.assembly(DROP), self.folder / "drop"
        succeed(MONOCC, "build", dll, "-o", program)
        for command in ([program], [MONOCC, "run", dll]):
            filled = succeed(*command, env={"DOTNET_GCHeapHardLimit": "0x2000000"}).split()
            self.assertEqual([int(megabytes) >= 28 for megabytes in filled], [True] * 4, filled)


class Stress(Scratch):
    def test_the_verifier_names_a_store_without_a_barrier(self):
        done = run(MONOCC, "run", self.assembly(UNRECORDED_STORE))
        self.assertRegex(done.stderr.decode(), r"would free .* at offset 4016 of .* of type Holder\[\]")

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

    def test_threads_fence_themselves_where_the_kernel_cannot_fence_them(self):
        shim, source = self.folder / "shim.so", ROOT / "tests" / "programs" / "stress" / "short_lived_threads.cs"
        succeed(*CLANG, "-shared", "-fPIC", "-x", "c", "-", "-o", shim, stdin=NO_MEMBARRIER.encode())
        succeed(MONOCC, "build", compile_csharp(source, self.folder / "app.dll"), "-O0", "-o", self.folder / "app")
        done = run(self.folder / "app", env={"LD_PRELOAD": str(shim)})
        self.assertEqual((done.stdout, done.stderr), (source.with_suffix(".expected").read_bytes(), b"refused"))


if __name__ == "__main__":
    unittest.main()
