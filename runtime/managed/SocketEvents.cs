using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>
/// One thread waits for the sockets' events, and hands them to the pool. If every core already has a pool thread at work, waking
/// for each event only interrupts one of them. So then it lets them run first, and collects several events at a time.
/// </summary>
[Patches("Interop/Sys", isInCoreLib: false)]
static unsafe class SocketEvents
{
    /// <summary>A yield that takes this long has given a whole time slice away, most likely to another process.</summary>
    const long CostlyYieldNanoseconds = 1_000_000;
    /// <summary>There is then none for so many times as long.</summary>
    const long Restraint = 16;

    [ThreadStatic] static bool poolWasFull;
    [ThreadStatic] static long yieldsFrom;

    public static int WaitForSocketEvents(nint port, void* events, int* count)
    {
        if (poolWasFull)
            YieldToPool();
        int error = SystemNative_WaitForSocketEvents(port, events, count);
        int working = PortableThreadPool.ThreadPoolInstance._separated.counts.VolatileRead().NumProcessingWork;
        poolWasFull = working >= Environment.ProcessorCount;
        return error;
    }

    static void YieldToPool()
    {
        long before = Native.monocc_monotonic_nanoseconds();
        if (before < yieldsFrom)
            return;
        Native.sched_yield();
        long taken = Native.monocc_monotonic_nanoseconds() - before;
        if (taken > CostlyYieldNanoseconds)
            yieldsFrom = before + Restraint * taken;
    }

    [DllImport("libSystem.Native")]
    static extern int SystemNative_WaitForSocketEvents(nint port, void* events, int* count);
}
