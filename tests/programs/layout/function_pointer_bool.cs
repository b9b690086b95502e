// modes: -O0 jit
// Unless the assembly has [DisableRuntimeMarshalling], a call through an unmanaged function pointer marshals as a
// P/Invoke does: bool is a four-byte BOOL, and any value but 0 is true.
using System;
using System.Runtime.InteropServices;

static unsafe class Program
{
    static void Main()
    {
        nint abs = NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs");
        var isNonZero = (delegate* unmanaged<int, bool>)abs;
        foreach (int value in new[] { 0, 1, 2, 256, 1024, 65536 })
        {
            bool result = isNonZero(value);
            Console.WriteLine($"{value}: {result}, stored as {*(byte*)&result}");
        }
    }
}
