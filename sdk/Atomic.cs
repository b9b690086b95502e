using System;
using System.Numerics;
using System.Threading;
using static Monocc.MemoryOrder;

namespace Monocc;

/// <summary>How an atomic operation is ordered with the thread's other accesses to memory, as in C++.</summary>
public enum MemoryOrder
{
    /// <summary>It is indivisible, and orders nothing else.</summary>
    Relaxed,
    /// <summary>No later access moves before it.</summary>
    Acquire,
    /// <summary>No earlier access moves after it.</summary>
    Release,
    /// <summary>No access moves across it.</summary>
    AcquireRelease,
    /// <summary>Also, every thread sees all such operations in the same order.</summary>
    SequentiallyConsistent,
}

/// <summary>Changes a naturally aligned integer in one indivisible step, and gives its old value.</summary>
public static class Atomic
{
    /// <summary>Adds the value, wrapping on overflow.</summary>
    public static T FetchAdd<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, static (old, operand) => old + operand);

    /// <summary>Subtracts the value, wrapping on overflow.</summary>
    public static T FetchSub<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, static (old, operand) => old - operand);

    /// <summary>Keeps the smaller of the two.</summary>
    public static T FetchMin<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, T.Min);

    /// <summary>Keeps the larger of the two.</summary>
    public static T FetchMax<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, T.Max);

    /// <summary>Keeps the bits that are set in both.</summary>
    public static T FetchAnd<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, static (old, operand) => old & operand);

    /// <summary>Sets the bits that are set in the value.</summary>
    public static T FetchOr<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, static (old, operand) => old | operand);

    /// <summary>Flips the bits that are set in the value.</summary>
    public static T FetchXor<T>(ref T location, T value, MemoryOrder order = SequentiallyConsistent)
        where T : unmanaged, IBinaryInteger<T> => Update(ref location, value, static (old, operand) => old ^ operand);

    // The strongest order satisfies any that was asked for.
    static T Update<T>(ref T location, T value, Func<T, T, T> combine) where T : unmanaged, IBinaryInteger<T>
    {
        T expected, seen = location;
        do
        {
            expected = seen;
            seen = Interlocked.CompareExchange(ref location, combine(expected, value), expected);
        } while (seen != expected);
        return seen;
    }

    // C# infers no T from a `ref byte` and the literal 1, so each type has overloads of its own.
#pragma warning disable CS1591 // They mean what the generic methods do.
    public static sbyte FetchAdd(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<sbyte>(ref location, value, order);
    public static byte FetchAdd(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<byte>(ref location, value, order);
    public static short FetchAdd(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<short>(ref location, value, order);
    public static ushort FetchAdd(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<ushort>(ref location, value, order);
    public static int FetchAdd(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<int>(ref location, value, order);
    public static uint FetchAdd(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<uint>(ref location, value, order);
    public static long FetchAdd(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<long>(ref location, value, order);
    public static ulong FetchAdd(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAdd<ulong>(ref location, value, order);

    public static sbyte FetchSub(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<sbyte>(ref location, value, order);
    public static byte FetchSub(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<byte>(ref location, value, order);
    public static short FetchSub(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<short>(ref location, value, order);
    public static ushort FetchSub(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<ushort>(ref location, value, order);
    public static int FetchSub(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<int>(ref location, value, order);
    public static uint FetchSub(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<uint>(ref location, value, order);
    public static long FetchSub(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<long>(ref location, value, order);
    public static ulong FetchSub(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchSub<ulong>(ref location, value, order);

    public static sbyte FetchMin(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<sbyte>(ref location, value, order);
    public static byte FetchMin(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<byte>(ref location, value, order);
    public static short FetchMin(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<short>(ref location, value, order);
    public static ushort FetchMin(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<ushort>(ref location, value, order);
    public static int FetchMin(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<int>(ref location, value, order);
    public static uint FetchMin(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<uint>(ref location, value, order);
    public static long FetchMin(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<long>(ref location, value, order);
    public static ulong FetchMin(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMin<ulong>(ref location, value, order);

    public static sbyte FetchMax(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<sbyte>(ref location, value, order);
    public static byte FetchMax(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<byte>(ref location, value, order);
    public static short FetchMax(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<short>(ref location, value, order);
    public static ushort FetchMax(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<ushort>(ref location, value, order);
    public static int FetchMax(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<int>(ref location, value, order);
    public static uint FetchMax(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<uint>(ref location, value, order);
    public static long FetchMax(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<long>(ref location, value, order);
    public static ulong FetchMax(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchMax<ulong>(ref location, value, order);

    public static sbyte FetchAnd(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<sbyte>(ref location, value, order);
    public static byte FetchAnd(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<byte>(ref location, value, order);
    public static short FetchAnd(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<short>(ref location, value, order);
    public static ushort FetchAnd(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<ushort>(ref location, value, order);
    public static int FetchAnd(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<int>(ref location, value, order);
    public static uint FetchAnd(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<uint>(ref location, value, order);
    public static long FetchAnd(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<long>(ref location, value, order);
    public static ulong FetchAnd(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchAnd<ulong>(ref location, value, order);

    public static sbyte FetchOr(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<sbyte>(ref location, value, order);
    public static byte FetchOr(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<byte>(ref location, value, order);
    public static short FetchOr(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<short>(ref location, value, order);
    public static ushort FetchOr(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<ushort>(ref location, value, order);
    public static int FetchOr(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<int>(ref location, value, order);
    public static uint FetchOr(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<uint>(ref location, value, order);
    public static long FetchOr(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<long>(ref location, value, order);
    public static ulong FetchOr(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchOr<ulong>(ref location, value, order);

    public static sbyte FetchXor(ref sbyte location, sbyte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<sbyte>(ref location, value, order);
    public static byte FetchXor(ref byte location, byte value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<byte>(ref location, value, order);
    public static short FetchXor(ref short location, short value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<short>(ref location, value, order);
    public static ushort FetchXor(ref ushort location, ushort value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<ushort>(ref location, value, order);
    public static int FetchXor(ref int location, int value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<int>(ref location, value, order);
    public static uint FetchXor(ref uint location, uint value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<uint>(ref location, value, order);
    public static long FetchXor(ref long location, long value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<long>(ref location, value, order);
    public static ulong FetchXor(ref ulong location, ulong value, MemoryOrder order = SequentiallyConsistent) =>
        FetchXor<ulong>(ref location, value, order);
}
