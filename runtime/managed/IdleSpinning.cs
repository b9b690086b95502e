using System;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>
/// A pool thread that has no work spins and yields for a while before it sleeps. That pays while cores are free. When they are
/// not, it keeps its core from a thread that has work, so here it spins only briefly.
/// </summary>
[Patches("System.Threading.LowLevelSpinWaiter")]
static class IdleSpinning
{
    /// <summary>A yield that takes this long has run another thread.</summary>
    const long ContestedYieldNanoseconds = 20_000;
    /// <summary>How long the cores are then taken to be busy.</summary>
    const long BusyNanoseconds = 10_000_000;

    static long busyUntil;
    [ThreadStatic] static bool givesUp;

    /// <summary>One of a fixed number of turns, between which the caller looks for work.</summary>
    public static void Wait(int turn, int firstYield, bool isSingleProcessor)
    {
        if (turn == firstYield)
            givesUp = Native.monocc_monotonic_nanoseconds() < Volatile.Read(ref busyUntil);
        if (turn >= firstYield && givesUp)
            return;

        if (isSingleProcessor || (turn >= firstYield && int.IsEvenInteger(turn - firstYield)))
            Yield();
        else
            Thread.SpinWait(Math.Min(turn + 1, Thread.OptimalMaxSpinWaitsPerSpinIteration));
    }

    static void Yield()
    {
        long before = Native.monocc_monotonic_nanoseconds();
        Native.sched_yield();
        long after = Native.monocc_monotonic_nanoseconds();
        givesUp = after - before > ContestedYieldNanoseconds;
        if (givesUp)
            Volatile.Write(ref busyUntil, after + BusyNanoseconds);
    }
}
