// modes: -O0 jit
// SysV ABI 3.2.3 gives an eightbyte the class SSE only for its floating-point fields. One that a struct's layout leaves
// without a field stands for C members that were left out, and .NET passes it in an integer register.
using System;
using System.Runtime.InteropServices;

static class Program
{
    // C's ldiv_t is { long quot; long rem; }.
    [StructLayout(LayoutKind.Explicit)]
    struct RemainderOnly
    {
        [FieldOffset(8)] public long Remainder;
    }

    [DllImport("libc")]
    static extern RemainderOnly ldiv(long dividend, long divisor);

    static void Main()
    {
        Console.WriteLine(ldiv(47, 10).Remainder);
        Console.WriteLine(ldiv(1000, 7).Remainder);
    }
}
