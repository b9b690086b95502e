// Objects have no header, so monitors live in a table by address, and only while they are held or waited for.
//
// A bucket is thin while at most one of its objects is held, and none is waited for. Entering and leaving then take one
// atomic instruction each. Anything else inflates the bucket: its lock then guards a list of states, until all are unused.
using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Monocc.Runtime;

static class Monitors
{
    const int BucketCount = 512, SpinCount = 30;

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
        const nint Free = 0, Inflated = 1;

        /// <summary>Free, Inflated, or the address of the object that is thinly held. In a static, that keeps it alive.</summary>
        nint holder;
        /// <summary>The thread that has it thinly; 0 just after that has entered, and while it leaves or enters again.</summary>
        int owner;
        /// <summary>How often that thread has entered again.</summary>
        int reentries;
        internal RawLock Lock;
        internal State? States;

        internal readonly bool HasReentries => reentries != 0;

        static nint AddressOf(object target) => Unsafe.As<object, nint>(ref target);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryEnterThin(object target, int self)
        {
            if (Interlocked.CompareExchange(ref holder, AddressOf(target), Free) != Free)
                return false;
            Volatile.Write(ref owner, self);
            return true;
        }

        /// <summary>If the thread holds the object thinly, counts one more entry or one fewer.</summary>
        internal bool TryRecount(object target, int self, int change)
        {
            if (Volatile.Read(ref holder) != AddressOf(target) || Volatile.Read(ref owner) != self)
                return false;
            // A full fence: either this sees the bucket inflated, or the thread that inflates it waits for the count.
            Interlocked.Exchange(ref owner, 0);
            bool isThin = Volatile.Read(ref holder) != Inflated;
            if (isThin)
                reentries += change;
            Volatile.Write(ref owner, self);
            return isThin;
        }

        /// <summary>Most locks are held briefly.</summary>
        internal bool SpinToEnterThin(object target, int self)
        {
            for (int i = 1; i <= SpinCount && Volatile.Read(ref owner) != self && Volatile.Read(ref holder) != Inflated; i++)
            {
                Native.monocc_thread_spin(i);
                if (Volatile.Read(ref holder) == Free && TryEnterThin(target, self))
                    return true;
            }
            return false;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool TryExitThin(object target, int self)
        {
            if (Volatile.Read(ref holder) != AddressOf(target) || Volatile.Read(ref owner) != self || reentries != 0)
                return false;
            Volatile.Write(ref owner, 0);
            if (Interlocked.CompareExchange(ref holder, Free, AddressOf(target)) != Inflated)
                return true;
            Volatile.Write(ref owner, self); // Another thread is inflating the bucket, and waits to learn this.
            return false;
        }

        /// <summary>Takes the lock. The states then say everything.</summary>
        internal void Open()
        {
            // This may throw, so it comes first.
            if (Volatile.Read(ref States) == null)
                Interlocked.CompareExchange(ref States, new State(), null);
            Lock.Enter();
            if (Volatile.Read(ref holder) != Inflated && Interlocked.Exchange(ref holder, Inflated) is var held and not Free)
                (States!.Target, States.Owner, States.Depth) = (Unsafe.As<nint, object>(ref held), AwaitOwner(), 1 + reentries);
        }

        int AwaitOwner()
        {
            int found;
            while ((found = Volatile.Read(ref owner)) == 0)
                Native.sched_yield();
            return found;
        }

        internal void Close()
        {
            State? used = States;
            while (used != null && used.Target == null)
                used = used.Next;
            if (used == null)
            {
                owner = reentries = 0;
                Volatile.Write(ref holder, Free);
            }
            Lock.Exit();
        }

        internal readonly State? Find(object? target)
        {
            State? state = States;
            while (state != null && state.Target != target)
                state = state.Next;
            return state;
        }

        /// <summary>Opens the bucket, but not if it throws: a filter may use monitors before the stack unwinds.</summary>
        internal State OpenOwned(object target)
        {
            Open();
            if (Find(target) is { } state && state.Owner == Threads.CurrentId)
                return state;
            Close();
            throw new SynchronizationLockException();
        }
    }

    readonly ref struct Opened
    {
        readonly ref Bucket bucket;

        internal Opened(ref Bucket closed)
        {
            bucket = ref closed;
            bucket.Open();
        }

        internal void Dispose() => bucket.Close();
    }

    [InlineArray(BucketCount)]
    struct Table
    {
        Bucket first;
    }

    static Table table;
    internal static long Contentions;

    static ref Bucket BucketOf(object target) => ref table[Objects.IdentityHash(target) & (BucketCount - 1)];

    internal static bool Enter(object target, int timeout) =>
        BucketOf(target).TryEnterThin(target, Threads.CurrentId) || EnterSlowly(target, timeout);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool EnterSlowly(object target, int timeout) => TryEnter(target, timeout) switch
    {
        Outcome.Interrupted => throw new ThreadInterruptedException(),
        var outcome => outcome == Outcome.Free,
    };

    static Outcome TryEnter(object target, int timeout)
    {
        int self = Threads.CurrentId;
        ref Bucket bucket = ref BucketOf(target);
        if (bucket.TryRecount(target, self, 1) || (timeout != 0 && bucket.SpinToEnterThin(target, self)))
            return Outcome.Free;
        using var held = new Opened(ref bucket);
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
        using var held = new Opened(ref bucket);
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
        if (!BucketOf(target).TryExitThin(target, Threads.CurrentId))
            ExitSlowly(target);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void ExitSlowly(object target)
    {
        ref Bucket bucket = ref BucketOf(target);
        if (bucket.HasReentries && bucket.TryRecount(target, Threads.CurrentId, -1))
            return;
        State state = bucket.OpenOwned(target);
        if (--state.Depth == 0)
            Release(state);
        bucket.Close();
    }

    internal static bool IsEntered(object target)
    {
        ref Bucket bucket = ref BucketOf(target);
        using var held = new Opened(ref bucket);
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
        State state = bucket.OpenOwned(target);
        int depth = state.Depth;
        LinkTo(state, null) = sleeper;
        state.Sleeping++;
        Release(state);
        bucket.Close();
        bool wasPulsed;
        try
        {
            Waits.Wait([sleeper], timeout);
        }
        finally
        {
            bucket.Open();
            ref Sleeper? link = ref LinkTo(state, sleeper);
            wasPulsed = link == null;
            link = link?.Next;
            AwaitRelease(ref bucket, state, Timeout.Infinite, isInterruptible: false);
            state.Sleeping--;
            state.Owner = Threads.CurrentId;
            state.Depth = depth;
            bucket.Close();
        }
        return wasPulsed;
    }

    internal static void Pulse(object target, bool all)
    {
        ref Bucket bucket = ref BucketOf(target);
        State state = bucket.OpenOwned(target);
        while (state.Sleepers is { } sleeper)
        {
            state.Sleepers = sleeper.Next;
            Waits.Signal(sleeper);
            if (!all)
                break;
        }
        bucket.Close();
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
