// 8-bit saturation on every pair of inputs, and atomics on neighbouring bytes from threads that contend for them.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Threading;
using Monocc;

static class Primitives
{
    static int wrong, hash;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Check(int exact, int low, int high, params ReadOnlySpan<int> results)
    {
        foreach (int result in results)
            wrong += result == (exact < low ? low : exact > high ? high : exact) ? 0 : 1;
    }

    static void CheckPair(byte a, byte b)
    {
        sbyte x = (sbyte)a, y = (sbyte)b;
        Check(a + b, 0, 255, Saturating.Add(a, b), Math.Min(a + b, 255), Math.Clamp(a + b, 0, 255),
            Vector128.AddSaturate(Vector128.Create(a), Vector128.Create(b))[3]);
        Check(a - b, 0, 255, Saturating.Subtract(a, b), Math.Max(a - b, 0), Math.Clamp(a - b, 0, 255),
            Vector128.SubtractSaturate(Vector128.Create(a), Vector128.Create(b))[3]);
        Check(x + y, -128, 127, Saturating.Add(x, y), Math.Clamp(x + y, -128, 127),
            Vector128.AddSaturate(Vector128.Create(x), Vector128.Create(y))[3]);
        Check(x - y, -128, 127, Saturating.Subtract(x, y), Math.Max(Math.Min(x - y, 127), -128),
            Vector128.SubtractSaturate(Vector128.Create(x), Vector128.Create(y))[3]);
        // These only look like saturation.
        foreach (int result in (ReadOnlySpan<int>)[Math.Min(a + b, 254), Math.Min(x + y, 127), Math.Clamp(a + y, 0, 255),
            Math.Min(a - b, 255), (int)Math.Min((uint)(a - b), 255), Math.Clamp(a + b, 1, 255), Math.Max(x - y, 0),
            Math.Clamp(x - 128, -128, 127), Math.Min(a + 256, 255), Math.Clamp(10 - a, 0, 255), Math.Clamp(x + 100, -128, 127)])
            hash = hash * 31 + result;
    }

    static void Main()
    {
        int pairs = 0;
        for (; pairs < 65536; pairs++)
            CheckPair((byte)pairs, (byte)(pairs >> 8));
        Console.WriteLine($"pairs {pairs} wrong {wrong}");

        // Every byte gets 4 * 250,120 additions, which is 32 modulo 256.
        var bytes = new byte[8];
        var threads = new Thread[4];
        using var start = new Barrier(threads.Length);
        for (int i = 0; i < threads.Length; i++)
        {
            threads[i] = new Thread(() =>
            {
                start.SignalAndWait();
                for (int round = 0; round < 250_120; round++)
                    for (int at = 0; at < bytes.Length; at++)
                        Atomic.FetchAdd(ref bytes[at], (byte)(at + 1), MemoryOrder.Relaxed);
            });
            threads[i].Start();
        }
        Array.ForEach(threads, thread => thread.Join());
        Console.WriteLine($"neighbours {string.Join(' ', bytes)}");
        Console.WriteLine($"lookalikes {hash}");

        try
        {
            Atomic.FetchOr(ref Unsafe.NullRef<long>(), 1);
        }
        catch (NullReferenceException)
        {
            Console.WriteLine("null throws");
        }
    }
}
