// The compiler reads static constructors for the values of readonly fields. These would mislead a careless reading.
using System;

static class Plain
{
    public static readonly int Width = 12, Area = Width * Width - 1, Unset;
    public static readonly sbyte Wrapped = unchecked((sbyte)Area);
    public static readonly double Third = 1.0 / Width * 4;
    public static readonly long Shifted = (long)Width << Area;
    public static readonly int[] Table = new int[Width + 1];
}

static class ReadEarly
{
    public static readonly int Before = Peek(), Late = 5, After = Peek();
    static int Peek() => Late;
}

static class Reassigned
{
    public static readonly int Twice = 1, Branched = 1, Looped, ByReference = 1;
    public static readonly int[] Replaced = new int[2];

    static void Set(ref int field) => field = 9;

    static Reassigned()
    {
        Twice = 2;
        Set(ref ByReference);
        do Looped++; while (Looped < 3);
        if (Environment.ProcessorCount > 0)
            (Branched, Replaced) = (2, null);
    }
}

static class First { public static readonly int A = Second.B + 1, C = 10; static First() { } }
static class Second { public static readonly int B = First.C + 100; static Second() { } }

static class Noisy
{
    public static readonly int Value = 3;
    static Noisy() => Console.WriteLine("Noisy starts");
}

static class Failing
{
    public static readonly int Fine = 3, Zero = 0, Bad = Fine / Zero;
    static Failing() { }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{Plain.Area} {Plain.Unset} {Plain.Wrapped} {Plain.Third} {Plain.Shifted} {Plain.Table.Length}");
        Console.WriteLine($"{ReadEarly.Before} {ReadEarly.Late} {ReadEarly.After}");
        Console.WriteLine($"{Reassigned.Twice} {Reassigned.Branched} {Reassigned.Looped} {Reassigned.ByReference}");
        try { Console.WriteLine(Reassigned.Replaced.Length); }
        catch (NullReferenceException) { Console.WriteLine("null"); }
        Console.WriteLine($"{First.A} {Second.B} {First.C}");
        Console.WriteLine(Noisy.Value);
        try { Console.WriteLine(Failing.Fine); }
        catch (TypeInitializationException) { Console.WriteLine("failed"); }
        try { Console.WriteLine(Failing.Fine); }
        catch (TypeInitializationException) { Console.WriteLine("failed again"); }
    }
}
