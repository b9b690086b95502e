// Waiting for events, semaphores and mutexes. One lock guards them all, which is what makes waiting for several at once
// simple. The thread that signals takes the objects on behalf of those that wait. So a Reset straight after a Set cannot take
// the signal back, and a thread is woken only when it has what it waited for.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

[Flags]
enum WaitOptions
{
    None = 0,
    ForAll = 1,
    Uninterruptible = 2,
    /// <summary>The thread pool wakes the worker that slept last, so that the others can time out.</summary>
    GoesFirst = 4,
}

sealed class BlockedWait(ManagedThread thread, Waitable[] objects, WaitOptions options)
{
    internal const int Pending = -2;

    internal readonly ManagedThread Thread = thread;
    internal int Outcome = Pending; // The futex that the thread blocks on.
    internal BlockedWait? NextToWake;

    internal bool IsInterruptible => (options & WaitOptions.Uninterruptible) == 0;

    internal void Begin()
    {
        foreach (Waitable item in objects)
            item.Enqueue(this, (options & WaitOptions.GoesFirst) != 0);
        Thread.Wait = this;
    }

    internal void EndIfSatisfied()
    {
        if (Outcome == Pending && Waits.TryTake(objects, Thread, options) is var outcome and not Waits.TimedOut)
            End(outcome);
    }

    internal void End(int outcome)
    {
        foreach (Waitable item in objects)
            item.Remove(this);
        Thread.Wait = null;
        Volatile.Write(ref Outcome, outcome);
        (NextToWake, Waits.ToWake) = (Waits.ToWake, this);
    }
}

static class Waits
{
    internal const int Abandoned = 0x80, TimedOut = 0x102, Interrupted = -1;

    internal static RawLock Lock;
    internal static BlockedWait? ToWake;

    /// <summary>Holds the lock. Threads are woken only once it is free, since one may take over the waker's processor.</summary>
    internal readonly ref struct Scope
    {
        public Scope() => Lock.Enter();

        internal void Dispose()
        {
            (BlockedWait? wait, ToWake) = (ToWake, null);
            Lock.Exit();
            for (; wait != null; wait = wait.NextToWake)
                Native.monocc_futex_wake(ref wait.Outcome, 1);
        }
    }

    /// <summary>Gives the index of what was taken, plus Abandoned if it was; or TimedOut.</summary>
    internal static int Wait(ReadOnlySpan<Waitable> objects, int timeout, WaitOptions options = WaitOptions.None)
    {
        // Filters run before the stack unwinds, so the lock must be free by the time of the throw.
        int result = Block(objects, timeout, options);
        return result != Interrupted ? result : throw new ThreadInterruptedException();
    }

    static int Block(ReadOnlySpan<Waitable> objects, int timeout, WaitOptions options)
    {
        ManagedThread self = Threads.Current;
        var deadline = new Deadline(timeout);
        BlockedWait wait;
        using (new Scope())
        {
            if ((options & WaitOptions.Uninterruptible) == 0 && self.TakeInterruption())
                return Interrupted;
            if (TryTake(objects, self, options) is var result && (result != TimedOut || timeout == 0))
                return result;
            wait = new BlockedWait(self, objects.ToArray(), options);
            wait.Begin();
        }

        while (!deadline.HasPassed)
        {
            Native.monocc_futex_wait(ref wait.Outcome, BlockedWait.Pending, deadline.RemainingNanoseconds);
            if (Volatile.Read(ref wait.Outcome) != BlockedWait.Pending)
                return wait.Outcome;
        }
        using var held = new Scope();
        if (wait.Outcome == BlockedWait.Pending)
            wait.End(TimedOut);
        return wait.Outcome;
    }

    internal static int TryTake(ReadOnlySpan<Waitable> objects, ManagedThread thread, WaitOptions options) =>
        (options & WaitOptions.ForAll) != 0 ? TakeAll(objects, thread) : TakeAny(objects, thread);

    static int TakeAny(ReadOnlySpan<Waitable> objects, ManagedThread self)
    {
        for (int i = 0; i < objects.Length; i++)
            if (objects[i].IsAvailableTo(self))
                return objects[i].Take(self) ? Abandoned + i : i;
        return TimedOut;
    }

    static int TakeAll(ReadOnlySpan<Waitable> objects, ManagedThread self)
    {
        foreach (Waitable item in objects)
            if (!item.IsAvailableTo(self))
                return TimedOut;
        bool wasAbandoned = false;
        foreach (Waitable item in objects)
            wasAbandoned |= item.Take(self);
        return wasAbandoned ? Abandoned : 0;
    }

    internal static int Signal(Waitable item) => Signal(item, 1, out _);

    internal static int Signal(Waitable item, int count, out int previous)
    {
        using var held = new Scope();
        int error = item.Signal(count, out previous);
        item.ServeWaiters();
        return error;
    }
}

[QCalls]
static unsafe class WaitQCalls
{
    const uint ManualReset = 1, InitiallySet = 2;

    static Waitable From(nint handle) => Unsafe.As<Waitable>(Native.monocc_handle_get(handle)!);

    static nint Create(Waitable item, char* name)
    {
        if (name != null && *name != 0)
            throw new PlatformNotSupportedException(SR.PlatformNotSupported_NamedSynchronizationPrimitives);
        return HandleFor(item, error: 0);
    }

    static nint HandleFor(Waitable? item, int error)
    {
        nint handle = item == null ? 0 : Native.monocc_handle_new(item, GCHandleType.Normal);
        Report(error);
        return handle;
    }

    /// <summary>CoreLib reads these functions' Win32 error codes from errno.</summary>
    static bool Report(int error) => (*Native.__errno_location() = error) == 0;

    public static nint CreateEventExW(nint security, char* name, uint flags, uint access) =>
        Create(new Event((flags & ManualReset) != 0, (flags & InitiallySet) != 0), name);

    public static nint CreateSemaphoreExW(nint security, int initial, int maximum, char* name, uint flags, uint access) =>
        Create(new CountingSemaphore(initial, maximum), name);

    public static nint PAL_CreateMutexW(int isOwned, char* name, int currentUserOnly, byte* errors, uint errorsSize)
    {
        int error = 0;
        OwnedMutex? mutex = name == null || *name == 0 ? new OwnedMutex()
            : NamedMutex.Open(new(name), currentUserOnly != 0, creates: true, out error);
        if (isOwned != 0 && error == 0)
            mutex!.WaitAlone(Timeout.Infinite, WaitOptions.Uninterruptible);
        return HandleFor(mutex, error);
    }

    public static nint PAL_OpenMutexW(char* name, int currentUserOnly, byte* errors, uint errorsSize) =>
        HandleFor(NamedMutex.Open(new(name), currentUserOnly != 0, creates: false, out int error), error);

    public static bool CloseHandle(nint handle)
    {
        From(handle).Close();
        Native.monocc_handle_free(handle);
        return true;
    }

    public static bool SetEvent(nint handle) => Report(Waits.Signal(From(handle)));
    public static bool ReleaseMutex(nint handle) => Report(Waits.Signal(From(handle)));
    public static bool ReleaseSemaphore(nint handle, int count, int* previous) => Report(Waits.Signal(From(handle), count, out *previous));

    public static bool ResetEvent(nint handle)
    {
        using var held = new Waits.Scope();
        ((Event)From(handle)).IsSet = false;
        return true;
    }

    public static int WaitHandle_WaitOneCore(nint handle, int timeout, int isTrivial) =>
        From(handle).WaitAlone(timeout, isTrivial == 0 ? WaitOptions.None : WaitOptions.Uninterruptible);

    public static int WaitHandle_WaitOnePrioritized(nint handle, int timeout) =>
        From(handle).WaitAlone(timeout, WaitOptions.Uninterruptible | WaitOptions.GoesFirst);

    public static int WaitHandle_SignalAndWait(nint toSignal, nint toAwait, int timeout) =>
        Waits.Signal(From(toSignal)) is var error and not 0 ? error : WaitHandle_WaitOneCore(toAwait, timeout, isTrivial: 0);

    public static int WaitHandle_WaitMultipleIgnoringSyncContext(nint* handles, int count, int all, int timeout)
    {
        var objects = new Waitable[count];
        for (int i = 0; i < count; i++)
        {
            objects[i] = From(handles[i]);
            if (objects[i] is NamedMutex)
                return count == 1 ? objects[i].WaitAlone(timeout, WaitOptions.None)
                    : throw new PlatformNotSupportedException("A named mutex cannot be waited for together with other handles.");
            for (int earlier = 0; earlier < i && all != 0; earlier++)
                if (handles[earlier] == handles[i])
                    throw new DuplicateWaitObjectException();
        }
        return Waits.Wait(objects, timeout, all != 0 ? WaitOptions.ForAll : WaitOptions.None);
    }
}
