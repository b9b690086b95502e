// modes: -O0 jit
// Virtual and interface methods that differ only in a calling convention are overridden one by one.
using System;

unsafe interface IDescriber
{
    string Describe(delegate* unmanaged[Cdecl]<void> function);
    string Describe(delegate* unmanaged[Stdcall]<void> function);
}

unsafe class Grandparent
{
    public virtual string Describe(delegate* unmanaged[Cdecl]<void> function) => "grandparent cdecl";
    public virtual string Describe(delegate* unmanaged[Stdcall]<void> function) => "grandparent stdcall";
}

unsafe class Parent : Grandparent
{
    public override string Describe(delegate* unmanaged[Stdcall]<void> function) => "parent stdcall";
}

unsafe class Child : Parent, IDescriber
{
    public override string Describe(delegate* unmanaged[Cdecl]<void> function) => "child cdecl";
}

unsafe class Explicit : IDescriber
{
    string IDescriber.Describe(delegate* unmanaged[Stdcall]<void> function) => "explicit stdcall";
    string IDescriber.Describe(delegate* unmanaged[Cdecl]<void> function) => "explicit cdecl";
}

unsafe class Generic<T>
{
    public Generic(delegate* unmanaged[Cdecl, SuppressGCTransition]<T>[] functions) => Console.WriteLine("quick cdecl");
    public Generic(delegate* unmanaged[Stdcall, SuppressGCTransition]<T>[] functions) => Console.WriteLine("quick stdcall");
}

static unsafe class Program
{
    static void Main()
    {
        delegate* unmanaged[Cdecl]<void> cdecl = null;
        delegate* unmanaged[Stdcall]<void> stdcall = null;
        foreach (Grandparent describer in new[] { new Grandparent(), new Parent(), new Child() })
            Console.WriteLine($"{describer.Describe(cdecl)}, {describer.Describe(stdcall)}");
        foreach (IDescriber describer in new IDescriber[] { new Child(), new Explicit() })
            Console.WriteLine($"{describer.Describe(cdecl)}, {describer.Describe(stdcall)}");

        _ = new Generic<int>(new delegate* unmanaged[Stdcall, SuppressGCTransition]<int>[0]);
        _ = new Generic<int>(new delegate* unmanaged[Cdecl, SuppressGCTransition]<int>[0]);
        Console.WriteLine(typeof(delegate* unmanaged[Cdecl]<void>) == typeof(delegate* unmanaged[Stdcall]<void>));
    }
}
