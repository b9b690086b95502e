// Each kind of argument and result that the C conventions tell apart. signatures_driver.c calls them.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

struct Floats { public float X, Y, Z; }
struct Doubles { public double X, Y; }
struct Mixed { public float Real; public short Count; }
struct Words { public long First; public int Second; }
struct Large { public Words Inner; public byte Tag; public double Weight { get; set; } }
unsafe struct Buffer { public fixed float Items[6]; }
[InlineArray(20)] struct Row { long element; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte Tag; public int Value; }
[StructLayout(LayoutKind.Explicit)] struct Overlaid { [FieldOffset(0)] public long Whole; [FieldOffset(4)] public int High; }
unsafe struct Node { public Node* Next; public Colour @class; }
enum Colour : byte { Red, Green }

static class Limits
{
    public static readonly uint Top = 1u << 31;
}

static unsafe class Signatures
{
    static int calls;

    [UnmanagedCallersOnly(EntryPoint = "narrow")]
    static sbyte Narrow(byte a, short b, char @default) => (sbyte)(a + b + @default);

    [UnmanagedCallersOnly(EntryPoint = "halve")]
    static uint Halve(uint value) => value / 2 + Limits.Top;

    [UnmanagedCallersOnly(EntryPoint = "scale")]
    static Floats Scale(Floats v, float by) => new() { X = v.X * by, Y = v.Y * by, Z = v.Z * by };

    [UnmanagedCallersOnly(EntryPoint = "spill")]
    static Doubles Spill(Doubles a, Doubles b, Doubles c, double d, Doubles e, Mixed f) =>
        new() { X = a.X + b.Y + c.X + d + e.Y, Y = e.X + f.Real + f.Count };

    [UnmanagedCallersOnly(EntryPoint = "mix")]
    static Mixed Mix(Mixed a, Packed b, Overlaid c) => new() { Real = a.Real + b.Tag, Count = (short)(a.Count + b.Value + c.High) };

    [UnmanagedCallersOnly(EntryPoint = "grow")]
    static Large Grow(int a, Large b, Words c, Buffer d, Row e) =>
        new() { Inner = new() { First = c.First + e[19], Second = a + b.Inner.Second }, Tag = b.Tag, Weight = b.Weight + d.Items[5] };

    [UnmanagedCallersOnly(EntryPoint = "call_back", CallConvs = [typeof(CallConvCdecl)])]
    static long CallBack(delegate* unmanaged<Floats, sbyte, Words> callback)
    {
        Words result = callback(new() { X = 1, Y = 2, Z = 3 }, -4);
        return result.First + result.Second;
    }

    [UnmanagedCallersOnly(EntryPoint = "count_green")]
    static int CountGreen(Node* node)
    {
        try
        {
            return node == null ? 0 : (node->@class == Colour.Green ? 1 : 0) + ((delegate* unmanaged<Node*, int>)&CountGreen)(node->Next);
        }
        finally
        {
            calls++;
        }
    }

    [UnmanagedCallersOnly(EntryPoint = "call_count")]
    static int CallCount() => calls;

    [UnmanagedCallersOnly(EntryPoint = "fail")]
    static int Fail(int how, int* items, int zero) => how switch
    {
        0 => new Span<int>(items, 2)[2 + zero],
        1 => 1 / zero,
        2 => checked(int.MaxValue + (zero + 1)),
        3 => new Span<int>(items, 2).Slice(3 + zero).Length,
        4 => Math.Abs(int.MinValue + zero),
        5 => *(int*)zero,
        _ => throw new InvalidOperationException($"case {how}"),
    };
}
