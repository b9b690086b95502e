"""What a call passes to C by address stays alive until it returns, though only C's own memory holds the address."""

import unittest

from run_program import command_for
from support import Scratch, succeed

LIBRARY = """
static long *volatile pending; /* The collector does not scan a library's data. */

long read_after(long *value, void (*meanwhile)(void)) {
  pending = value;
  meanwhile();
  return *pending;
}

typedef struct { long (*get)(void); } Getter;
long call_after(Getter getter, void (*meanwhile)(void)) {
  meanwhile();
  return getter.get();
}
long call_indirect_after(Getter *getter, void (*meanwhile)(void)) { return call_after(*getter, meanwhile); }
"""

PROGRAM = """
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static unsafe class Program
{
    delegate long Get();
    delegate long Read(ref long value, delegate* unmanaged<void> meanwhile);
    struct Getter { public Get Get; }

    [DllImport("request")] static extern long read_after(ref long value, delegate* unmanaged<void> meanwhile);
    [DllImport("request")] static extern long read_after(long[] values, delegate* unmanaged<void> meanwhile);
    [DllImport("request")] static extern long call_after(Getter getter, delegate* unmanaged<void> meanwhile);
    [DllImport("request")] static extern long call_indirect_after(in Get get, delegate* unmanaged<void> meanwhile);

    static long[] latest;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long[] Filled(long value)
    {
        var items = new long[100];
        Array.Fill(items, value);
        return items;
    }

    [UnmanagedCallersOnly]
    static void Reuse()
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
        for (int i = 0; i < 2000; i++)
            latest = Filled(-1);
    }

    static void Check(string way, Func<long, long> read)
    {
        for (long round = 1; round <= 20; round++)
            if (read(round) != round)
                way += " overwritten";
        Console.WriteLine(way);
    }

    static void Main()
    {
        nint library = NativeLibrary.Load(AppContext.BaseDirectory + "librequest.so");
        nint code = NativeLibrary.GetExport(library, "read_after");
        var pointer = (delegate* unmanaged<ref long, delegate* unmanaged<void>, long>)code;
        Read read = Marshal.GetDelegateForFunctionPointer<Read>(code);
        Check("ref", round => read_after(ref Filled(round)[50], &Reuse));
        Check("array", round => read_after(Filled(round), &Reuse));
        Check("pointer", round => pointer(ref Filled(round)[50], &Reuse));
        Check("delegate", round => read(ref Filled(round)[50], &Reuse));
        Check("field", round => call_after(new Getter { Get = () => round }, &Reuse));
        Check("in", round => call_indirect_after(() => round, &Reuse));
    }
}
"""


class KeptAlive(Scratch):
    def test_arguments_outlive_a_collection_during_the_call(self):
        (self.folder / "request.c").write_text(LIBRARY)
        succeed("cc", "-O2", "-shared", "-fPIC", "request.c", "-o", "librequest.so", cwd=self.folder)
        dll = self.assembly(PROGRAM)
        for mode in ["dotnet", "-O3", "jit"]:
            with self.subTest(mode):
                self.assertEqual(succeed(*command_for(mode, dll)), "ref\narray\npointer\ndelegate\nfield\nin\n")


if __name__ == "__main__":
    unittest.main()
