// What a program can ask of the collector: regions without collections, latency modes, generations and counters.
using System;
using System.Runtime;
using System.Runtime.InteropServices;
using System.Threading;

static class Program
{
    static object kept;

    static void Try(string label, Action action)
    {
        try { action(); Console.WriteLine($"{label}: {GCSettings.LatencyMode}"); }
        catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}, {e.Message}"); }
    }

    static void Allocate(int megabytes) { for (int i = 0; i < megabytes << 10; i++) kept = new byte[1000]; }

    static long BytesOf(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Main()
    {
        object young = kept = new int[10], large = new byte[100_000];
        Console.WriteLine($"young {GC.GetGeneration(young)}, large {GC.GetGeneration(large)}");
        GC.Collect();
        GC.Collect();
        Console.WriteLine($"survivor {GC.GetGeneration(young)}, new {GC.GetGeneration(kept = new int[10])}, paused {GC.GetTotalPauseDuration() > TimeSpan.Zero}");

        Try("at first", () => { });
        Try("set", () => GCSettings.LatencyMode = GCLatencyMode.SustainedLowLatency);
        Try("end outside", GC.EndNoGCRegion);
        Try("start", () => Console.WriteLine(GC.TryStartNoGCRegion(100 << 20)));
        int collections = GC.CollectionCount(0);
        Allocate(80);
        Console.WriteLine($"collections inside {GC.CollectionCount(0) - collections}");
        Try("set inside", () => GCSettings.LatencyMode = GCLatencyMode.Batch);
        Try("end", GC.EndNoGCRegion);

        GC.TryStartNoGCRegion(1 << 20);
        Try("start inside", () => GC.TryStartNoGCRegion(1000));
        Try("end after that", GC.EndNoGCRegion);

        GC.TryStartNoGCRegion(1 << 20);
        Try("collect inside", GC.Collect);
        Try("end after that", GC.EndNoGCRegion);
        GC.TryStartNoGCRegion(1 << 20);
        Try("exceed", () => Allocate(40));
        Try("end after that", GC.EndNoGCRegion);
        Try("too large", () => Console.WriteLine(GC.TryStartNoGCRegion(long.MaxValue)));

        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        Console.WriteLine(GCSettings.LargeObjectHeapCompactionMode);
        GC.Collect();
        Console.WriteLine(GCSettings.LargeObjectHeapCompactionMode);

        int survivors = 0;
        for (int i = 0; i < 100; i++)
        {
            GCHandle weak = GCHandle.Alloc(null, GCHandleType.Weak);
            var maker = new Thread(() => weak.Target = new byte[5000]);
            maker.Start();
            maker.Join();
            GC.Collect();
            survivors += weak.Target != null ? 1 : 0;
        }
        // A stale word may keep one by chance. A stack that is scanned after Join keeps dozens.
        Console.WriteLine($"objects outlive their threads: {survivors > 10}");

        var other = new Thread(() => Allocate(2));
        Action nothing = () => { }, one = () => kept = new object();
        Console.WriteLine($"nothing {BytesOf(nothing)}, one object {BytesOf(one) is >= 16 and <= 24}");
        Console.WriteLine($"small {BytesOf(() => { for (int i = 0; i < 1000; i++) kept = new int[18]; }) / 1000}");
        Console.WriteLine($"large {BytesOf(() => Allocate(3)) / 100_000}, another thread's {BytesOf(() => { other.Start(); other.Join(); }) / 100_000}");
    }
}
