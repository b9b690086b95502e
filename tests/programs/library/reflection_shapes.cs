// Reflection on unusual members: generics and their parameters, interfaces, arrays, statics, modifiers and accessors.
// modes: -O0 jit jit
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[AttributeUsage(AttributeTargets.All, Inherited = false)]
class TagAttribute<T>(object boxed, T[] values, Type type) : Attribute
{
    public object Extra;
    public override string ToString() => $"{boxed}:{boxed?.GetType().Name} [{string.Join(",", values)}] {type} {Extra}";
}

interface IShape { double Area { get; } string Name() => "shape"; static abstract int Corners { get; } }
abstract class Base { public virtual int Level => 1; protected virtual void Hook() { } public int Plain() => 7; private void Hidden() { } }
class Middle : Base { public override int Level => 2; public new virtual int Plain() => 8; }
sealed class Leaf : Middle, IShape, IDisposable
{
    public static int Corners => 4;
    public double Area => 1.5;
    public sealed override int Level => 3;
    void IDisposable.Dispose() { }
    public int this[int row, string column] { get => row + column.Length; }
    public string Label { get; init; }
}

struct Cell(int value) : IComparable<Cell>
{
    public int Value = value;
    public int CompareTo(Cell other) => Value - other.Value;
    public void Bump() => Value++;
    public override string ToString() => $"cell {Value}";
}

unsafe class Store
{
    public static Cell Shared = new(5);
    public static readonly long Fixed = 9;
    [ThreadStatic] public static string PerThread;
    public volatile int Flag;
    public int? Maybe;
    public int* Pointer;
    public (long, long, long, long, long) Wide = (1, 2, 3, 4, 5);
    int secret = 11;
    static string motto = "festina";
    Store(int secret) => this.secret = secret;
    public Store() { }

    [Tag<DayOfWeek>(DayOfWeek.Friday, [DayOfWeek.Monday], typeof(Dictionary<,>), Extra = new[] { 1.5 })]
    public ref int Reach() => ref secret;
    public static int? Half(int? number, ref Cell? cell, in double scale, DayOfWeek day = DayOfWeek.Sunday) { cell = new Cell((int)scale); return number / 2; }
    public static (long, long, long, long, long) Turn((long a, long b, long c, long d, long e) v, byte step, float more) => (v.e, v.a + step, v.b, v.c, (long)(v.d + more));
    public static TOut Pick<TIn, TOut>(TIn key, List<TOut> items) where TIn : struct, IComparable<TIn> where TOut : Base, new() => items[0];
    public static string Greet(string name, int times) => string.Concat(Enumerable.Repeat(name, times));
    int Twice(int by) => secret * by;
}

static class Program
{
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    delegate int CompareCell(ref Cell self, Cell other);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "secret")] static extern ref int Secret(Store store);
    [UnsafeAccessor(UnsafeAccessorKind.StaticField)] static extern ref string motto(Store store);
    [UnsafeAccessor(UnsafeAccessorKind.Method)] static extern int Twice([UnsafeAccessorType("Store")] object store, int by);
    [UnsafeAccessor(UnsafeAccessorKind.Constructor)] static extern Store Make(int secret);
    [UnsafeAccessor(UnsafeAccessorKind.Method)] static extern void Absent(Store store);
    static class Lists<T> { [UnsafeAccessor(UnsafeAccessorKind.Field)] public static extern ref T[] _items(List<T> list); }
    [DllImport("libc", EntryPoint = "abs")] static extern int Absolute([MarshalAs(UnmanagedType.I4)] int value);

    static void Show(string label, IEnumerable<object> items) => Console.WriteLine($"{label}: {string.Join("; ", items)}");

    static void Try(Action action)
    {
        try { action(); }
        catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
    }

    static void Members()
    {
        Show("methods", typeof(Leaf).GetMethods(All).Select(m => $"{m.DeclaringType.Name}.{m.Name}<{m.GetBaseDefinition().DeclaringType.Name}"));
        Show("properties", typeof(Leaf).GetProperties());
        Show("fields", typeof(Store).GetFields(All));
        Show("struct", typeof(Cell).GetMembers());
        Show("array", typeof(int[,]).GetMembers(All | BindingFlags.DeclaredOnly));
        Show("map", typeof(Leaf).GetInterfaceMap(typeof(IShape)).TargetMethods.Select(m => $"{m.DeclaringType}.{m.Name}"));
        Show("init", typeof(Leaf).GetProperty("Label").SetMethod.ReturnParameter.GetRequiredCustomModifiers());
        Show("volatile", typeof(Store).GetField("Flag").GetRequiredCustomModifiers());
        Show("nested", typeof(Program).GetNestedTypes(All).Where(t => t.Name[0] != '<'));
        Show("attributes", typeof(Store).GetMethod("Reach").GetCustomAttributes(false));
        MethodInfo import = typeof(Program).GetMethod("Absolute", All);
        Console.WriteLine($"{import.GetCustomAttribute<DllImportAttribute>().EntryPoint} {import.GetParameters()[0].GetCustomAttribute<MarshalAsAttribute>().Value}");
        Console.WriteLine($"{typeof(Cell).StructLayoutAttribute.Value} {typeof(Leaf).IsVisible} {typeof(List<int>.Enumerator).IsVisible} {MethodBase.GetCurrentMethod()}");
        Console.WriteLine($"{typeof(Program).Assembly.EntryPoint} {Type.GetType("leaf", true, true)} {Type.GetType("System.Collections.Generic.List`1[[Cell]][]")} {Type.GetType("Nothing") == null}");
        Console.WriteLine(new NullabilityInfoContext().Create(typeof(Store).GetField("Maybe")).ReadState);
    }

    static void Generics()
    {
        MethodInfo pick = typeof(Store).GetMethod("Pick");
        Console.WriteLine($"{pick} {pick.ContainsGenericParameters} {pick.GetParameters()[1].ParameterType.GenericTypeArguments[0] == pick.ReturnType}");
        foreach (Type parameter in pick.GetGenericArguments().Concat(typeof(Nullable<>).GetGenericArguments()))
            Console.WriteLine($"{parameter} of {parameter.DeclaringMethod?.Name}: {parameter.GenericParameterAttributes}; {parameter.BaseType}; " +
                              $"{string.Join(",", parameter.GetGenericParameterConstraints())}; {string.Join(",", parameter.GetInterfaces())}");
        MethodInfo closed = pick.MakeGenericMethod(typeof(Cell), typeof(Leaf));
        Console.WriteLine($"{closed} {closed.GetGenericMethodDefinition() == pick} {closed == pick.MakeGenericMethod(typeof(Cell), typeof(Leaf))}");
        Try(() => pick.MakeGenericMethod(typeof(string), typeof(Leaf)));
        Try(() => typeof(Nullable<>).MakeGenericType(typeof(string)));
        Console.WriteLine($"{typeof(SortedList<,>).MakeGenericType(typeof(Cell), typeof(Leaf[])).GetMethod("Add")} {typeof(List<>).GetProperty("Item")}");
    }

    static unsafe void Calls()
    {
        var store = new Store();
        object[] arguments = [9, null, 2.5, Type.Missing];
        Console.WriteLine($"{typeof(Store).GetMethod("Half").Invoke(null, arguments)} {arguments[1]} {typeof(Store).GetMethod("Reach").Invoke(store, null)}");
        Console.WriteLine(typeof(Store).GetMethod("Turn").Invoke(null, [store.Wide, (byte)200, 1.5f]));
        Console.WriteLine($"{typeof(Base).GetProperty("Level").GetValue(new Leaf())} {typeof(IShape).GetMethod("Name").Invoke(new Leaf(), null)} {typeof(Leaf).GetProperty("Item").GetValue(new Leaf(), [2, "abc"])}");
        Console.WriteLine($"{Activator.CreateInstance(typeof(string), 'x', 3)} {typeof(Cell).GetConstructors()[0].Invoke([4])} {typeof(int?).GetProperty("HasValue").GetValue(3)}");
        foreach ((string name, object value) in new (string, object)[] { ("Shared", new Cell(6)), ("PerThread", "mine"), ("Maybe", 4), ("Maybe", null), ("Flag", (short)2), ("Wide", null) })
        {
            typeof(Store).GetField(name).SetValue(store, value);
            Console.Write($"{typeof(Store).GetField(name).GetValue(store)}|");
        }
        store.Pointer = (int*)48;
        Console.WriteLine($"{Store.Shared} {Store.PerThread} {(nint)Pointer.Unbox(typeof(Store).GetField("Pointer").GetValue(store))} {((Store)RuntimeHelpers.GetUninitializedObject(typeof(Store))).Wide}");
        Try(() => typeof(Store).GetField("Fixed").SetValue(null, 1L));
        Try(() => typeof(Base).GetMethod("Plain").Invoke(store, null));
    }

    static void Delegates()
    {
        MethodInfo greet = typeof(Store).GetMethod("Greet");
        Func<int, string> closed = greet.CreateDelegate<Func<int, string>>("ab");
        var cell = new Cell(3);
        object box = cell;
        Delegate.CreateDelegate(typeof(Action), box, "Bump").DynamicInvoke();
        Console.WriteLine($"{closed(2)} {closed.Target} {box} {typeof(Cell).GetMethod("CompareTo").CreateDelegate<CompareCell>()(ref cell, new(1))}");
        Console.WriteLine($"{greet.CreateDelegate<Func<string, int, string>>() == Store.Greet} {new Func<string>(box.ToString).Method.DeclaringType} {new Func<int>(((Base)new Leaf()).Plain).Method}");
        Console.WriteLine(typeof(IShape).GetProperty("Area").GetMethod.CreateDelegate<Func<Leaf, double>>()(new Leaf()));
        Try(() => greet.CreateDelegate<Func<int, int, string>>());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Frames<T>(List<T> unused)
    {
        Console.WriteLine($"{new System.Diagnostics.StackTrace().GetFrame(1).GetMethod()} {new System.Diagnostics.StackFrame().GetMethod()}");
        try { throw new FormatException(); }
        catch (FormatException e) { Console.WriteLine($"{e.TargetSite.Name} {new System.Diagnostics.StackTrace(e)}{Assembly.GetCallingAssembly().GetName().Name}"); }
    }

    static void Main()
    {
        Frames<int>(null);
        Members();
        Generics();
        Calls();
        Delegates();
        Store store = Make(20);
        Secret(store)++;
        Console.WriteLine($"{Twice(store, 2)} {motto(null)} {Lists<Cell>._items(new(7)).Length}");
        Try(() => Absent(store));
    }
}
