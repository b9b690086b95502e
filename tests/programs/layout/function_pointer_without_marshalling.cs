// modes: -O0 jit
// With [DisableRuntimeMarshalling], bool is one byte and char is two, through a function pointer as in a P/Invoke.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[assembly: DisableRuntimeMarshalling]

struct Flags { public bool First, Second; }

static unsafe class Program
{
    static void Main()
    {
        nint abs = NativeLibrary.GetExport(NativeLibrary.Load("libc.so.6"), "abs");
        Console.WriteLine(((delegate* unmanaged<int, bool>)abs)(256));
        Console.WriteLine(((delegate* unmanaged<char, int>)abs)('\u0141'));
        Console.WriteLine(((delegate* unmanaged<int, Flags>)abs)(256).Second);
    }
}
