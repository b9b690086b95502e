// Loops whose first test is made for many rounds at once. Each runs at lengths around that of a window, and over data in which
// few, half or most rounds pass, so that it goes to its fallback at the start, part of the way, or not at all.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

var random = new Random(5);
Func<int, bool>[] patterns =
[
    _ => false, _ => true, _ => random.Next(40) == 0, _ => random.Next(2) == 0, i => i % 2 == 0, i => i > 70 || random.Next(3) == 0,
];

Run("compact", items => Both(items.Length, kept => Loops.Compact(items, kept, items.Length)));
Run("compact in place", items => Loops.Compact(items, items, items.Length) + Sum(items));
Run("destination too short", items => Both(items.Length / 5, kept => Loops.Compact(items, kept, items.Length)));
Run("source too short", items => Both(items.Length, kept => Loops.Compact(items, kept, items.Length + 1)));
Run("gaps", items => Loops.Gaps(Array.ConvertAll(items, item => item <= 0), new byte[items.Length]));
Run("jumps ahead", items => Loops.Spread(items, items) + Sum(items));
Run("jumps elsewhere", items => Both(items.Length, other => Loops.Spread(items, other)));
Run("bytes ahead", items => Loops.SpreadBytes(items, MemoryMarshal.AsBytes(items.AsSpan())) + Sum(items));
Run("callee writes", items => Loops.WithCall(items) + Sum(items));
Run("list", items => Sum([.. Loops.Positions(items)]));
Run("leaves early", items => Loops.UpToTotal(items, 900));
Run("two arrays and the index", items => Loops.Differences(items, Array.ConvertAll(items, item => (short)(item % 7))));
Run("references", items => Loops.Shift(Array.ConvertAll(items, item => item > 0 ? new string('x', item) : null)));
Run("structs", items => Loops.Nearest(Array.ConvertAll(items, item => (item == 13 ? double.NaN : item, (double)random.Next(30)))));
Run("span", items => BitConverter.DoubleToInt64Bits(Loops.HashOfLarge(items.AsSpan(items.Length / 9))));

void Run(string name, Func<int[], long> loop)
{
    Console.Write($"{name}:");
    foreach (Func<int, bool> passes in patterns)
    {
        long hash = 0;
        foreach (int length in (int[])[0, 1, 15, 16, 17, 31, 32, 33, 34, 63, 64, 65, 66, 67, 127, 128, 129, 700])
        {
            var items = new int[length];
            for (int i = 0; i < length; i++)
                items[i] = passes(i) ? 1 + random.Next(70) : 0;
            hash = hash * 31 + loop(items);
        }
        Console.Write($" {hash:x}");
    }
    Console.WriteLine();
}

static long Both(int length, Func<int[], long> loop)
{
    var output = new int[length];
    try
    {
        return loop(output) + Sum(output);
    }
    catch (IndexOutOfRangeException)
    {
        return ~Sum(output);
    }
}

static long Sum(int[] items)
{
    long hash = 0;
    foreach (int item in items)
        hash = hash * 31 + item;
    return hash;
}

static class Loops
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Compact(int[] items, int[] kept, int length)
    {
        int count = 0;
        for (int i = 0; i < length; i++)
            if (items[i] > 0)
                kept[count++] = items[i] + i;
        return count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Gaps(bool[] absent, byte[] gaps)
    {
        int count = 0, previous = 0;
        long hash = 0;
        for (int i = 2; i < absent.Length; i++)
        {
            if (absent[i])
                continue;
            hash = hash * 7 + (gaps[count++] = (byte)(i - previous));
            previous = i;
        }
        return hash + previous;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Spread(int[] items, int[] marks)
    {
        int count = 0;
        for (int i = 0; i < items.Length; i++)
            if (items[i] > 0)
                marks[(i + items[i]) % marks.Length] = ++count % 3 * 17;
        return count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int SpreadBytes(int[] items, Span<byte> bytes)
    {
        int count = 0;
        for (int i = 0; i < items.Length; i++)
            if (items[i] > 0)
                bytes[(int)((uint)(4 * i + 2 * items[i] + count++ % 2) % bytes.Length)] = 3;
        return count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int WithCall(int[] items)
    {
        int count = 0;
        for (int i = 0; i < items.Length; i++)
            if (items[i] > 0 && ++count % 3 == 0)
                Mark(items, i + 1 + count % 5);
        return count;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Mark(int[] items, int at) => items[at % items.Length] = at;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static List<int> Positions(int[] items)
    {
        List<int> positions = [];
        for (int i = 0; i < items.Length; i++)
            if (items[i] != 0)
                positions.Add(i);
        return positions;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int UpToTotal(int[] items, int limit)
    {
        int i = 0;
        for (int total = 0; i < items.Length; i++)
            if (items[i] > 0 && (total += 1000 / items[i]) > limit)
                break;
        return i;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Differences(int[] left, short[] right)
    {
        long hash = 0;
        for (int i = 1, step = 100; i < left.Length; i++, step -= 3)
            if (left[i] - right[i - 1] > (step & 15))
                hash = hash * 31 + step / (left[i] + 1);
        return hash;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static long Shift(string[] names)
    {
        long hash = 0;
        for (int i = 0; i < names.Length; i++)
        {
            if (names[i] is not string name)
                continue;
            hash = hash * 31 + name.Length * i;
            if (name.Length < 20 && i + name.Length < names.Length)
                names[i + name.Length] = name;
        }
        return hash;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Nearest((double Radius, double Offset)[] circles)
    {
        int found = -1;
        double nearest = double.PositiveInfinity;
        for (int i = 0; i < circles.Length; i++)
        {
            double square = circles[i].Radius * circles[i].Radius - circles[i].Offset * circles[i].Offset;
            double distance = square < 0 ? double.PositiveInfinity : 100 - Math.Sqrt(square);
            if (distance < nearest)
                (nearest, found) = (distance, i);
        }
        return found;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static double HashOfLarge(ReadOnlySpan<int> items, double hash = 1)
    {
        foreach (int item in items)
            if (item > 3)
                hash = Math.Sqrt(hash * item);
        return hash;
    }
}
