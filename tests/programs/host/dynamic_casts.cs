// IDynamicInterfaceCastable in every kind of cast and call, and implementations that are not valid.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

interface IShape { double Area(double scale, long a, long b, long c, long d, long e, long f); string Name => "shape"; (long, long, long) Box(); }
interface ISource<out T> { T Get(); string Pair<U>(U other); }
interface IOwn { int Own(); }
interface IUnmarked { void Run(); }
interface INothing { void Run(); }
interface IClass { void Run(); }
interface IOther { void Run(); }
interface IUnfinished { void Run(); }

[DynamicInterfaceCastableImplementation]
interface IShapeImplementation : IShape
{
    double IShape.Area(double scale, long a, long b, long c, long d, long e, long f) => scale * (a + b + c + d + e + f) + ((IOwn)this).Own();
    (long, long, long) IShape.Box() => (1, 2, Name.Length);
}

[DynamicInterfaceCastableImplementation]
interface ISourceImplementation<T> : ISource<T>
{
    T ISource<T>.Get() => (T)((Proxy)(object)this).Value;
    string ISource<T>.Pair<U>(U other) => $"{Get()} {other}";
}

[DynamicInterfaceCastableImplementation]
interface IDisposableImplementation : IDisposable { void IDisposable.Dispose() => Console.WriteLine("  disposed"); }

[DynamicInterfaceCastableImplementation]
interface IUnfinishedImplementation : IUnfinished;

interface IUnmarkedImplementation : IUnmarked { void IUnmarked.Run() { } }

// The only class that declares IShape, which must not be taken for the only receiver.
sealed class Square : IShape
{
    public double Area(double scale, long a, long b, long c, long d, long e, long f) => -1;
    public (long, long, long) Box() => default;
}

class Proxy(object value) : IDynamicInterfaceCastable, IOwn
{
    public object Value => value;
    public bool Accepts = true;
    public int Questions;

    public int Own() => 100;

    public bool IsInterfaceImplemented(RuntimeTypeHandle handle, bool throws)
    {
        Type type = Type.GetTypeFromHandle(handle);
        if (++Questions < 3)
            Console.WriteLine($"  asked {type.Name} {throws}");
        return type == typeof(ICloneable) ? throw new FormatException() : Accepts;
    }

    public RuntimeTypeHandle GetInterfaceImplementation(RuntimeTypeHandle handle)
    {
        Type type = Type.GetTypeFromHandle(handle);
        return type == typeof(IShape) ? typeof(IShapeImplementation).TypeHandle
            : type == typeof(ISource<int>) ? typeof(ISourceImplementation<int>).TypeHandle
            : type == typeof(ISource<object>) || type == typeof(ISource<string>) ? typeof(ISourceImplementation<string>).TypeHandle
            : type == typeof(IDisposable) || type == typeof(IOther) ? typeof(IDisposableImplementation).TypeHandle
            : type == typeof(IUnmarked) ? typeof(IUnmarkedImplementation).TypeHandle
            : type == typeof(IUnfinished) ? typeof(IUnfinishedImplementation).TypeHandle
            : type == typeof(IClass) ? typeof(string).TypeHandle
            : default;
    }
}

sealed class Heir() : Proxy(null);

struct Boxed : IDynamicInterfaceCastable
{
    public bool IsInterfaceImplemented(RuntimeTypeHandle type, bool throws) => true;
    public RuntimeTypeHandle GetInterfaceImplementation(RuntimeTypeHandle type) => default;
}

static class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object Make(object value = null, bool accepts = true) => new Proxy(value) { Accepts = accepts };

    static double AreaOf<T>(T shape) where T : IShape => shape.Area(0.5, 1, 2, 3, 4, 5, 6);

    static string Ran(Action action)
    {
        action();
        return "ran";
    }

    static int CountQuestions()
    {
        var proxy = new Proxy(null);
        int accepted = 0;
        for (int i = 0; i < 1000; i++)
        {
            proxy.Accepts = i % 4 == 0;
            accepted += proxy is IShape ? proxy.Questions : 0;
        }
        return accepted;
    }

    static void Main()
    {
        Show("is", () => (Make() is IShape, Make(accepts: false) is IShape, Make() is IOwn, Make() is Square, Make() is int[]));
        Show("known type", () => (new Proxy(null) is IShape, (IShape)(object)new Heir() != null));
        Show("refused", () => (IShape)Make(accepts: false));
        Show("throws", () => Make() is ICloneable);
        Show("struct", () => (object)new Boxed() is IShape);
        Show("in a loop", () => CountQuestions());
        Show("calls", () => (AreaOf((IShape)Make()), AreaOf<IShape>(new Square()), ((IShape)Make()).Name, ((IShape)Make()).Box()));
        Show("generic", () => (((ISource<int>)Make(7)).Get(), ((ISource<int>)Make(8)).Pair(1.5)));
        Show("variant", () => ((ISource<object>)Make("text")).Pair('c'));
        Show("class library's", () => (Make() is IEnumerable<int>, Ran(((IDisposable)Make()).Dispose)));
        Show("delegate", () => new Func<int>(((ISource<int>)Make(9)).Get)());
        Show("array", () => Ran(() => ((object[])new IShape[1])[0] = Make()));
        Show("array, refused", () => Ran(() => ((object[])new IShape[1])[0] = Make(accepts: false)));
        Show("reflection", () => (typeof(IShape).IsInstanceOfType(Make()), typeof(IShape).IsAssignableFrom(typeof(Proxy))));
        Show("invoked", () => typeof(IShape).GetMethod("Box").Invoke(Make(), null));
        Show("unmarked", () => Ran(() => ((IUnmarked)Make()).Run()));
        Show("nothing", () => Ran(() => ((INothing)Make()).Run()));
        Show("class", () => Ran(() => ((IClass)Make()).Run()));
        Show("other", () => Ran(() => ((IOther)Make()).Run()));
        Show("unfinished", () => Ran(() => ((IUnfinished)Make()).Run()));
    }

    static void Show(string label, Func<object> probe)
    {
        try { Console.WriteLine($"{label}: {probe()}"); }
        catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
    }
}
