// Calls whose targets the compiler guesses, with the receivers and delegates that a guess misses.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

interface IOnly { int Value(); }
sealed class Only : IOnly { public int Value() => 7; }

interface IPair { (long, double) Both(int x); }
struct Boxed : IPair { int calls; public (long, double) Both(int x) => (++calls, x / 2.0); }
sealed class Thrower : IPair { public (long, double) Both(int x) => throw new InvalidOperationException("thrower"); }

abstract class Animal { public virtual string Sound() => "..."; }
class Fish : Animal { }
class Eel : Fish { }
class Cod : Fish { }
class Worm : Animal { }
class Dog : Animal { public override string Sound() => "woof"; }
class Pup : Dog { }
class MadeByName : Animal { public override string Sound() => "hello"; }

interface ISource<out T> { T Get(); }
sealed class Text : ISource<string> { public string Get() => "text"; }
sealed class Thing : ISource<object> { public object Get() => 5; }

delegate int Step(int x);

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)] static int One(IOnly only) => only.Value();
    [MethodImpl(MethodImplOptions.NoInlining)] static (long, double) Two(IPair pair) => pair.Both(3);
    [MethodImpl(MethodImplOptions.NoInlining)] static string Speak(Animal animal) => animal.Sound();
    [MethodImpl(MethodImplOptions.NoInlining)] static string Swim(Fish fish) => fish.Sound();
    [MethodImpl(MethodImplOptions.NoInlining)] static object Get(ISource<object> source) => source.Get();
    [MethodImpl(MethodImplOptions.NoInlining)] static int Apply(Step step) => step(10);
    [MethodImpl(MethodImplOptions.NoInlining)] static object Call(Func<object> make) => make();
    static int Twice(int x) => 2 * x;
    static int Negate(int x) => -x;

    static void Show(Func<object> action)
    {
        try { Console.WriteLine(action()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    static void Main()
    {
        Show(() => One(new Only()));
        Show(() => One(null));
        IPair boxed = new Boxed();
        Show(() => (Two(boxed), Two(boxed)));
        Show(() => Two(new Thrower()));
        var made = (Animal)Activator.CreateInstance(typeof(MadeByName));
        foreach (Animal animal in new List<Animal> { new Fish(), new Eel(), new Cod(), new Worm(), new Dog(), new Pup(), made })
            Console.WriteLine(Speak(animal));
        Console.WriteLine($"{Swim(new Eel())} {Get(new Text())} {Get(new Thing())}");

        int total = 0;
        Step add = x => total += x, twice = Twice, negate = Negate;
        Console.WriteLine($"{Apply(add)} {Apply(twice)} {Apply(negate)} {Apply(add + twice)} {Apply(twice + add)} {total}");
        Func<string> variant = () => "variant";
        Console.WriteLine(Call(variant));
        Show(() => Apply(null));
    }
}
