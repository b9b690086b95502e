// Loops in which the optimiser would keep only an address outside an array, while they allocate enough to collect.
using System;
using System.Runtime.CompilerServices;

static class Program
{
    const int Length = 1000, Rounds = 3_000_000;
    static object sink;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long[] Numbers()
    {
        var numbers = new long[Length];
        for (int i = 0; i < Length; i++) numbers[i] = i;
        return numbers;
    }

    // Memory that was freed too soon is cleared for one of these.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Churn(int i) { if (i % 64 == 0) sink = new long[Length]; }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Ring()
    {
        var ring = new long[Length];
        for (int i = 0; i < ring.Length; i++) ring[i] = i;
        long sum = 0;
        for (int i = 0; i < Rounds; i++) { sum += ring[i % ring.Length]; Churn(i); }
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Shifted(long first)
    {
        long[] numbers = Numbers();
        long sum = 0, next = first;
        for (int i = 0; i < Rounds; i++) { sum += numbers[next - first]; next = first + (next * 7 + i) % Length; Churn(i); }
        return sum;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Crossed(int count)
    {
        long[] up = Numbers(), down = Numbers();
        long sum = 0;
        for (int i = 0; i < count; i++) { sum += up[i] * down[count - 1 - i]; sink = new long[20 * Length]; Churn(0); }
        return sum;
    }

    static void Main()
    {
        Console.WriteLine(Ring());
        Console.WriteLine(Shifted(1 << 20));
        Console.WriteLine(Crossed(Length));
    }
}
