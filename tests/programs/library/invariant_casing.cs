// Changes of case under invariant globalization, whose ASCII runs take another path than the rest.
using System;

static class Program
{
    static uint Checksum(uint sum, ReadOnlySpan<char> text)
    {
        foreach (char c in text)
            sum = sum * 31 + c;
        return sum;
    }

    static void Main()
    {
        uint sum = 0;
        for (int code = 0; code <= char.MaxValue; code++)
            sum = Checksum(sum, [char.ToUpper((char)code), char.ToLower((char)code)]);
        Console.WriteLine($"characters {sum}");

        const string ascii = "The Quick @[`{ Brown Fox, 0-9, Jumps Over The Lazy Dog And Runs Far Away";
        // Accents, the dotless i and the long s, Greek, a pair from Deseret, and each half of a pair alone.
        foreach (string other in (string[])["", "éÉ", "ıİſ", "ΣσςΩ", "\U00010400\U00010428", "\uD801", "\uDC28x\uD801"])
        {
            sum = 0;
            for (int length = 0; length <= ascii.Length; length++)
            {
                foreach (string text in (string[])[ascii[..length] + other, ascii[..length] + other + ascii[length..]])
                {
                    var buffer = new char[text.Length + 1];
                    sum = Checksum(Checksum(sum, text.ToUpperInvariant()), text.ToLowerInvariant());
                    sum = Checksum(sum + (uint)text.AsSpan().ToUpperInvariant(buffer), buffer);
                    sum = Checksum(sum + (uint)text.AsSpan().ToLowerInvariant(buffer), buffer);
                }
            }
            Console.WriteLine($"{other.Length} {sum}");
        }

        const string lower = "already lower, é";
        Console.WriteLine($"{ascii.ToUpperInvariant()} {ReferenceEquals(lower, lower.ToLowerInvariant())}");
    }
}
