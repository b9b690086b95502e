using System;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>
/// Most numbers in text are a sign, some digits and a point. CoreLib copies the digits out while it looks for all else that a
/// style may allow, and then reads them again. These read such a number once, and leave any other text to CoreLib.
/// </summary>
[Shortcuts("System.Number")]
static class PlainNumberShortcuts
{
    public static bool TryParseFloat<TChar, T>(ReadOnlySpan<TChar> text, NumberStyles styles, NumberFormatInfo info, out T result)
        where TChar : unmanaged, IUtfChar<TChar> where T : unmanaged, IBinaryFloatParseAndFormatInfo<T>
    {
        if (Read(text, styles, info) is var (isNegative, digits, places))
        {
            (int exponent, ulong mantissa) = Number.ComputeFloat<T>(-places, digits);
            if (exponent > 0 || digits == 0)
            {
                T magnitude = T.BitsToFloat((ulong)exponent << T.DenormalMantissaBits | mantissa);
                result = isNegative ? -magnitude : magnitude;
                return true;
            }
        }
        return Number.TryParseFloat(text, styles, info, out result);
    }

    public static Number.ParsingStatus TryParseDecimal<TChar>(
        ReadOnlySpan<TChar> text, NumberStyles styles, NumberFormatInfo info, out decimal result) where TChar : unmanaged, IUtfChar<TChar>
    {
        if (Read(text, styles, info) is not var (isNegative, digits, places))
            return Number.TryParseDecimal(text, styles, info, out result);
        result = new decimal((int)digits, (int)(digits >> 32), 0, isNegative, (byte)places);
        return Number.ParsingStatus.OK;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static (bool IsNegative, ulong Digits, int Places)? Read<TChar>(ReadOnlySpan<TChar> text, NumberStyles styles, NumberFormatInfo info)
        where TChar : unmanaged, IUtfChar<TChar>
    {
        const int maxLength = 29; // A decimal has up to 28 places.
        if (text.Length is 0 or > maxLength || (styles & NumberStyles.AllowCurrencySymbol) != 0 || !info.HasInvariantNumberSigns)
            return null;
        bool isNegative = TChar.CastToUInt32(text[0]) == '-' && (styles & NumberStyles.AllowLeadingSign) != 0;
        text = text[(isNegative ? 1 : 0)..];

        ulong digits = 0;
        int whole = AddDigits(text, ref digits);
        if (whole == 0)
            return null;
        if (whole == text.Length)
            return (isNegative, digits, 0);

        uint point = TChar.CastToUInt32(text[whole]);
        ReadOnlySpan<TChar> fraction = text[(whole + 1)..];
        bool isPoint = (styles & NumberStyles.AllowDecimalPoint) != 0 && point is '.' or ',' &&
                       info.NumberDecimalSeparator is [char separator] && separator == point;
        return isPoint && AddDigits(fraction, ref digits) == fraction.Length ? (isNegative, digits, fraction.Length) : null;
    }

    /// <summary>Gives how many it took from the start of the text. It stops at 19 that count, which is what surely fits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static int AddDigits<TChar>(ReadOnlySpan<TChar> text, ref ulong digits) where TChar : unmanaged, IUtfChar<TChar>
    {
        const ulong leastOf19Digits = 1_000_000_000_000_000_000;
        int count = 0;
        for (; count < text.Length && TChar.CastToUInt32(text[count]) - '0' is < 10 and uint digit && digits < leastOf19Digits; count++)
            digits = digits * 10 + digit;
        return count;
    }
}
