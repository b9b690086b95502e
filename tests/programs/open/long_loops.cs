// Quick code goes on in optimised code from the middle of a loop. In an open executable at -O0, these all do.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

struct Totals
{
    public long Sum, Count, Odd, Last, More;
}

static unsafe class Program
{
    const int Turns = 300_000;

    static Totals Nested(int rows, byte small, double scale)
    {
        Totals totals = default;
        for (int row = 0; row < rows; row++, small++)
            for (int column = 0; column < 1000; column++)
                (totals.Sum, totals.Odd, totals.Last) = (totals.Sum + (long)(column * scale), totals.Odd + (column & 1), small);
        return totals;
    }

    static long Aliased()
    {
        long plain = 0, viaRef = 0, viaPointer = 0, viaSpan = 0;
        ref long reference = ref viaRef;
        long* pointer = &viaPointer;
        var span = new Span<long>(ref viaSpan);
        Span<int> stack = stackalloc int[4];
        for (int i = 0; i < Turns; i++)
        {
            (reference, *pointer, span[0]) = (reference + 1, *pointer + 2, span[0] + 3);
            plain += viaRef + viaPointer + viaSpan + ++stack[i & 3];
        }
        return plain;
    }

    static string Guarded()
    {
        int caught = 0, cleaned = 0, filtered = 0;
        var kept = new List<object>();
        try
        {
            foreach (int i in new List<int>(new int[Turns]))
            {
                try
                {
                    kept.Add(i);
                    if (kept.Count % 70_000 == 0)
                        throw new InvalidOperationException();
                }
                catch (Exception) when (++filtered > 0)
                {
                    caught++;
                    GC.Collect();
                }
                finally
                {
                    cleaned++;
                }
            }
        }
        finally
        {
            cleaned = -cleaned;
        }
        return $"{caught} {cleaned} {filtered} {kept.Count} {kept[5]}";
    }

    static void InFinally()
    {
        try
        {
            throw new FormatException("goes on");
        }
        finally
        {
            for (int i = 0; i < Turns; i++)
                GC.KeepAlive(null);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.Synchronized)]
    static void Overrun(int[] items)
    {
        for (int i = 0; ; i++)
            items[i] = i;
    }

    static void Main()
    {
        Totals totals = Nested(500, 7, 1.5);
        Console.WriteLine($"{totals.Sum} {totals.Odd} {totals.Last} {Aliased()} {Guarded()}");
        foreach (Action fail in new Action[] { InFinally, () => Overrun(new int[Turns]) })
        {
            try
            {
                fail();
            }
            catch (Exception failure)
            {
                Console.WriteLine($"{failure.Message} {failure.StackTrace.Split("Program.Overrun").Length - 1} {fail.Method.IsStatic}");
            }
        }
        Console.WriteLine(System.Threading.Monitor.IsEntered(typeof(Program)));
    }
}
