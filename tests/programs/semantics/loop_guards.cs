// Each shape of loop whose checks are moved in front of it, with arguments on both sides of what the guard accepts.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    [MethodImpl(NoInlining)]
    static void Inclusive(int[] a, int from, int to) { for (int i = from; i <= to; i++) a[i - from] += i; }

    [MethodImpl(NoInlining)]
    static void Stepping(int[] a, int from, int to, int step) { for (int i = from; i < to; i += step) a[i] += 1; }

    [MethodImpl(NoInlining)]
    static void SteppingInclusive(int[] a, int from, int to, int step) { for (int i = from, j = 0; i <= to; i += step) a[j++] = i; }

    [MethodImpl(NoInlining)]
    static void Window(int[] a, int[] source, int from, int count)
    {
        for (int i = 0; i < count; i++)
        {
            int sum = 0;
            for (int k = -1; k <= 1; k++) sum += source[from + i + k];
            a[i] = sum;
        }
    }

    [MethodImpl(NoInlining)]
    static void LookUp(int[] a, byte[] keys, int[] table) { for (int i = 0; i < keys.Length; i++) a[i] = table[keys[i]]; }

    [MethodImpl(NoInlining)]
    static void Sometimes(int[] a, int[] source, int above) { for (int i = 0; i < source.Length; i++) if (source[i] > above) a[i] = source[i]; }

    [MethodImpl(NoInlining)]
    static void Grid(int[] a, int[,] grid, int[,] other)
    {
        for (int y = grid.GetLowerBound(0); y <= grid.GetUpperBound(0); y++)
            for (int x = grid.GetLowerBound(1); x <= grid.GetUpperBound(1); x++)
                grid[y, x] += other[y, x] + x - y;
        a[a.GetLowerBound(0)] = grid.GetLength(0);
        a[a.GetUpperBound(0)] = grid.GetLength(1) + a.GetLength(0);
    }

    static int[] Numbers(int count) => Enumerable.Range(1, count).ToArray();
    static int[,] GridAt(int rows, int columns, int top, int left) => (int[,])Array.CreateInstance(typeof(int), [rows, columns], [top, left]);

    static void Try(Action<int[]> body)
    {
        var a = new int[100];
        string outcome = "";
        try { body(a); }
        catch (Exception e) { outcome = e.GetType().Name[..4]; }
        Console.Write($"{outcome}:{a.Aggregate(0L, (hash, x) => (hash * 31 + x) % 99991)} ");
    }

    static void Main()
    {
        const int Max = int.MaxValue;
        foreach (int from in new[] { -1, 0, 3, 99, Max - 50, int.MinValue })
        {
            foreach (int to in new[] { -1, 98, 99, 100, 101, Max - 1, Max })
            {
                Try(a => Inclusive(a, from, to));
                foreach (int step in new[] { -2, 1, 7, 33, Max / 40, Max })
                {
                    Try(a => Stepping(a, from, to, step));
                    Try(a => SteppingInclusive(a, from, to, step));
                }
                Try(a => SteppingInclusive(a, from, to, 0));
                Console.WriteLine();
            }
        }
        foreach (int length in new[] { 0, 1, 2, 3, 81, 82, 83 })
            foreach (int from in new[] { 0, 1, 2, Max })
                Try(a => Window(a, Numbers(length), from, 80));
        Console.WriteLine();
        foreach (int length in new[] { 0, 200, 255, 256 })
            Try(a => LookUp(a, [.. Numbers(100).Select(x => (byte)(155 + x))], Numbers(length)));
        foreach (int above in new[] { 50, 120 })
        {
            Try(a => Sometimes(a, Numbers(120), above));
            Try(a => Sometimes(null, Numbers(120), above));
        }
        Console.WriteLine();
        foreach (int[,] other in new[] { GridAt(3, 40, -1, 5), GridAt(3, 39, -1, 5), GridAt(4, 50, -1, 6), new int[9, 50], null })
        {
            int[,] grid = GridAt(3, 40, -1, 5);
            Try(a => Grid(a, grid, other));
            Console.WriteLine(grid.Cast<int>().Sum());
        }
        Try(a => Grid(a, GridAt(1, 40, 0, Max - 39), GridAt(1, 40, 0, Max - 39)));
        Try(a => Grid(a, null, null));
        Try(a => a[0] = new int[2, 2].GetLength(2));
        Try(a => a[0] = a.GetUpperBound(1));
        Console.WriteLine();
    }
}
