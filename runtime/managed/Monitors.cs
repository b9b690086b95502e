// Objects have no header, so monitors live in a table by address, and only while they are held or waited for.
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Monocc.Runtime;

static class Monitors
{
    const int BucketCount = 256;

    enum Outcome { Free, TimedOut, Interrupted }

    sealed class State
    {
        internal object? Target; // Null when the state is free for another object.
        internal State? Next;
        internal int Owner, Depth;
        internal int Blocked, Sleeping; // Threads that wait to enter, and threads in Wait.
        internal int Releases;          // The futex that blocked threads wait on.
        internal Sleeper? Sleepers;     // Those that have had no pulse, oldest first.
    }

    sealed class Sleeper() : Event(isManual: true, isSet: false)
    {
        internal Sleeper? Next;
    }

    struct Bucket
    {
        internal RawLock Lock;
        internal State? States;

        internal readonly State? Find(object? target)
        {
            State? state = States;
            while (state != null && state.Target != target)
                state = state.Next;
            return state;
        }

        /// <summary>Takes the lock, but not if it throws: a filter may use monitors before the stack unwinds.</summary>
        internal State LockOwned(object target)
        {
            Lock.Enter();
            if (Find(target) is { } state && state.Owner == Threads.CurrentId)
                return state;
            Lock.Exit();
            throw new SynchronizationLockException();
        }
    }

    [InlineArray(BucketCount)]
    struct Table
    {
        Bucket first;
    }

    static Table table;
    internal static long Contentions;

    static ref Bucket BucketOf(object target) => ref table[Objects.IdentityHash(target) & (BucketCount - 1)];

    internal static bool Enter(object target, int timeout) => TryEnter(target, timeout) switch
    {
        Outcome.Interrupted => throw new ThreadInterruptedException(),
        var outcome => outcome == Outcome.Free,
    };

    static Outcome TryEnter(object target, int timeout)
    {
        int self = Threads.CurrentId;
        ref Bucket bucket = ref BucketOf(target);
        using var held = new RawLock.Scope(ref bucket.Lock);
        State state = bucket.Find(target) ?? bucket.Find(null) ?? (bucket.States = new State { Next = bucket.States });
        state.Target = target;
        if (state.Owner != self && state.Owner != 0)
        {
            if (timeout == 0)
                return Outcome.TimedOut;
            Interlocked.Increment(ref Contentions);
            if (AwaitRelease(ref bucket, state, timeout, isInterruptible: true) is var failure and not Outcome.Free)
                return failure;
        }
        state.Owner = self;
        state.Depth++;
        return Outcome.Free;
    }

    static Outcome AwaitRelease(ref Bucket bucket, State state, int timeout, bool isInterruptible)
    {
        ManagedThread self = Threads.Current;
        var deadline = new Deadline(timeout);
        bool isInterrupted = false;
        // A full fence: either Interrupt sees this, or this thread sees the interruption.
        Interlocked.Exchange(ref self.AwaitedMonitor, state.Target);
        state.Blocked++;
        while (state.Owner != 0 && !deadline.HasPassed && !(isInterrupted = isInterruptible && self.TakeInterruption()))
            bucket.Lock.Await(ref state.Releases, deadline);
        state.Blocked--;
        self.AwaitedMonitor = null;
        return state.Owner == 0 ? Outcome.Free : isInterrupted ? Outcome.Interrupted : Outcome.TimedOut;
    }

    /// <summary>Makes the threads that wait to enter look for an interruption.</summary>
    internal static void WakeBlocked(object target)
    {
        ref Bucket bucket = ref BucketOf(target);
        using var held = new RawLock.Scope(ref bucket.Lock);
        if (bucket.Find(target) is not { } state)
            return;
        state.Releases++;
        Native.monocc_futex_wake(ref state.Releases, int.MaxValue);
    }

    static void Release(State state)
    {
        state.Owner = state.Depth = 0;
        if (state.Blocked > 0)
        {
            state.Releases++;
            Native.monocc_futex_wake(ref state.Releases, 1);
        }
        else if (state.Sleeping == 0)
        {
            state.Target = null;
        }
    }

    internal static void Exit(object target)
    {
        ref Bucket bucket = ref BucketOf(target);
        State state = bucket.LockOwned(target);
        if (--state.Depth == 0)
            Release(state);
        bucket.Lock.Exit();
    }

    internal static bool IsEntered(object target)
    {
        ref Bucket bucket = ref BucketOf(target);
        using var held = new RawLock.Scope(ref bucket.Lock);
        return bucket.Find(target)?.Owner == Threads.CurrentId;
    }

    static ref Sleeper? LinkTo(State state, Sleeper? sleeper)
    {
        ref Sleeper? link = ref state.Sleepers;
        while (link != null && link != sleeper)
            link = ref link.Next;
        return ref link;
    }

    internal static bool Wait(object target, int timeout)
    {
        var sleeper = new Sleeper();
        ref Bucket bucket = ref BucketOf(target);
        State state = bucket.LockOwned(target);
        int depth = state.Depth;
        LinkTo(state, null) = sleeper;
        state.Sleeping++;
        Release(state);
        bucket.Lock.Exit();
        bool wasPulsed;
        try
        {
            Waits.Wait([sleeper], all: false, timeout);
        }
        finally
        {
            bucket.Lock.Enter();
            ref Sleeper? link = ref LinkTo(state, sleeper);
            wasPulsed = link == null;
            link = link?.Next;
            AwaitRelease(ref bucket, state, Timeout.Infinite, isInterruptible: false);
            state.Sleeping--;
            state.Owner = Threads.CurrentId;
            state.Depth = depth;
            bucket.Lock.Exit();
        }
        return wasPulsed;
    }

    internal static void Pulse(object target, bool all)
    {
        ref Bucket bucket = ref BucketOf(target);
        State state = bucket.LockOwned(target);
        while (state.Sleepers is { } sleeper)
        {
            state.Sleepers = sleeper.Next;
            Waits.Signal(sleeper);
            if (!all)
                break;
        }
        bucket.Lock.Exit();
    }
}

[Patches("System.Threading.Monitor")]
static class MonitorPatches
{
    public static bool TryEnter_FastPath(object target) => Monitors.Enter(target, Timeout.Infinite);
    public static long GetLockContentionCount() => Interlocked.Read(ref Monitors.Contentions);
    public static bool IsEnteredNative(object target) => Monitors.IsEntered(target);
    public static bool Wait(ObjectHandleOnStack target, int timeout) => Monitors.Wait(target.Slot()!, timeout);
    public static void Pulse(ObjectHandleOnStack target) => Monitors.Pulse(target.Slot()!, all: false);
    public static void PulseAll(ObjectHandleOnStack target) => Monitors.Pulse(target.Slot()!, all: true);
    public static int TryEnter_Slowpath(ObjectHandleOnStack target, int timeout) => Monitors.Enter(target.Slot()!, timeout) ? 1 : 0;
    public static Monitor.EnterHelperResult TryEnter_FastPath_WithTimeout(object target, int timeout) =>
        Monitor.EnterHelperResult.UseSlowPath;

    public static Monitor.LeaveHelperAction Exit_FastPath(object target)
    {
        Monitors.Exit(target);
        return Monitor.LeaveHelperAction.None;
    }
}
