using System;
using System.Globalization;
using System.Runtime.CompilerServices;
using System.Text;

namespace Monocc.Runtime;

/// <summary>
/// With invariant globalization, as containers often have it, CoreLib looks every character up in Unicode's tables. Most text is
/// ASCII, which needs none and can be converted in vectors.
/// </summary>
[Patches("System.Globalization.InvariantModeCasing")]
static class InvariantCasingPatches
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static char ToLower(char c) => char.IsAscii(c) ? TextInfo.ToLowerAsciiInvariant(c) : CharUnicodeInfo.ToLower(c);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static char ToUpper(char c) => char.IsAscii(c) ? TextInfo.ToUpperAsciiInvariant(c) : CharUnicodeInfo.ToUpper(c);

    public static void ToLower(ReadOnlySpan<char> source, Span<char> destination)
    {
        Ascii.ToLower(source, destination, out int done);
        ConvertRest(source[done..], destination[done..], toUpper: false);
    }

    public static void ToUpper(ReadOnlySpan<char> source, Span<char> destination)
    {
        Ascii.ToUpper(source, destination, out int done);
        ConvertRest(source[done..], destination[done..], toUpper: true);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void ConvertRest(ReadOnlySpan<char> source, Span<char> destination, bool toUpper)
    {
        for (int at = 0; at < source.Length; at++)
        {
            if (at + 1 == source.Length || !char.IsSurrogatePair(source[at], source[at + 1]))
                destination[at] = toUpper ? CharUnicodeInfo.ToUpper(source[at]) : CharUnicodeInfo.ToLower(source[at]);
            else if (toUpper)
                SurrogateCasing.ToUpper(source[at], source[at + 1], out destination[at], out destination[++at]);
            else
                SurrogateCasing.ToLower(source[at], source[at + 1], out destination[at], out destination[++at]);
        }
    }
}
