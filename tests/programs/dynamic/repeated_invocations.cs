// A method that reflection calls again may take a shorter way, so each call is made three times.
using System;
using System.Linq;
using System.Reflection;

enum Size { Small, Large }

record struct Wide(long A, long B, long C, string D)
{
    public long Grow(Wide other)
    {
        other.A++;
        return A += other.A;
    }
}

class Base
{
    int number = 5;

    public int Count { get; set; }
    public string Name { get; set; }
    public int? Limit { get; set; }
    public Size Size { get; set; }
    public object Anything { get; set; }
    public int Broken { get => throw new FormatException(); set => throw new TimeoutException(); }

    public virtual string Who() => "base";
    public ref int Place() => ref number;
    public string Optional(object given = null, int count = 7) => $"{given} {count}";
    public static string Four(long a, IComparable b, double c, int[] d) => $"{a} {b} {c} {d?.Length}";
    public static void Bump(ref int value) => value++;
    public static int? Half(int value) => value % 2 == 0 ? value / 2 : null;
}

sealed class Derived : Base
{
    public override string Who() => "derived";
}

static class Program
{
    static void Show(string name, Func<object> call) =>
        Console.WriteLine($"{name}: {string.Join(" | ", new int[3].Select(_ => Try(call)))}");

    static string Try(Func<object> call)
    {
        try
        {
            return call() is { } result ? $"{result.GetType().Name} {result}" : "null";
        }
        catch (Exception problem)
        {
            return $"{problem.GetType().Name} {problem.InnerException?.GetType().Name}".Trim();
        }
    }

    static void Main()
    {
        object item = new Derived();
        foreach (PropertyInfo property in typeof(Base).GetProperties().OrderBy(property => property.Name, StringComparer.Ordinal))
        {
            Show(property.Name, () => property.GetValue(item));
            foreach (object value in new object[] { 1, (short)2, 3L, "text", Size.Large, null })
                Show($"{property.Name} = {value}", () => { property.SetValue(item, value); return property.GetValue(item); });
            Show($"{property.Name} of another", () => property.GetValue("text"));
            Show($"{property.Name} of null", () => property.GetValue(null));
            Show($"{property.Name} unwrapped", () => property.GetValue(item, BindingFlags.DoNotWrapExceptions, null, null, null));
        }

        void Call(string name, params object[] arguments) =>
            Show(name, () => $"{typeof(Base).GetMethod(name).Invoke(item, arguments)} <- {string.Join(",", arguments)}");
        Call("Who");
        Call("Place");
        Call("Optional", "given", 1);
        Show("missing", () => typeof(Base).GetMethod("Optional").Invoke(item, [Type.Missing, 2]));
        Call("Four", 1L, "b", 2.5, new int[3]);
        Call("Four", 1L, 4, 2.5, null);
        Call("Four", 1, null, 2.5f, new uint[2]);
        Call("Four", 1L, item, 2.5, null);
        Call("Four", 1L);
        Call("Bump", 1);
        Call("Half", 4);
        Call("Half", 5);

        object wide = new Wide(1, 2, 3, "d"), other = new Wide(10, 0, 0, null);
        Show("boxes", () => $"{typeof(Wide).GetMethod("Grow").Invoke(wide, [other])} {wide} {other}");
        Show("nullable receiver", () => typeof(int?).GetProperty("Value").GetValue(6));
        Show("constructor", () => typeof(Wide).GetConstructors()[0].Invoke([1L, 2L, 3L, "d"]));
    }
}
