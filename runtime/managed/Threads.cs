using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>The runtime's side of a Thread. Waits.Lock guards it.</summary>
sealed class ManagedThread(int id)
{
    internal readonly int Id = id;
    internal readonly Event Ended = new(isManual: true, isSet: false);
    internal bool IsStarted, IsBackground, IsInterrupted;
    internal object? AwaitedMonitor; // The object whose monitor it waits to enter. Only the thread itself sets it.
    internal BlockedWait? Wait;

    internal List<OwnedMutex> Mutexes => field ??= [];
    internal bool HoldsProcessOpen => IsStarted && !IsBackground && !Ended.IsSet;

    internal bool TakeInterruption() => Volatile.Read(ref IsInterrupted) && Interlocked.Exchange(ref IsInterrupted, false);
}

static class Threads
{
    const int MainId = 1;

    [ThreadStatic] static int currentId;
    [ThreadStatic] static ManagedThread? current;
    static int lastId;
    static int foregroundCount; // Without the main thread. It is a futex too.

    internal static int NewId() => Interlocked.Increment(ref lastId);
    internal static int CurrentId => currentId != 0 ? currentId : currentId = NewId();
    internal static ManagedThread Current =>
        current ??= new ManagedThread(CurrentId) { IsStarted = true, IsBackground = CurrentId != MainId };

    internal static ManagedThread From(nint handle) => Unsafe.As<ManagedThread>(Native.monocc_handle_get(handle)!);

    internal static void StartMainThread() => currentId = lastId = MainId;

    internal static void Bind(Thread thread, ManagedThread state)
    {
        thread._DONT_USE_InternalThread = Native.monocc_handle_new(state, GCHandleType.Normal);
        thread._managedThreadId = state.Id;
        thread._priority = (int)ThreadPriority.Normal;
    }

    /// <summary>Changes a thread's state and keeps the count of foreground threads. The caller holds Waits.Lock.</summary>
    internal static void Update(ManagedThread state, bool isStarted, bool isBackground, bool hasEnded)
    {
        bool before = state.HoldsProcessOpen;
        (state.IsStarted, state.IsBackground, state.Ended.IsSet) = (isStarted, isBackground, hasEnded);
        if (state.Id == MainId || before == state.HoldsProcessOpen)
            return;
        foregroundCount += before ? -1 : 1;
        if (foregroundCount == 0)
            Native.monocc_futex_wake(ref foregroundCount, 1);
    }

    internal static void WaitForForegroundThreads()
    {
        using var held = new Waits.Scope();
        while (foregroundCount > 0)
            Waits.Lock.Await(ref foregroundCount, new Deadline(Timeout.Infinite));
    }

    /// <summary>Set by the first start, so that a program which starts no thread does not contain the code.</summary>
    internal static unsafe delegate*<Thread, void> Body;

    static unsafe void Run(Thread thread) => Body(thread);

    internal static void RunToEnd(Thread thread)
    {
        ManagedThread state = current = From(thread._DONT_USE_InternalThread);
        currentId = state.Id;
        Thread.t_currentThread = thread;
        thread.StartCallback();
        Native.monocc_thread_will_end();

        using var held = new Waits.Scope();
        thread._isDead = true;
        foreach (OwnedMutex mutex in state.Mutexes)
            mutex.Abandon();
        Update(state, isStarted: true, state.IsBackground, hasEnded: true);
        state.Ended.ServeWaiters();
    }
}

[Patches("System.Threading.Thread")]
static unsafe class ThreadPatches
{
    const int SpinsPerIteration = 8;

    static ManagedThread StateOf(ThreadHandle handle) => Threads.From(handle._ptr);

    public static void Initialize(Thread self) => Threads.Bind(self, new ManagedThread(Threads.NewId()));
    public static int get_OptimalMaxSpinWaitsPerSpinIteration() => SpinsPerIteration;
    public static void SpinWait(int iterations) => Native.monocc_thread_spin(iterations);
    public static ulong GetCurrentOSThreadId() => (ulong)Native.gettid();
    public static Interop.BOOL GetIsBackground(ThreadHandle handle) =>
        StateOf(handle).IsBackground ? Interop.BOOL.TRUE : Interop.BOOL.FALSE;
    public static Interop.BOOL YieldInternal() => Native.sched_yield() == 0 ? Interop.BOOL.TRUE : Interop.BOOL.FALSE;
    public static void ThreadNameChanged(Thread self, string? name) { }

    public static Thread InitializeCurrentThread()
    {
        var thread = Unsafe.As<Thread>(Objects.Allocate(Compiler.ConstructedRecordOf<Thread>()));
        Threads.Bind(thread, Threads.Current);
        return Thread.t_currentThread = thread;
    }

    public static void InternalFinalize(Thread self)
    {
        nint handle = Interlocked.Exchange(ref self._DONT_USE_InternalThread, 0);
        if (handle != 0)
            Native.monocc_handle_free(handle);
    }

    public static void StartCore(Thread self)
    {
        ManagedThread state = StateOf(self.GetNativeHandle());
        using var held = new Waits.Scope();
        if (state.IsStarted)
            throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        Threads.Body = &Threads.RunToEnd;
        Threads.Update(state, isStarted: true, state.IsBackground, hasEnded: false);
        if (Native.monocc_thread_start(self, self._startHelper?._maxStackSize ?? 0) != 0)
            return;
        Threads.Update(state, isStarted: false, state.IsBackground, hasEnded: false);
        throw new OutOfMemoryException();
    }

    public static void SleepInternal(int timeout)
    {
        Waits.Wait([], timeout);
        if (timeout == 0)
            Native.sched_yield();
    }

    public static bool Join(ObjectHandleOnStack thread, int timeout)
    {
        ManagedThread state = StateOf(Unsafe.As<Thread>(thread.Slot()!).GetNativeHandle());
        if (!state.IsStarted)
            throw new ThreadStateException("Thread has not been started.");
        return Waits.Wait([state.Ended], timeout) != Waits.TimedOut;
    }

    public static void Interrupt(ThreadHandle handle)
    {
        ManagedThread state = StateOf(handle);
        using (new Waits.Scope())
        {
            if (state.Wait is { IsInterruptible: true } wait)
                wait.End(Waits.Interrupted);
            else
                state.IsInterrupted = true;
        }
        if (Volatile.Read(ref state.AwaitedMonitor) is { } target)
            Monitors.WakeBlocked(target);
    }

    public static void SetIsBackground(ThreadHandle handle, Interop.BOOL value)
    {
        ManagedThread state = StateOf(handle);
        using var held = new Waits.Scope();
        Threads.Update(state, state.IsStarted, value != Interop.BOOL.FALSE, state.Ended.IsSet);
    }

    /// <summary>Linux gives ordinary threads no priorities, so the value is only kept.</summary>
    public static void SetPriority(ObjectHandleOnStack handle, int priority)
    {
        var thread = Unsafe.As<Thread>(handle.Slot()!);
        if (priority is < (int)ThreadPriority.Lowest or > (int)ThreadPriority.Highest)
            throw new ArgumentOutOfRangeException(nameof(priority), SR.Argument_InvalidFlag);
        if (thread._isDead)
            throw new ThreadStateException(SR.ThreadState_Dead_Priority);
        thread._priority = priority;
    }

    public static int GetThreadState(ThreadHandle handle)
    {
        ManagedThread state = StateOf(handle);
        return (int)(state.Ended.IsSet
            ? ThreadState.Stopped
            : (state.IsStarted ? 0 : ThreadState.Unstarted) | (state.IsBackground ? ThreadState.Background : 0) |
              (state.Wait != null || state.AwaitedMonitor != null ? ThreadState.WaitSleepJoin : 0));
    }
}

[Patches("System.Threading.Interlocked")]
static class InterlockedPatches
{
    public static void _MemoryBarrierProcessWide() => Native.monocc_thread_fence_all();
}
