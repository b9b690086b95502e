// Calls that reach their receivers only by variance, or by the rules for arrays. A closed build must foresee each.
using System;
using System.Collections.Generic;

interface IAnimal { }
class Mammal : IAnimal { }
class Cat : Mammal { }
enum Size { Small = 1 }
interface ISource<out T> { string Name(); }
interface ISink<in T> { string Name(); }
interface IMap<in TFrom, out TTo> { string Name(); }
interface IPair<TKey, out TValue> { string Name(); }
class Source<T> : ISource<T> { public string Name() => $"source of {typeof(T).Name}"; }
class Sink<T> : ISink<T> { public string Name() => $"sink of {typeof(T).Name}"; }
class Both : IMap<IAnimal, Cat>, IPair<int, Cat> { public string Name() => "both"; }

static class Program
{
    static T As<T>(object value) => (T)value;

    static void Main()
    {
        Console.WriteLine(As<ISource<Mammal>>(new Source<Cat>()).Name());
        Console.WriteLine(As<ISource<IAnimal>>(new Source<Mammal>()).Name());
        Console.WriteLine(As<ISource<object>>(new Source<IAnimal>()).Name());
        Console.WriteLine(As<ISource<IComparable>>(new Source<string>()).Name());
        Console.WriteLine(As<ISource<Array>>(new Source<int[]>()).Name());
        Console.WriteLine(As<ISource<Mammal[]>>(new Source<Cat[]>()).Name());
        Console.WriteLine(As<ISource<IList<IAnimal>>>(new Source<Mammal[]>()).Name());
        Console.WriteLine(As<ISource<IEnumerable<IAnimal>>>(new Source<List<Cat>>()).Name());
        Console.WriteLine(As<ISource<Func<object>>>(new Source<Func<Cat>>()).Name());
        Console.WriteLine(As<ISink<Cat>>(new Sink<IAnimal>()).Name());
        Console.WriteLine(As<IMap<Cat, object>>(new Both()).Name() + As<IPair<int, IAnimal>>(new Both()).Name());
        Console.WriteLine(As<IList<Mammal>>(new Cat[2]).IndexOf(null));
        Console.WriteLine(As<ICollection<object>>(new IAnimal[3]).Count);
        Console.WriteLine(As<IList<uint>>(new[] { -1 })[0]);
        Console.WriteLine(As<IReadOnlyList<int>>(new[] { Size.Small })[0]);
    }
}
