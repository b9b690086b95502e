// A native library: monocc build Text.cs --emit shared -o libtext.so
using System;
using System.Linq;
using System.Runtime.InteropServices;

public struct Summary
{
    public int Words, DistinctWords;
    public double MeanLength;
}

static unsafe class Text
{
    static string[] WordsOf(byte* text) =>
        Marshal.PtrToStringUTF8((nint)text)!.Split(' ', StringSplitOptions.RemoveEmptyEntries);

    [UnmanagedCallersOnly(EntryPoint = "text_summarise")]
    static Summary Summarise(byte* text)
    {
        string[] words = WordsOf(text);
        double mean = words.Length == 0 ? 0 : words.Average(word => word.Length);
        return new() { Words = words.Length, DistinctWords = words.Distinct().Count(), MeanLength = mean };
    }

    [UnmanagedCallersOnly(EntryPoint = "text_each_length")]
    static void EachLength(byte* text, delegate* unmanaged<int, void> visit)
    {
        foreach (string word in WordsOf(text))
            visit(word.Length);
    }
}
