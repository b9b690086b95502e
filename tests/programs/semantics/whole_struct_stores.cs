// Storing a whole struct changes each of its fields, however the struct is taken apart to be copied.
using System;
using System.Runtime.CompilerServices;

struct Crowded { public string Name; public byte A, B, C, D; public float E; }
class Holder { public Crowded Value; }

static class Program
{
    static Crowded shared;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string InArray(Crowded[] items, int i, int j, Crowded next)
    {
        items[i].Name = "old";
        items[j] = next;
        return items[i].Name;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string InField(Holder a, Holder b, Crowded next)
    {
        a.Value.Name = "old";
        b.Value = next;
        return a.Value.Name;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string InStatic(ref string name, Crowded next)
    {
        name = "old";
        shared = next;
        return name;
    }

    static void Main()
    {
        var next = new Crowded { Name = "new", E = 1 };
        var holder = new Holder();
        Console.WriteLine($"{InArray(new Crowded[1], 0, 0, next)} {InField(holder, holder, next)} {InStatic(ref shared.Name, next)}");
    }
}
