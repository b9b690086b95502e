// Casts that test for a few types in line: those that pass in the whole program, or that a profile saw before others arrived.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

interface IRare;
interface ISource<out T>;
class Plain;
class Rare : IRare;
sealed class Rarer : Rare;
struct RareValue : IRare;
sealed class Source<T> : ISource<T>;

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Kinds(object value) =>
        (value is IRare ? 1 : 0) + (value is ISource<Rare> ? 2 : 0) + (value is ICollection<int> ? 4 : 0) + (value is Rare[] ? 8 : 0);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Casts(object value)
    {
        try { return (IRare)value == value; }
        catch (InvalidCastException) { return false; }
    }

    static void Main()
    {
        object[] values = [new Rare(), new Plain(), null, new Rarer(), new RareValue(), new Source<Rarer>(), new Source<Plain>(),
                           new List<int>(), new uint[1], new Rarer[1], new Plain[1]];
        long total = 0;
        for (int i = 0; i < 30_000_000; i++)
            total += Kinds(values[i % 3]) + (Casts(values[i & 2]) ? 1 : 0);
        Console.WriteLine(total);
        foreach (object value in values)
            Console.WriteLine($"{value?.GetType()}: {Kinds(value)} {Casts(value)}");
    }
}
