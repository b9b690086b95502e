// More shapes of code that LLVM would get wrong if it were told that lengths, pointers or Math are as they are in C.
// modes: -O0 -O3
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Source
{
    public static int[] Numbers;
    [ThreadStatic] public static int OfThread;
}

static class ReadsThreadStatic
{
    public static readonly int Known = 1, Seen = Source.OfThread;
    static ReadsThreadStatic() { }
}

static class ReadsReference
{
    public static readonly int Known = 2;
    public static readonly int[] Seen = Source.Numbers;
    static ReadsReference() { }
}

[StructLayout(LayoutKind.Sequential, Pack = 1)]
struct Packed
{
    public byte Tag;
    public long Value;
}

static unsafe class Program
{
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;

    static int second;
    static double other;

    [MethodImpl(Apart)]
    static T Hide<T>(T value) => value;

    [MethodImpl(Apart)]
    static int LengthsThroughLoop(int rounds)
    {
        int[] current = new int[1];
        int total = 0;
        for (int i = 0; i < rounds; i++)
        {
            total += current.Length;
            current = new int[i % 5];
        }
        return total + current.Length;
    }

    [MethodImpl(Apart)]
    static int LengthsOfGrids(bool wide, int n)
    {
        int[,] a = new int[n, 2], b = new int[3, n];
        int[,] chosen = wide ? a : b;
        return chosen.GetLength(0) * 100 + chosen.GetLength(1) * 10 + chosen.Length;
    }

    [MethodImpl(Apart)]
    static int LengthOfSpan(bool small, int n)
    {
        Span<long> chosen = small ? new long[2] : new long[n];
        chosen[^1] = 5;
        return chosen.Length + (int)chosen[chosen.Length - 1];
    }

    [MethodImpl(Apart)]
    static int FromArgumentToLocal(byte* start)
    {
        int local = 1;
        *(int*)(start + Hide((byte*)&local - start)) = 9;
        return local;
    }

    [MethodImpl(Apart)]
    static int FromLoadedToLocal(byte** holder)
    {
        byte* start = *holder;
        int local = 1, distance = (int)((byte*)&local - start);
        local = 2;
        *(int*)(start + distance) += 5;
        return local;
    }

    [MethodImpl(Apart)]
    static int BetweenStatics()
    {
        nint distance = Hide(Unsafe.ByteOffset(ref Unsafe.As<double, int>(ref other), ref second));
        second = 3;
        Unsafe.AddByteOffset(ref Unsafe.As<double, int>(ref other), distance) = 4;
        return second;
    }

    [MethodImpl(Apart)]
    static int FromNull()
    {
        int local = 1;
        *(int*)((byte*)null + Hide((long)&local)) = 6;
        return local;
    }

    [MethodImpl(Apart)]
    static int KnownOfBoth() => ReadsThreadStatic.Known + ReadsReference.Known;

    [MethodImpl(Apart)]
    static int SinesOfShortLoop()
    {
        var sines = new float[32];
        for (int i = 0; i < 32; i++)
            sines[i] = MathF.Sin(i * 0.17f);
        int differences = 0;
        for (int i = 0; i < Hide(32); i++)
            differences += sines[i] == MathF.Sin(Hide(i * 0.17f)) ? 0 : 1;
        return differences;
    }

    [MethodImpl(Apart)]
    static void Powers(float[] values, float[] results)
    {
        for (int i = 0; i < values.Length; i++)
            results[i] = MathF.Pow(values[i], -1) + MathF.Pow(2, values[i]) + MathF.Pow(values[i], 0.5f);
    }

    static int PowersInLoop()
    {
        float[] values = new float[20_000], results = new float[values.Length];
        for (int i = 0; i < values.Length; i++)
            values[i] = i / 7001f + 0.1f;
        Powers(values, results);
        int differences = 0;
        for (int i = 0; i < values.Length; i++)
        {
            float x = values[i];
            differences += results[i] == MathF.Pow(x, Hide(-1f)) + MathF.Pow(Hide(2f), x) + MathF.Pow(x, Hide(0.5f)) ? 0 : 1;
        }
        return differences;
    }

    [MethodImpl(Apart)]
    static long SumPacked(Packed[] items)
    {
        long total = 0;
        for (int i = 0; i < items.Length; i++)
            total += items[i].Value = i + items[i].Tag;
        return total;
    }

    static void Main()
    {
        Console.WriteLine($"{LengthsThroughLoop(23)} {LengthsOfGrids(true, 4)} {LengthsOfGrids(false, 4)}");
        Console.WriteLine($"{LengthOfSpan(true, 9)} {LengthOfSpan(false, 9)}");

        byte near = 0;
        byte* address = &near;
        Console.WriteLine($"{FromArgumentToLocal(address)} {FromLoadedToLocal(&address)} {BetweenStatics()} {FromNull()}");

        (Source.OfThread, Source.Numbers) = (1, [1]);
        Console.WriteLine(KnownOfBoth());
        (Source.OfThread, Source.Numbers) = (2, [1, 2]);
        Console.WriteLine($"{ReadsThreadStatic.Seen} {ReadsReference.Seen.Length}");

        Console.WriteLine($"{SinesOfShortLoop()} {PowersInLoop()}");
        Console.WriteLine(MathF.Atanh(0.07f) == MathF.Atanh(Hide(0.07f)) && MathF.Atan2(0.3f, 0.7f) == MathF.Atan2(Hide(0.3f), 0.7f));
        Console.WriteLine(SumPacked(new Packed[100]));
    }
}
