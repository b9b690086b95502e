// What every case can use.
global using System;
global using System.Numerics;
global using System.Runtime.CompilerServices;
global using System.Runtime.InteropServices;
global using System.Runtime.Intrinsics;
global using System.Runtime.Intrinsics.X86;
global using System.Threading;
global using Monocc;

/// <summary>Calls that the optimiser cannot see into.</summary>
static class Opaque
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Number() => 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Use<T>(T value) { }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Change<T>(ref T value) { }
}

class Node
{
    public int Count;
    public double Weight;
    public Node? Next;
}

struct Pair
{
    public int Key;
    public double Value;
}

struct Large
{
    public long A, B, C, D, E, F, G, H, I;
}
