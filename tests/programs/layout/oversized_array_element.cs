// modes: -O0 jit
// An array whose elements are over 65535 bytes does not load.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential, Size = 70000)] struct Slab { }

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)] static int Make() => new Slab[1].Length;

    static void Main()
    {
        try { Console.WriteLine(Make()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }
}
