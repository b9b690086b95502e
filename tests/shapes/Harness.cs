// What the generated checks call. Each shape gets one line, on which WRONG marks a disagreement with C.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

static unsafe partial class Harness
{
    // As in registers.c.
    const int Mark = 424242, MaxSize = 512;

    struct Arguments
    {
        public fixed long Integers[3];
        public fixed double Reals[5];
        public fixed byte Stack[MaxSize];
    }

    class RawData { public byte First; }
    struct AfterByte<T> { public byte First; public T Second; }

    static readonly nint library = NativeLibrary.Load(AppContext.BaseDirectory + "libshapes.so");

    static nint Export(string name) => NativeLibrary.GetExport(library, name);
    static void Print(params object[] words) => Console.Write(" " + string.Join(' ', words));
    static void Require(bool holds, string subject) => Print(holds ? subject : "WRONG " + subject);
    static nint Offset<T>(ref byte start, ref T place) => Unsafe.ByteOffset(ref start, ref Unsafe.As<T, byte>(ref place));

    static nint Alignment<T>()
    {
        AfterByte<T> pair = default;
        return Offset(ref Unsafe.As<AfterByte<T>, byte>(ref pair), ref pair.Second);
    }

    static void Run(string name, delegate*<void> check)
    {
        Console.Write(name);
        check();
        Console.WriteLine();
    }

    static void NativeLayout(Type type, params string[] fields)
    {
        long[] numbers = [Marshal.SizeOf(type), .. Array.ConvertAll(fields, name => (long)Marshal.OffsetOf(type, name))];
        Print("native", string.Join(',', numbers));
        if (NativeLibrary.TryGetExport(library, "layout_" + type.Name, out nint inC))
            Require(new Span<long>((void*)inC, numbers.Length).SequenceEqual(numbers), "clang");
    }

    static byte[] NativeBytes(object value)
    {
        var bytes = new byte[Marshal.SizeOf(value) + MaxSize];
        fixed (byte* start = bytes)
            Marshal.StructureToPtr(value, (nint)start, false);
        return bytes;
    }

    /// <summary>A value whose padding is zero. So only the bytes that are not zero need to arrive.</summary>
    class Sample<T>(object box) where T : struct
    {
        readonly byte[] bytes = NativeBytes(box);
        readonly int size = Marshal.SizeOf(box);

        bool Matches(void* other, int start, int end)
        {
            for (int i = start; i < end; i++)
                if (bytes[i] != 0 && bytes[i] != ((byte*)other)[i - start])
                    return false;
            return true;
        }

        public void Expect(T value, string subject = "echo")
        {
            fixed (byte* other = NativeBytes(value))
                Require(Matches(other, 0, size), subject);
        }

        public T Echo(T value)
        {
            Expect(value, "callback");
            return value;
        }

        /// <summary>The marks that follow the struct show how many registers of each kind it took.</summary>
        string FindClasses(Action<nint, T> spy)
        {
            var seen = (Arguments*)Export("spied");
            spy(Export("spy"), (T)box);
            int integers = new Span<long>(seen->Integers, 3).IndexOf(Mark), reals = new Span<double>(seen->Reals, 3).IndexOf(Mark);
            if (integers + reals == 0)
                return Matches(seen->Stack, 0, size) ? "M" : null;
            if (integers == 0 || reals == 0)
                return Matches(reals == 0 ? seen->Integers : seen->Reals, 0, size) ? new string('I', integers) + new string('S', reals) : null;
            return Matches(seen->Integers, 0, 8) && Matches(seen->Reals, 8, size) ? "IS"
                : Matches(seen->Reals, 0, 8) && Matches(seen->Integers, 8, size) ? "SI" : null;
        }

        /// <summary>On Arm64 a struct takes up to four registers for reals, or else words, or else is passed by address.</summary>
        void CheckRegistersOnArm64(Action<nint, T> spy)
        {
            var seen = (Arguments*)Export("spied");
            spy(Export("spy"), (T)box);
            int integers = new Span<long>(seen->Integers, 3).IndexOf(Mark), reals = new Span<double>(seen->Reals, 5).IndexOf(Mark);
            bool matches = reals > 0 || size > 16 || Matches(seen->Integers, 0, size);
            for (int i = 0; i < reals; i++)
                matches &= Matches(seen->Reals + i, i * size / reals, (i + 1) * size / reals);
            Require(matches, $"{integers} words and {reals} reals");
        }

        /// <summary>The caller makes the calls, because dotnet does not marshal a generic parameter.</summary>
        public void PassEveryWay(Action<nint, T> spy, Func<nint, nint, long, T> give, Delegate echo)
        {
            Print(Convert.ToHexString(bytes, 0, size));
            if (size > MaxSize)
                return;
            if (RuntimeInformation.ProcessArchitecture == Architecture.Arm64)
            {
                CheckRegistersOnArm64(spy);
                return;
            }
            string classes = FindClasses(spy);
            Require(classes != null, classes ?? "argument");
            if (classes == null)
                return;

            fixed (byte* copy = (byte[])bytes.Clone())
            {
                Expect(give(Export("give_" + classes), (nint)copy, size), "result");
                // dotnet crashes if a callback's result fits in registers only once it is marshalled.
                if (classes != "M" && Unsafe.SizeOf<T>() > 16)
                    return;
                ((delegate* unmanaged<nint, byte*, void>)Export("call_" + classes))(Marshal.GetFunctionPointerForDelegate(echo), copy);
                Require(Matches(copy, 0, size), "returned");
            }
            GC.KeepAlive(echo);
        }
    }
}

