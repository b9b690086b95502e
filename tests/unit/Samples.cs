// Types and methods that the unit tests look at. None of this runs.
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Threading;

namespace Samples;

struct LongThenByte { public long Value; public byte Flag; }
[StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte Tag; public long Value; }
struct WithReference { public byte Flag; public string Name; }
[InlineArray(5)] struct Five { short first; }
struct FourLongs { public long A, B, C, D; }
struct FiveLongs { public long A, B, C, D, E; }
struct FourDoubles { public double A, B, C, D; }
struct IntAndFloat { public int I; public float F; }
class Base { public int Number; public virtual int Get() => 1; public virtual Base Self() => this; }
class Derived : Base { public long Wide; public short Small; public override int Get() => 2; public override Derived Self() => this; }
class Hiding : Derived { public new virtual int Get() => 3; public override Hiding Self() => this; }
class NeverMade : Base { public override int Get() => 4; }
interface IShape { int Area(); int Sides() => 0; }
interface ISquare : IShape { int IShape.Sides() => 4; }
class Square : ISquare { public int Area() => 1; }
class Overloads<T> { public void Take(T item) { } public void Take(int item) { } }

static class Folding
{
    public static int BySize<T>() => typeof(T) == typeof(int) ? Small() : Large();
    public static bool IsNull<T>(T value) => value == null;
    public static int First(int[] items) => items[0];
    public static int Guarded(Base item) { try { return item.Get(); } finally { Small(); } }
    static int Small() => 1;
    static int Large() => 2;
}

static class Calls
{
    public static long Sixth(long a, long b, long c, long d, long e, long f) => f;
    public static long Seventh(long a, long b, long c, long d, long e, long f, long g) => g;
    public static double SecondReal(double a, long b, double c) => c;
    public static int SpanLength(long before, Span<byte> span) => span.Length;
    public static float FloatField(IntAndFloat pair) => pair.F;
    public static FourLongs MakeLongs() => new() { A = 1, B = 2, C = 3, D = 4 };
    public static FourDoubles LastReal(double x) => new() { D = x };
    public static FiveLongs MakeLarge(long x) => new() { E = x };
    public static long ReadLarge(FiveLongs large) => large.E;
    public static Vector128<float> SecondVector(Vector128<float> a, Vector128<float> b) => b;
    public static int WidenArgument(sbyte x) => x;
    public static unsafe int WidenResult(delegate*<sbyte> function) => function();
    public static int CallInterface(IShape shape) => shape.Area();
    public static int CallVirtual(Base item) => item.Get();
    public static unsafe int CallC(delegate* unmanaged<IntAndFloat, int> function) => function(new() { I = 1, F = 2 });
}

class Loops
{
    float[] samples;
    int count;

    public static void Scale(float[] a, float[] b) { for (int i = 0; i < a.Length; i++) a[i] *= b[i]; }
    public static void Smooth(Span<float> to, ReadOnlySpan<float> from, int k, int n) { for (int i = k; i < n; i++) to[i] = from[i - k] + from[i + k]; }
    public void ScaleField(float by) { for (int i = 0; i < count; i++) samples[i] *= by; }
    public static float Sum(float[] a) { float sum = 0; foreach (float x in a) sum += x; return sum; }
}

static class Chain
{
    public static int Root(int[] a) => Near(a);
    static int Near(int[] a) => Far(a) + a[0] * 2 + a[1] * 3 + a[2] * 4 + a[3] * 5 + a[4] * 6 + a[5] * 7 + a[6] * 8 + a[7] * 9 + a[8] * 10 + a[9] * 11 + a[10] * 12 + a[11] * 13 + a[12] * 14 + a[13] * 15;
    static int Far(int[] a) => a[0] * 3 + a[1] * 4 + a[2] * 5 + a[3] * 6 + a[4] * 7 + a[5] * 8 + a[6] * 9 + a[7] * 10 + a[8] * 11 + a[9] * 12 + a[10] * 13 + a[11] * 14 + a[12] * 15 + a[13] * 16;
}

static class Builtins
{
    public static int Bits(ulong x) => BitOperations.PopCount(x);
    public static uint Swap(uint x) => BinaryPrimitives.ReverseEndianness(x);
    public static int Increment(ref int x) => Interlocked.Increment(ref x);
    public static int Checked(int a, int b) => checked(a + b);
    public static float OnSingle(float x) => float.Sqrt(x);
    public static double MultiplyThenAdd(double a, double b, double c) => a * b + c;
}

static class Program
{
    static int Grow<T>(int n) => n == 0 ? 0 : Grow<List<T>>(n - 1);
    static int Main(string[] args) => Calls.CallVirtual(new Derived()) + Grow<int>(args.Length);
}
