// What a Type can say and do without reflection on members: names, shapes, arrays, Activator and blittable marshalling.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Shop;

struct Pair { public int Left; public double Right; }
class Made { public int Value = 7; public class Inner<T> : List<T> { } }
class Lazy { static Lazy() => Console.WriteLine("initialised"); }
enum Twice { B = 2, A = 1, AlsoA = 1, Zero = 0 }

static unsafe class Program
{
    static void Main()
    {
        foreach (Type type in new[] { typeof(Made.Inner<Pair>), typeof(Dictionary<,>), typeof(int?[,]), typeof(byte*), typeof(Twice) })
            Console.WriteLine($"{type.Name} | {type} | {type.FullName} | {type.Namespace} | {type.BaseType} | {type.GetElementType()}");
        Console.WriteLine($"{typeof(Made.Inner<int>).GetGenericTypeDefinition()} {typeof(Made.Inner<int>).DeclaringType} {Twice.A}");
        Console.WriteLine($"{Assembly.GetExecutingAssembly().GetName().Name} {Assembly.GetEntryAssembly() == typeof(Pair).Assembly}");

        Console.WriteLine($"{((Made)Activator.CreateInstance(typeof(Made))).Value} {Activator.CreateInstance(typeof(Pair))}");
        try { Activator.CreateInstance(typeof(Uri)); } catch (MissingMethodException e) { Console.WriteLine(e.Message); }
        RuntimeHelpers.RunClassConstructor(typeof(Lazy).TypeHandle);
        var based = (int[,])Array.CreateInstance(typeof(int), [2, 2], [10, -1]);
        based[11, -1] = 8;
        Console.WriteLine($"{based.GetValue(11, -1)} {Array.CreateInstance(typeof(Pair), 3).GetValue(2)} {Enum.GetValues(typeof(Twice))}");

        byte* native = stackalloc byte[Marshal.SizeOf<Pair>()];
        Marshal.StructureToPtr(new Pair { Left = 3, Right = 0.5 }, (nint)native, false);
        Console.WriteLine($"{Marshal.SizeOf<Pair>()} {Marshal.PtrToStructure<Pair>((nint)native).Right}");
    }
}
