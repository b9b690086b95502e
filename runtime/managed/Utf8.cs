using System;
using System.Text;

namespace Monocc.Runtime;

/// <summary>Converts between strings and the zero-terminated UTF-8 of records and of C.</summary>
static unsafe class Utf8
{
    internal static string Decode(byte* text)
    {
        int length = 0;
        byte bits = 0;
        while (text[length] != 0)
            bits |= text[length++];
        if (bits >= 0x80)
            return Encoding.UTF8.GetString(text, length);
        // ASCII needs no Encoding, which start-up has not made yet.
        string result = length == 0 ? "" : string.FastAllocateString(length);
        for (int i = 0; i < length; i++)
            System.Runtime.CompilerServices.Unsafe.Add(ref result._firstChar, i) = (char)text[i];
        return result;
    }

    internal static byte[] Encode(string text)
    {
        var bytes = new byte[text.Length + 1];
        for (int i = 0; i < text.Length; i++)
        {
            if (text[i] >= 0x80)
                return Encoding.UTF8.GetBytes(text + "\0");
            bytes[i] = (byte)text[i];
        }
        return bytes;
    }

    /// <summary>Writes to standard error without Console, which may be what failed.</summary>
    internal static void Report(string text)
    {
        byte[] bytes = Encode(text);
        fixed (byte* start = bytes)
            Native.monocc_report(start, bytes.Length - 1);
    }
}
