// Loops that are compiled for the receiver that the compiler expects, and then are given others that it cannot see.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    static Func<int, int> current;

    [MethodImpl(NoInlining)]
    static void Map(int[] items, Func<int, int> change) { for (int i = 0; i < items.Length; i++) items[i] = change(items[i]); }

    [MethodImpl(NoInlining)]
    static int SumByIndex(IReadOnlyList<int> items) { int sum = 0; for (int i = 0; i < items.Count; i++) sum += items[i]; return sum; }

    [MethodImpl(NoInlining)]
    static int SumEach(IEnumerable<int> items) { int sum = 0; foreach (int item in items) sum += item; return sum; }

    [MethodImpl(NoInlining)]
    static int Changing(int rounds) { int value = 0; for (int i = 0; i < rounds; i++) value = current(value); return value; }

    // The compiler does not follow a reference through a byref.
    [MethodImpl(NoInlining)]
    static T Hide<T>(T value) { return Read(ref value); [MethodImpl(NoInlining)] static T Read(ref T place) => place; }

    static void Try(Func<object> body)
    {
        try { Console.WriteLine(body()); }
        catch (NullReferenceException) { Console.WriteLine("null"); }
    }

    static void Main(string[] arguments)
    {
        int factor = 3 + arguments.Length;
        var items = new int[100];
        for (int i = 0; i < items.Length; i++) items[i] = i;
        Map(items, x => x * factor);
        Map(items, Hide<Func<int, int>>(x => x + 1));
        Map(items, Hide<Func<int, int>>(Math.Abs));
        Map(items, Hide((Func<int, int>)(x => x - 1) + (x => x ^ 5)));
        Map([], Hide<Func<int, int>>(null));
        Try(() => { Map(items, Hide<Func<int, int>>(null)); return 0; });

        Console.WriteLine(SumByIndex(new List<int>(items)));
        Console.WriteLine(SumByIndex(Hide<IReadOnlyList<int>>(items)));
        Console.WriteLine(SumByIndex(Hide<IReadOnlyList<int>>(new ArraySegment<int>(items, 5, 9))));
        Console.WriteLine(SumByIndex(Hide<IReadOnlyList<int>>(Array.AsReadOnly(items))));
        Try(() => SumByIndex(Hide<IReadOnlyList<int>>(null)));

        Console.WriteLine(SumEach(items));
        Console.WriteLine(SumEach(Hide(items.Where(x => x % 2 == 0))));
        Console.WriteLine(SumEach(Hide<IEnumerable<int>>(new HashSet<int>(items))));

        current = x => { if (x == 40) current = Hide<Func<int, int>>(y => y + 100); return x + 1; };
        Console.WriteLine(Changing(60));
    }
}
