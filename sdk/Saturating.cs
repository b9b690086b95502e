using System.Numerics;

namespace Monocc;

/// <summary>Integer arithmetic that stops at the type's limits instead of wrapping.</summary>
public static class Saturating
{
    /// <summary>The sum, or the limit that it would pass.</summary>
    public static T Add<T>(T left, T right) where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        if (T.IsNegative(right))
            return left < T.MinValue - right ? T.MinValue : left + right;
        return left > T.MaxValue - right ? T.MaxValue : left + right;
    }

    /// <summary>The difference, or the limit that it would pass.</summary>
    public static T Subtract<T>(T left, T right) where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        if (T.IsNegative(right))
            return left > T.MaxValue + right ? T.MaxValue : left - right;
        return left < T.MinValue + right ? T.MinValue : left - right;
    }

    // With only the generic methods, a byte and the literal 10 would be added as ints.
#pragma warning disable CS1591 // They mean what the generic methods do.
    public static sbyte Add(sbyte left, sbyte right) => Add<sbyte>(left, right);
    public static byte Add(byte left, byte right) => Add<byte>(left, right);
    public static short Add(short left, short right) => Add<short>(left, right);
    public static ushort Add(ushort left, ushort right) => Add<ushort>(left, right);
    public static int Add(int left, int right) => Add<int>(left, right);
    public static uint Add(uint left, uint right) => Add<uint>(left, right);
    public static long Add(long left, long right) => Add<long>(left, right);
    public static ulong Add(ulong left, ulong right) => Add<ulong>(left, right);

    public static sbyte Subtract(sbyte left, sbyte right) => Subtract<sbyte>(left, right);
    public static byte Subtract(byte left, byte right) => Subtract<byte>(left, right);
    public static short Subtract(short left, short right) => Subtract<short>(left, right);
    public static ushort Subtract(ushort left, ushort right) => Subtract<ushort>(left, right);
    public static int Subtract(int left, int right) => Subtract<int>(left, right);
    public static uint Subtract(uint left, uint right) => Subtract<uint>(left, right);
    public static long Subtract(long left, long right) => Subtract<long>(left, right);
    public static ulong Subtract(ulong left, ulong right) => Subtract<ulong>(left, right);
}
