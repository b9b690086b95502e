// modes: -O0 jit
// A decimal marshalled as Currency is 8 bytes: its value times 10000.
using System;
using System.Runtime.InteropServices;

struct Price { [MarshalAs(UnmanagedType.Currency)] public decimal Amount; }

static class Program
{
    static void Main()
    {
        nint buffer = Marshal.AllocHGlobal(32);
        Marshal.StructureToPtr(new Price { Amount = 1.25m }, buffer, false);
        Console.WriteLine($"{Marshal.SizeOf<Price>()} bytes, {Marshal.ReadInt64(buffer)}");
    }
}
