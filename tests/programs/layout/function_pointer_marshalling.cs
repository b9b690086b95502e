// A call through an unmanaged function pointer converts its values as a P/Invoke with no directives does.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

struct Flags { public bool First, Second; }
struct Reading { public byte Unit; public long? Value; [MarshalAs(UnmanagedType.Currency)] public decimal Price; }
[InlineArray(3)] struct Names { string first; }
[InlineArray(3)] struct Switches { bool first; }
[StructLayout(LayoutKind.Sequential)] class Point { public int X, Y; }

static unsafe class Program
{
    delegate int Comparer(int* left, int* right);

    static readonly nint libc = NativeLibrary.Load("libc.so.6");
    static nint C(string name) => NativeLibrary.GetExport(libc, name);

    [DllImport("libc")] static extern long labs([MarshalAs(UnmanagedType.Currency)] decimal amount);
    [DllImport("libc")] static extern nint memcpy([MarshalAs(UnmanagedType.Currency)] out decimal to, in long from, nint size);

    static void Main()
    {
        byte two = 2;
        Console.WriteLine(((delegate* unmanaged<bool, int>)C("abs"))(*(bool*)&two));
        Console.WriteLine(((delegate* unmanaged<char, char>)C("toupper"))('q'));
        Console.WriteLine(((delegate* unmanaged[Cdecl]<string, nint>)C("strlen"))("naïve"));
        Console.WriteLine(((delegate* unmanaged<string, string>)C("strdup"))("copied"));
        Console.WriteLine(((delegate* unmanaged<Flags, long>)C("labs"))(new Flags { Second = true }));
        Console.WriteLine(((delegate* unmanaged<long, Flags>)C("labs"))(256L << 32).Second);

        var text = new StringBuilder(16);
        ((delegate* unmanaged<StringBuilder, string, void>)C("strcpy"))(text, "built");
        int[] numbers = [3, 1, 2];
        ((delegate* unmanaged<int[], nint, nint, Comparer, void>)C("qsort"))(numbers, 3, 4, (left, right) => *left - *right);
        var point = new Point();
        ((delegate* unmanaged<Point, int[], nint, void>)C("memcpy"))(point, numbers, 8);
        Console.WriteLine($"{text} {string.Join(',', numbers)} {point.X} {point.Y}");

        // Nothing is left from the round before.
        foreach (int size in new[] { 4, 0 })
        {
            ((delegate* unmanaged<out bool, int, nint, void>)C("memset"))(out bool isSet, 7, size);
            Console.WriteLine(isSet && size > 0);
        }

        var reading = new Reading { Unit = 1, Value = 5, Price = 1.23456m };
        Reading copy = default;
        ((delegate* unmanaged<ref Reading, ref Reading, nint, void>)C("memcpy"))(ref copy, ref reading, Marshal.SizeOf<Reading>());
        memcpy(out decimal amount, 15000, 8);
        Console.WriteLine($"{copy.Unit} {copy.Value} {copy.Price} {labs(-2.5m)} {amount}");

        Switches switches = default;
        switches[2] = true;
        ((delegate* unmanaged<int[], ref Switches, nint, void>)C("memcpy"))(numbers, ref switches, 12);
        Console.WriteLine(string.Join(',', numbers));

        Names names = default;
        (names[0], names[2]) = ("first", "third");
        nint* native = stackalloc nint[3];
        Marshal.StructureToPtr(names, (nint)native, false);
        Console.WriteLine($"{Marshal.PtrToStringUTF8(native[2])} {native[1]} {Marshal.PtrToStructure<Names>((nint)native)[2]}");
        Marshal.DestroyStructure<Names>((nint)native);
    }
}
