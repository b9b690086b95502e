// modes: -O0 jit
// ECMA-335 II.23.2.3, I.8.6.1.5: the calling convention is part of a function pointer's type, so overloads that differ
// only in it are different methods.
using System;
using System.Runtime.CompilerServices;

static unsafe class Generic<T>
{
    public static string Describe(delegate* unmanaged[Cdecl]<T, int> function) => "generic cdecl";
    public static string Describe(delegate* unmanaged[Stdcall]<T, int> function) => "generic stdcall";
    public static string Describe(delegate* unmanaged[SuppressGCTransition]<T, int> function) => "generic quick";
    public static string Describe(delegate* unmanaged<T, int> function) => "generic default";
}

static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Describe(delegate* unmanaged[Cdecl]<int, int> function) => "cdecl";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Describe(delegate* unmanaged[Stdcall]<int, int> function) => "stdcall";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Describe(delegate* unmanaged<int, int> function) => "default";

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Describe(delegate*<int, int> function) => "managed";

    static void Main()
    {
        Console.WriteLine(Describe((delegate* unmanaged[Cdecl]<int, int>)null));
        Console.WriteLine(Describe((delegate* unmanaged[Stdcall]<int, int>)null));
        Console.WriteLine(Describe((delegate* unmanaged<int, int>)null));
        Console.WriteLine(Describe((delegate*<int, int>)null));
        Console.WriteLine(Generic<int>.Describe((delegate* unmanaged[Cdecl]<int, int>)null));
        Console.WriteLine(Generic<int>.Describe((delegate* unmanaged[Stdcall]<int, int>)null));
        Console.WriteLine(Generic<int>.Describe((delegate* unmanaged[SuppressGCTransition]<int, int>)null));
        Console.WriteLine(Generic<int>.Describe((delegate* unmanaged<int, int>)null));
    }
}
