// The files beside this one were written for it by commit 2bce877. Changing it would make the profile stale.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

interface IShape { double Area(); }
sealed class Circle(double radius) : IShape { public double Area() => Math.PI * Math.Pow(radius, 2); }
sealed class Square(double side) : IShape { public double Area() => side * side; }
class Box<T> { public override string ToString() => typeof(T).Name; }

[StructLayout(LayoutKind.Sequential, Pack = 1)]
struct Packed { public byte Tag; public long Value; }

static class Limits
{
    public static readonly int Rounds = 40;
    public static string Last;
}

static unsafe class Program
{
    [DllImport("libc")]
    static extern int abs(int value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Sum(int[] items)
    {
        int total = 0;
        fixed (int* first = items)
            for (int i = 0; i < items.Length; i++)
                total += first[i] + Unsafe.Add(ref items[0], i);
        return total;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static double Measure(object thing) => thing switch { IShape shape => shape.Area(), int number => number, _ => ((string)thing).Length };

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Guarded(ref Packed packed, Func<long, long> step)
    {
        try
        {
            lock (step)
                return packed.Value = checked(step(packed.Value) / packed.Tag++);
        }
        catch (ArithmeticException) when (packed.Tag == 1)
        {
            return -1;
        }
    }

    static void Main(string[] typeNames)
    {
        object[] things = [new Circle(1), new Square(2), 3, "four"];
        var grid = new double[4, 10];
        var packed = new Packed { Value = 7 };
        for (int i = 0; i < Limits.Rounds; i++)
            grid[i % 4, i / 4] = Measure(things[i % 4]) + Sum([i, abs(-i)]) + Guarded(ref packed, x => x + i);
        Console.WriteLine(Limits.Last = grid[3, 9].ToString());

        foreach (string name in typeNames)
            Console.WriteLine(Activator.CreateInstance(typeof(Box<>).MakeGenericType(Type.GetType(name))));
    }
}
