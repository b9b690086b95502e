// A uses file tells apart overloads that differ only in a calling convention.
using System;
using System.Linq;

unsafe class Describer
{
    public static string Describe(delegate* unmanaged[Cdecl]<void> function) => "cdecl";
    public static string Describe(delegate* unmanaged[Stdcall]<void> function) => "stdcall";
}

static class Program
{
    static void Main()
    {
        Type type = Type.GetType(string.Concat("Descr".Concat("iber")));
        Console.WriteLine(type.GetMethods().Last(method => method.IsStatic).Invoke(null, [(nint)0]));
    }
}
