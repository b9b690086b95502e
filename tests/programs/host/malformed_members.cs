// What the runtime refuses when it is called: malformed accessors, and the default Equals of an inline array.
// modes: -O0 jit
using System;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.UnsafeAccessorKind;

struct Dial { int position; static int count; }
abstract class Abstract { }
class Safe { int code = 5; static void Swap(ref Safe safe) => safe = null; Safe twin; }
class Cell<T> { T item; string Put(int value) => "int"; string Put(T value) => "T"; string Only(T value) => "only"; }

[InlineArray(1)] struct One { int first; }
[InlineArray(2)] struct Names { string first; }
struct Holder { public One Inner; }

static class Cells<T>
{
    [UnsafeAccessor(Method)] public static extern string Put(Cell<T> cell, T value);
    [UnsafeAccessor(Field)] public static extern ref T item(Cell<T> cell);
}

unsafe class Program
{
    [UnsafeAccessor(Field, Name = "position")] static extern ref int FieldOfCopy(Dial dial);
    [UnsafeAccessor(StaticField, Name = "count")] static extern ref int StaticOfCopy(Dial dial);
    [UnsafeAccessor(Field, Name = "code")] static extern int FieldByValue(Safe safe);
    [UnsafeAccessor(Field, Name = "code")] static extern void FieldWithoutResult(Safe safe);
    [UnsafeAccessor(Field, Name = "code")] static extern ref int FieldWithArgument(Safe safe, int extra);
    [UnsafeAccessor(Field, Name = "code")] extern ref int NotStatic(Safe safe);
    [UnsafeAccessor(Field, Name = null)] static extern ref int code(Safe safe);
    [UnsafeAccessor(Method)] static extern void WithoutTarget();
    [UnsafeAccessor(Method, Name = "ToString")] static extern string OfPointer(int* target);
    [UnsafeAccessor(Method, Name = "ToString")] static extern string OfParameter<T>(T target);
    [UnsafeAccessor(Method, Name = "ToString")] static extern string OfArray(int[] target);
    [UnsafeAccessor((UnsafeAccessorKind)99)] static extern void OfUnknownKind(Safe safe);
    [UnsafeAccessor(Constructor)] static extern void MakesNothing();
    [UnsafeAccessor(Constructor)] static extern ref Safe MakesReference();
    [UnsafeAccessor(Constructor, Name = "Make")] static extern Safe MakesByName();
    [UnsafeAccessor(Constructor)] static extern Abstract MakesAbstract();
    [UnsafeAccessor(Method, Name = "Put")] static extern string PutClosed(Cell<int> cell, int value);
    [UnsafeAccessor(Method, Name = "Only")] static extern string OnlyClosed(Cell<int> cell, int value);
    [UnsafeAccessor(Field, Name = "item")] static extern ref int ItemClosed(Cell<int> cell);
    [UnsafeAccessor(Constructor)] [return: UnsafeAccessorType("Absent")] static extern object MakesAbsent();
    [UnsafeAccessor(Constructor)] [return: UnsafeAccessorType("Safe, Absent")] static extern object MakesFromAbsent();
    [UnsafeAccessor(Constructor)] [return: UnsafeAccessorType("Dial")] static extern object MakesStruct();
    [UnsafeAccessor(Field, Name = "code")] static extern ref int NamedAsString([UnsafeAccessorType("Safe")] string safe);
    [UnsafeAccessor(Field, Name = "twin")] [return: UnsafeAccessorType("Safe&")] static extern ref object NamedReference(Safe safe);
    [UnsafeAccessor(StaticMethod)] static extern void Swap(Safe owner, [UnsafeAccessorType("Safe&")] ref object safe);

    static object Swapped(object value)
    {
        Swap(null, ref value);
        return value;
    }

    static void Main()
    {
        Show("field of a copy", () => FieldOfCopy(default));
        Show("static of a copy", () => StaticOfCopy(default));
        Show("field by value", () => FieldByValue(new()));
        Show("field without a result", () => { FieldWithoutResult(new()); return null; });
        Show("field with an argument", () => FieldWithArgument(new(), 1));
        Show("not static", () => new Program().NotStatic(new()));
        Show("null name", () => code(new()));
        Show("without a target", () => { WithoutTarget(); return null; });
        Show("pointer", () => OfPointer(null));
        Show("parameter", () => OfParameter("text"));
        Show("array", () => OfArray([]));
        Show("unknown kind", () => { OfUnknownKind(new()); return null; });
        Show("makes nothing", () => { MakesNothing(); return null; });
        Show("makes a reference", () => MakesReference());
        Show("makes by name", () => MakesByName());
        Show("makes an abstract class", () => MakesAbstract());
        Show("overloads", () => (Cells<int>.Put(new(), 1), Cells<int>.item(new())));
        Show("closed overload", () => PutClosed(new(), 1));
        Show("closed method", () => OnlyClosed(new(), 1));
        Show("closed field", () => ItemClosed(new()));
        Show("absent type", () => MakesAbsent());
        Show("absent assembly", () => MakesFromAbsent());
        Show("named struct", () => MakesStruct());
        Show("named as a string", () => NamedAsString(""));
        Show("named reference", () => NamedReference(new()));
        Show("by reference", () => Swapped(new Safe()));
        Show("by reference, wrong", () => Swapped("text"));

        Show("one element", () => default(One).Equals(default(One)));
        Show("other type", () => default(One).Equals(1));
        Show("hash code", () => default(Names).GetHashCode());
        Show("as a field", () => default(Holder).Equals(default(Holder)));
        Show("hash code as a field", () => default(Holder).GetHashCode() == default(Holder).GetHashCode());
    }

    static void Show(string label, Func<object> probe)
    {
        try { Console.WriteLine($"{label}: {probe() ?? "null"}"); }
        catch (Exception e) { Console.WriteLine($"{label}: {e.GetType().Name}"); }
    }
}
