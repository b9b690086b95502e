// modes: jit open open-O3
// Each use of a type here is one that the build of an executable does not see.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.IO;
using System.Linq;
using System.Reflection;

static class Late<T>
{
    // The build allocates these types, but none of its calls is to these slots or keys.
    public static void Call(Stream stream, List<string> list, Exception failure)
    {
        Func<bool> canTimeOut = () => stream.CanTimeout;
        Func<Exception> deepest = failure.GetBaseException;
        Console.WriteLine($"{canTimeOut()} {deepest().Message} {deepest.Method.Name}");
        IList plain = list;
        plain.Insert(0, "first");
        plain.Remove("b");
        Console.WriteLine($"{plain.IsFixedSize} {plain.IsSynchronized} {plain.IndexOf("c")} {plain.Contains("a")} {plain[0]} {plain.Add("d")}");
        Console.WriteLine(string.Join(' ', ((IReadOnlyList<object>)list).Select((item, i) => ((IReadOnlyList<object>)list)[i])));
    }

    // It has the records of these, and no objects of them.
    public static void Make()
    {
        Console.WriteLine($"{new Collection<Uri> { new("http://a/") }.Single()} {(object)new KeyValuePair<Version, char>(new(1, 2), 'x')}");
        Console.WriteLine(new Point<string>("a", 1).Equals(new Point<string>("a", 1)));
        Console.WriteLine((object)"one literal" == (object)Program.Literal);
        Console.WriteLine($"{++Program.Count} {typeof(T).Name} {new T[2, 3].GetType()}");
    }
}

struct Point<T>(T name, double weight)
{
    public T Name = name;
    public double Weight = weight;
}

static class Program
{
    public static string Literal = "one literal";
    public static int Count = 10;

    static int Depth<T>(int levels) => levels == 0 ? typeof(T).ToString().Count(c => c == '`') : Depth<List<T>>(levels - 1);

    static void Main(string[] arguments)
    {
        List<string> list = ["a", "b", "c"];
        IList<string> typed = list;
        typed.Add(typed[typed.IndexOf("a")]);
        object unknown = arguments;
        Console.WriteLine(unknown is Collection<Uri> or KeyValuePair<Version, char> or Point<string>);

        Type late = typeof(Late<>).MakeGenericType(Type.GetType("System.Half"));
        late.GetMethod("Call").Invoke(null, [new MemoryStream(), list, new AggregateException(new Exception("inner"))]);
        late.GetMethod("Make").Invoke(null, []);
        Console.WriteLine($"{Count} {typed.Count} {Depth<int>(20)}");

        // An assembly that nothing refers to.
        Type big = Assembly.Load("System.Runtime.Numerics").GetType("System.Numerics.BigInteger");
        Console.WriteLine(big.GetMethod("Pow").Invoke(null, [Activator.CreateInstance(big, 2), 100]));
    }
}
