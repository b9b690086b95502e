// modes: -O0 jit
// ECMA-335 II.10.1.2 leaves automatic layout to the runtime, but programs see its sizes, and monocc means to match
// CoreCLR's, which rounds most automatic structs of more than eight bytes up to a multiple of eight.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Colour { public byte Red, Green, Blue; }

[StructLayout(LayoutKind.Auto)]
struct ThreeInts { public int A, B, C; }

[StructLayout(LayoutKind.Auto)]
struct Pixel { public int X, Y; public Colour Colour; }

[StructLayout(LayoutKind.Auto)]
struct Keyed { public Guid Key; public int Value; }

static class Program
{
    static void Show<T>(string name) => Console.WriteLine($"{name}: {Unsafe.SizeOf<T>()}");

    static void Main()
    {
        Show<ThreeInts>("ThreeInts");
        Show<Pixel>("Pixel");
        Show<Keyed>("Keyed");
        Show<(Guid, int)>("(Guid, int)");
        Show<(int?, int)>("(int?, int)");
        Show<(Colour, Colour, Colour)>("(Colour, Colour, Colour)");
        Show<((byte, byte), int, int)>("((byte, byte), int, int)");
    }
}
