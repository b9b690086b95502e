// However it is asked for, there is no type for an array whose elements are over 65535 bytes.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

[StructLayout(LayoutKind.Sequential, Size = 65536)] struct Slab { }
[StructLayout(LayoutKind.Sequential, Size = 65535)] struct Largest { }
class Holder { public Slab[] Slabs; }

static class Program
{
    static object other = "";

    static void Try(Func<object> make, bool showsMessage = true)
    {
        try { Console.WriteLine(make()); }
        catch (TypeLoadException e) { Console.WriteLine(showsMessage ? e.Message : "TypeLoadException"); }
    }

    static void Main()
    {
        Try(() => new Largest[2]);
        Try(() => new Largest?[1]);
        Try(() => new Slab[1, 1]);
        Try(() => new Slab[1][]);
        Try(() => typeof(Slab[]));
        Try(() => typeof(List<Slab[]>));
        Try(() => other is Slab[]);
        Try(() => new List<Slab>());
        Try(() => Array.Empty<Slab>());
        Try(() => new Holder().Slabs == null);
        Try(() => typeof(Slab).MakeArrayType(2));
        Try(() => Array.CreateInstance(typeof(Slab), 1));
        Try(() => Type.GetType("Slab[]"));
        Try(() => typeof(Holder).GetField("Slabs").FieldType, showsMessage: false);
    }
}
