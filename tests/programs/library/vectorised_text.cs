// The class library's searches and conversions that use the X86 classes, at lengths around each vector's.
using System;
using System.Buffers;
using System.Collections;
using System.Text;

static class Program
{
    static readonly Random random = new(3);
    static uint hash;

    static void Note(int value) => hash = hash * 31 + (uint)value;

    static void Note(string text)
    {
        foreach (char c in text)
            Note(c);
    }

    static void Main()
    {
        SearchValues<char>[] sets = [SearchValues.Create("xq#7~"), SearchValues.Create("xé€жq中")];
        SearchValues<string> words = SearchValues.Create(["xab", "Qab", "7aa"], StringComparison.OrdinalIgnoreCase);
        foreach (string alphabet in (string[])["aaaaaaaabbbbbbbbABxq7", "aaaaaaaaaaaaaaaabbbbxé€ж\u0178"])
        {
            for (int length = 0; length < 150; length++)
            {
                string text = new(random.GetItems(alphabet.AsSpan(), length));
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                Note(text.IndexOf('x'));
                Note(text.AsSpan().IndexOfAny('x', 'q'));
                Note(text.AsSpan().IndexOfAnyExceptInRange('a', 'b'));
                Note(text.AsSpan().IndexOfAny(words));
                foreach (SearchValues<char> set in sets)
                    Note(text.AsSpan().IndexOfAny(set) + 1000 * text.AsSpan().LastIndexOfAny(set));
                Note(Encoding.UTF8.GetString(Convert.FromBase64String(Convert.ToBase64String(bytes))));
                Note(Convert.ToBase64String(Convert.FromHexString(Convert.ToHexString(bytes))));
                Note(Encoding.Latin1.GetString(Encoding.Latin1.GetBytes(text)));
                Array.Reverse(bytes);
                var bits = new bool[8 * bytes.Length];
                new BitArray(bytes).CopyTo(bits, 0);
                new BitArray(bits).CopyTo(bytes, 0);
                Note(Convert.ToHexString(bytes));
            }
            Console.WriteLine(hash);
        }
    }
}
