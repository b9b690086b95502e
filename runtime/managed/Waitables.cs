// Events, semaphores and mutexes with Win32's meaning, which CoreLib expects of its runtime. Waits.Lock guards them all.
namespace Monocc.Runtime;

abstract class Waitable
{
    sealed class Link(BlockedWait wait, Link? next)
    {
        internal readonly BlockedWait Wait = wait;
        internal Link? Next = next;
    }

    Link? queue;

    internal abstract bool IsAvailableTo(ManagedThread thread);

    /// <summary>Gives whether an owner had abandoned it.</summary>
    internal abstract bool Take(ManagedThread thread);

    /// <summary>Gives 0, or a Win32 error code.</summary>
    internal abstract int Signal(int count, out int previous);

    internal virtual int WaitAlone(int timeout, WaitOptions options) => Waits.Wait([this], timeout, options);

    internal virtual void Close() { }

    internal void Enqueue(BlockedWait wait, bool goesFirst)
    {
        ref Link? link = ref queue;
        while (link != null && !goesFirst)
            link = ref link.Next;
        link = new Link(wait, link);
    }

    internal void Remove(BlockedWait wait)
    {
        ref Link? link = ref queue;
        while (link!.Wait != wait)
            link = ref link.Next;
        link = link.Next;
    }

    /// <summary>Ends each wait that it now satisfies. A link that has been removed still leads to the rest.</summary>
    internal void ServeWaiters()
    {
        for (Link? link = queue; link != null && IsAvailableTo(link.Wait.Thread); link = link.Next)
            link.Wait.EndIfSatisfied();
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
        ServeWaiters();
    }
}
