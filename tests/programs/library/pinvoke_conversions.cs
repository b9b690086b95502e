// Marshalling in both directions: converted structs by value, string arrays, out strings, callbacks that convert, and layouts.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using Microsoft.Win32.SafeHandles;

[StructLayout(LayoutKind.Sequential, CharSet = CharSet.Unicode, Pack = 2)]
struct Header
{
    public byte Kind;
    public char Letter;
    [MarshalAs(UnmanagedType.U1)] public bool IsSet;
    public long Length;
    [MarshalAs(UnmanagedType.ByValTStr, SizeConst = 4)] public string Tag;
    public Inner Inner;
    [MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public Small[] Pair;
    public Program.Start Hook;
}
[StructLayout(LayoutKind.Sequential)] class Inner { public string Text; public bool Flag; }
struct Small { public bool Flag; public float Real; }
struct Mixed { public double Real; public string Text; }
struct Large { public string First, Second; public bool Flag; }

static class Program
{
    public delegate nint Start(nint argument);
    delegate int CompareTexts(ref string left, ref string right);
    delegate Mixed Shuffle(Small small, Mixed mixed, Large large, char letter);
    delegate void Fill([In, Out, MarshalAs(UnmanagedType.LPArray, SizeParamIndex = 1)] bool[] flags, int count, out string text, StringBuilder buffer, Inner inner);

    [DllImport("libc")] static extern void qsort([In, Out] string[] items, nuint count, nuint size, CompareTexts compare);
    [DllImport("libc")] static extern int argz_create_sep(string text, int separator, out string first, out nuint length);
    [DllImport("libc")] static extern int pthread_create(out nint thread, nint attributes, Start start, nint argument);
    [DllImport("libc")] static extern int pthread_join(nint thread, out nint result);
    [DllImport("libc")] static extern SafeFileHandle dup(HandleRef descriptor);
    [DllImport("libc")] static extern int isatty(SafeFileHandle descriptor);
    [DllImport("libc", EntryPoint = "atoi", PreserveSig = false)] static extern void Check(string status);
    [DllImport("made-up", EntryPoint = "toupper")] static extern char Upper(char letter);

    /// <summary>A delegate that goes out through C and comes back in, where the pointer alone would give the original.</summary>
    static T ThroughC<T>(T callee) where T : Delegate
    {
        nint jump = Marshal.GetFunctionPointerForDelegate(callee), page = mmap(0, 4096, 7, 0x22, -1, 0);
        byte[] code = RuntimeInformation.ProcessArchitecture == Architecture.Arm64
            ? [0x50, 0, 0, 0x58, 0, 0x02, 0x1F, 0xD6, .. BitConverter.GetBytes(jump)] // ldr x16, jump; br x16
            : [0x49, 0xBB, .. BitConverter.GetBytes(jump), 0x41, 0xFF, 0xE3]; // mov r11, jump; jmp r11
        Marshal.Copy(code, 0, page, code.Length);
        GCHandle.Alloc(callee);
        return Marshal.GetDelegateForFunctionPointer<T>(page);
    }

    [DllImport("libc")] static extern nint mmap(nint address, nint size, int protection, int flags, int file, long offset);

    static void Main()
    {
        string[] words = ["pear", "fig", "ümlaut", "apple"];
        qsort(words, 4, 8, (ref left, ref right) => string.CompareOrdinal(left, right));
        argz_create_sep("one:two", ':', out string first, out nuint length);
        Console.WriteLine($"{string.Join(" ", words)} {first} {length}");

        Start start = argument => argument + Environment.CurrentManagedThreadId - Thread.CurrentThread.ManagedThreadId + 1;
        pthread_create(out nint thread, 0, start, 41);
        pthread_join(thread, out nint result);
        Console.WriteLine($"{result} {ReferenceEquals(start, Marshal.GetDelegateForFunctionPointer<Start>(Marshal.GetFunctionPointerForDelegate(start)))}");

        Mixed mixed = ThroughC<Shuffle>((small, mixed, large, letter) => new() { Real = small.Real + mixed.Real, Text = $"{small.Flag} {mixed.Text} {large.Second} {large.Flag} {letter}" })(
            new() { Flag = true, Real = 1.5f }, new() { Real = 2, Text = "é" }, new() { First = null, Second = "second", Flag = true }, 'q');
        bool[] flags = [true, false, true];
        var buffer = new StringBuilder("in", 16);
        ThroughC<Fill>((bool[] all, int count, out string text, StringBuilder given, Inner inner) =>
        {
            Array.Reverse(all, 0, 2);
            text = $"{all.Length} {given} {inner.Text}";
            given.Length = 1;
        })(flags, 3, out string said, buffer, new() { Text = "inner" });
        Console.WriteLine($"{mixed.Real} {mixed.Text} | {string.Join(",", flags)} {said} {buffer}");

        Console.WriteLine($"{Marshal.SizeOf<Header>()} {Marshal.SizeOf<Inner>()} {Marshal.SizeOf<bool>()} {Marshal.SizeOf<char>()} {Marshal.SizeOf<Guid>()}: " +
                          string.Join(" ", new[] { "Letter", "IsSet", "Length", "Tag", "Inner", "Pair", "Hook" }.Select(Marshal.OffsetOf<Header>)));
        nint memory = Marshal.AllocHGlobal(Marshal.SizeOf<Header>());
        Marshal.StructureToPtr(new Header { Letter = 'λ', Tag = "abcdef", Inner = new() { Text = "deep" }, Pair = [default, new() { Real = 4 }], Hook = start }, memory, false);
        Header header = Marshal.PtrToStructure<Header>(memory);
        Marshal.DestroyStructure<Header>(memory);
        Console.WriteLine($"{header.Letter} {header.Tag} {header.Inner.Text} {header.Pair[1].Real} {header.Hook(1)}");

        SafeFileHandle copy = dup(new HandleRef(null, 1));
        copy.Dispose();
        NativeLibrary.SetDllImportResolver(typeof(Program).Assembly, (name, _, _) => name == "made-up" ? NativeLibrary.Load("libc.so.6") : 0);
        Console.WriteLine(Upper('a'));
        foreach (Action bad in new Action[] { () => isatty(copy), () => Check("-2147024809"), () => Marshal.SizeOf<object>(), () => Marshal.OffsetOf<Small>("None") })
        {
            try { bad(); }
            catch (Exception e) { Console.WriteLine(e.GetType().Name); }
        }
        GC.KeepAlive(start);
    }
}
