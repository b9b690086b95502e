// Events, semaphores and mutexes with Win32's meaning, which CoreLib expects of its runtime. One lock guards them all,
// which is what makes waiting for several at once simple. A signal wakes every waiter, and each tries again.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

abstract class Waitable
{
    internal sealed class Waiter(ManagedThread thread, Waiter? next)
    {
        internal readonly ManagedThread Thread = thread;
        internal Waiter? Next = next;
    }

    internal Waiter? Waiters;

    internal abstract bool IsAvailableTo(ManagedThread thread);

    /// <summary>Gives whether an owner had abandoned it.</summary>
    internal abstract bool Take(ManagedThread thread);

    /// <summary>Gives 0, or a Win32 error code.</summary>
    internal abstract int Signal(int count, out int previous);

    internal virtual int WaitAlone(int timeout, bool isInterruptible) => Waits.Wait([this], all: false, timeout, isInterruptible);

    internal virtual void Close() { }

    internal void WakeWaiters()
    {
        for (Waiter? waiter = Waiters; waiter != null; waiter = waiter.Next)
            waiter.Thread.Wake();
    }

    internal void Remove(ManagedThread thread)
    {
        for (ref Waiter? link = ref Waiters; link != null; link = ref link.Next)
        {
            if (link.Thread == thread)
            {
                link = link.Next;
                return;
            }
        }
    }
}

class Event(bool isManual, bool isSet) : Waitable
{
    internal bool IsSet = isSet;

    internal override bool IsAvailableTo(ManagedThread thread) => IsSet;

    internal override bool Take(ManagedThread thread)
    {
        IsSet = isManual;
        return false;
    }

    internal override int Signal(int count, out int previous)
    {
        IsSet = true;
        return previous = 0;
    }
}

sealed class CountingSemaphore(int available, int maximum) : Waitable
{
    const int TooManyPosts = 298;

    internal override bool IsAvailableTo(ManagedThread thread) => available > 0;

    internal override bool Take(ManagedThread thread)
    {
        available--;
        return false;
    }

    internal override int Signal(int count, out int previous)
    {
        previous = available;
        if (count > maximum - available)
            return TooManyPosts;
        available += count;
        return 0;
    }
}

class OwnedMutex : Waitable
{
    const int NotOwner = 288;

    ManagedThread? owner;
    int depth;
    bool isAbandoned;

    internal bool IsHeldOnce => depth == 1 && owner!.Id == Threads.CurrentId;

    internal override bool IsAvailableTo(ManagedThread thread) => owner == null || owner == thread;

    internal override bool Take(ManagedThread thread)
    {
        if (depth++ == 0)
            (owner = thread).Mutexes.Add(this);
        bool wasAbandoned = isAbandoned;
        isAbandoned = false;
        return wasAbandoned;
    }

    internal override int Signal(int count, out int previous)
    {
        previous = 0;
        if (owner == null || owner.Id != Threads.CurrentId)
            return NotOwner;
        if (--depth == 0)
        {
            owner.Mutexes.Remove(this);
            owner = null;
        }
        return 0;
    }

    internal virtual void Abandon()
    {
        (owner, depth, isAbandoned) = (null, 0, true);
        WakeWaiters();
    }
}

static class Waits
{
    internal const int Abandoned = 0x80, TimedOut = 0x102;
    const int Interrupted = -1;

    internal static RawLock Lock;

    /// <summary>Gives the index of what was taken, plus Abandoned if it was; or TimedOut.</summary>
    internal static int Wait(ReadOnlySpan<Waitable> objects, bool all, int timeout, bool isInterruptible = true)
    {
        // Filters run before the stack unwinds, so the lock must be free by the time of the throw.
        int result = Block(objects, all, timeout, isInterruptible);
        return result != Interrupted ? result : throw new ThreadInterruptedException();
    }

    static int Block(ReadOnlySpan<Waitable> objects, bool all, int timeout, bool isInterruptible)
    {
        ManagedThread self = Threads.Current;
        var deadline = new Deadline(timeout);
        using var held = new RawLock.Scope(ref Lock);
        while (true)
        {
            if (isInterruptible && self.TakeInterruption())
                return Interrupted;
            int result = all ? TakeAll(objects, self) : TakeAny(objects, self);
            if (result != TimedOut || deadline.HasPassed)
                return result;
            foreach (Waitable item in objects)
                item.Waiters = new Waitable.Waiter(self, item.Waiters);
            self.IsWaiting = true;
            Lock.Await(ref self.Wakeups, deadline);
            self.IsWaiting = false;
            foreach (Waitable item in objects)
                item.Remove(self);
        }
    }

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
        using var held = new RawLock.Scope(ref Lock);
        item.WakeWaiters();
        return item.Signal(count, out previous);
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
            mutex!.WaitAlone(Timeout.Infinite, isInterruptible: false);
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
        using var held = new RawLock.Scope(ref Waits.Lock);
        ((Event)From(handle)).IsSet = false;
        return true;
    }

    public static int WaitHandle_WaitOneCore(nint handle, int timeout, int isTrivial) =>
        From(handle).WaitAlone(timeout, isInterruptible: isTrivial == 0);

    public static int WaitHandle_WaitOnePrioritized(nint handle, int timeout) => WaitHandle_WaitOneCore(handle, timeout, isTrivial: 1);

    public static int WaitHandle_SignalAndWait(nint toSignal, nint toAwait, int timeout) =>
        Waits.Signal(From(toSignal)) is var error and not 0 ? error : WaitHandle_WaitOneCore(toAwait, timeout, isTrivial: 0);

    public static int WaitHandle_WaitMultipleIgnoringSyncContext(nint* handles, int count, int all, int timeout)
    {
        var objects = new Waitable[count];
        for (int i = 0; i < count; i++)
        {
            objects[i] = From(handles[i]);
            if (objects[i] is NamedMutex)
                return count == 1 ? objects[i].WaitAlone(timeout, isInterruptible: true)
                    : throw new PlatformNotSupportedException("A named mutex cannot be waited for together with other handles.");
            for (int earlier = 0; earlier < i && all != 0; earlier++)
                if (handles[earlier] == handles[i])
                    throw new DuplicateWaitObjectException();
        }
        return Waits.Wait(objects, all != 0, timeout);
    }
}
