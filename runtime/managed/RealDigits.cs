using System;
using System.Buffers.Text;
using System.Numerics;
using System.Runtime.CompilerServices;
using NumberBuffer = System.Number.NumberBuffer;

namespace Monocc.Runtime;

/// <summary>
/// The decimal digits of a real of everyday size. CoreLib finds them one at a time, and for a fixed number of places with
/// integers of any length. But m × 2^e × 10^p is m × 5^p shifted, and for up to 27 places that is one exact multiplication.
/// A value halfway between two answers is left to CoreLib, so its rules for those are not repeated here.
/// </summary>
static unsafe class RealDigits
{
    const int MaxPlaces = 27;

    static ReadOnlySpan<ulong> PowersOfFive =>
    [
        1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125, 6103515625, 30517578125,
        152587890625, 762939453125, 3814697265625, 19073486328125, 95367431640625, 476837158203125, 2384185791015625, 11920928955078125,
        59604644775390625, 298023223876953125, 1490116119384765625, 7450580596923828125,
    ];

    internal static bool TryFixed(ulong mantissa, int exponent, int places, ref NumberBuffer number)
    {
        if ((uint)places > MaxPlaces || -exponent - places is not (> 0 and < 128 and int shift))
            return false;
        UInt128 scaled = Math.BigMul(mantissa, PowersOfFive[places]);
        if (scaled >> shift == 0 || scaled >> shift > long.MaxValue || !TryRound(scaled, shift, out ulong digits))
            return false;
        Write(digits, places, ref number);
        return true;
    }

    /// <summary>The fewest digits that read back as the value, and of those the nearest.</summary>
    internal static bool TryShortest(ulong mantissa, int exponent, ref NumberBuffer number)
    {
        // With so many places, the numbers that read back as this one span at least 1 and less than 10.
        const int log10Of2 = 315653, log10Shift = 20;
        int places = -(exponent * log10Of2 >> log10Shift);
        // Below a power of two, reals are closer together than above it.
        if (exponent > 0 || places > MaxPlaces || BitOperations.IsPow2(mantissa))
            return false;

        // The span's ends are halfway to the neighbours. They are odd before the shift, so neither is a whole number.
        ulong halfSpan = PowersOfFive[places];
        UInt128 scaled = Math.BigMul(2 * mantissa, halfSpan);
        int shift = (1 - exponent - places) & 63;
        ulong below = (ulong)(scaled - halfSpan >> shift), tens = (ulong)(scaled + halfSpan >> shift) / 10;
        if (tens * 10 > below)
        {
            places -= 1 + DropZeros(ref tens, 100_000_000, 8) + DropZeros(ref tens, 10_000, 4) + DropZeros(ref tens, 100, 2) +
                      DropZeros(ref tens, 10, 1);
            Write(tens, places, ref number);
            return true;
        }
        if (!TryRound(scaled, shift, out ulong digits))
            return false;
        Write(digits, places, ref number);
        return true;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool TryRound(UInt128 scaled, int shift, out ulong nearest)
    {
        ulong halves = (ulong)(scaled >> shift - 1);
        nearest = (halves >> 1) + (halves & 1);
        return (int)UInt128.TrailingZeroCount(scaled) != shift - 1;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int DropZeros(ref ulong digits, ulong power, int zeros)
    {
        if (digits % power != 0)
            return 0;
        digits /= power;
        return zeros;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void Write(ulong digits, int places, ref NumberBuffer number)
    {
        int count = FormattingHelpers.CountDigits(digits);
        number.Digits[count] = 0;
        Number.UInt64ToDecChars(number.DigitsPtr + count, digits);
        number.DigitsCount = count;
        number.Scale = count - places;
    }
}

[Shortcuts("System.Number")]
static class FixedDigitShortcuts
{
    public static void Dragon4<T>(T value, int count, bool isSignificant, ref NumberBuffer number)
        where T : unmanaged, IBinaryFloatParseAndFormatInfo<T>
    {
        ulong mantissa = Number.ExtractFractionAndBiasedExponent(value, out int exponent);
        if (isSignificant || !RealDigits.TryFixed(mantissa, exponent, count, ref number))
            Number.Dragon4(value, count, isSignificant, ref number);
    }
}

[Shortcuts("System.Number/Grisu3")]
static class ShortestDigitShortcuts
{
    const int Shortest = -1;

    public static bool TryRun<T>(T value, int count, ref NumberBuffer number) where T : unmanaged, IBinaryFloatParseAndFormatInfo<T>
    {
        ulong mantissa = Number.ExtractFractionAndBiasedExponent(value, out int exponent);
        return (count == Shortest && RealDigits.TryShortest(mantissa, exponent, ref number)) ||
               Number.Grisu3.TryRun(value, count, ref number);
    }
}
