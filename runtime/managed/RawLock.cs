using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>A mutex on a futex. It allocates nothing and has no owner, so the runtime can use it anywhere.</summary>
struct RawLock
{
    const int Free = 0, Held = 1, Contended = 2, SpinCount = 50;

    int state;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Enter()
    {
        if (Interlocked.CompareExchange(ref state, Held, Free) != Free)
            EnterContended();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    void EnterContended()
    {
        for (int i = 0; i < SpinCount; i++)
        {
            Native.monocc_thread_spin(1);
            if (Volatile.Read(ref state) == Free && Interlocked.CompareExchange(ref state, Held, Free) == Free)
                return;
        }
        while (Interlocked.Exchange(ref state, Contended) != Free)
            Native.monocc_futex_wait(ref state, Contended, -1);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Exit()
    {
        if (Interlocked.Exchange(ref state, Free) == Contended)
            Native.monocc_futex_wake(ref state, 1);
    }

    /// <summary>Releases the lock until the word changes, the deadline passes, or for no reason, and takes it again.</summary>
    internal void Await(ref int word, Deadline deadline)
    {
        int seen = word;
        Exit();
        Native.monocc_futex_wait(ref word, seen, deadline.RemainingNanoseconds);
        Enter();
    }

    internal readonly ref struct Scope
    {
        readonly ref RawLock held;

        internal Scope(ref RawLock rawLock)
        {
            held = ref rawLock;
            held.Enter();
        }

        internal void Dispose() => held.Exit();
    }
}

readonly struct Deadline(int milliseconds)
{
    const long Never = -1;

    readonly long end = milliseconds < 0 ? Never : Native.monocc_monotonic_nanoseconds() + milliseconds * 1_000_000L;

    internal long RemainingNanoseconds => end == Never ? Never : Math.Max(end - Native.monocc_monotonic_nanoseconds(), 0);
    internal bool HasPassed => RemainingNanoseconds == 0;
}
