using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>
/// Binds the calls that dynamic methods make of each other. These can form a cycle, so a method has its handle first. Any thread
/// that then asks for it binds what is left, and so neither waits for another nor compiles a method that is half made.
/// </summary>
static unsafe class DynamicCallees
{
    internal readonly record struct Call(nint Holder, int Token, DynamicMethod Callee);

    static readonly ConditionalWeakTable<DynamicMethod, List<Call>> unbound = [];

    internal static void Defer(DynamicMethod caller, List<Call> calls)
    {
        if (calls.Count > 0)
            unbound.AddOrUpdate(caller, calls);
    }

    internal static RuntimeMethodHandle BoundHandleOf(DynamicMethod method)
    {
        RuntimeMethodHandle handle = HandleOf(method);
        if (unbound.TryGetValue(method, out _))
            BindAllFrom(method);
        return handle;
    }

    static void BindAllFrom(DynamicMethod root)
    {
        List<DynamicMethod> reached = [root];
        HashSet<object> seen = new(ReferenceEqualityComparer.Instance) { root };
        for (int next = 0; next < reached.Count; next++)
        {
            if (!unbound.TryGetValue(reached[next], out List<Call>? calls))
                continue;
            foreach ((nint holder, int token, DynamicMethod callee) in calls)
            {
                Native.monocc_emit_bind_handle(holder, token, HandleOf(callee).Value);
                if (seen.Add(callee))
                    reached.Add(callee);
            }
        }
        // Only now, since a method that is not listed counts as ready, with all that it reaches.
        foreach (DynamicMethod method in reached)
            unbound.Remove(method);
    }

    static RuntimeMethodHandle HandleOf(DynamicMethod method)
    {
        if (method._methodHandle == null)
            lock (method)
                CreateUnlessDone(method);
        return new(method._methodHandle!);
    }

    static void CreateUnlessDone(DynamicMethod method)
    {
        if (method._methodHandle != null)
            return;
        var module = (RuntimeModule)method._module;
        if (method._dynamicILInfo is { } info)
            info.GetCallableMethod(module, method);
        else if (method._ilGenerator is { ILOffset: > 0 } generator)
            generator.GetCallableMethod(module, method);
        else
            throw new InvalidOperationException(SR.Format(SR.InvalidOperation_BadEmptyMethodBody, method.Name));
    }
}

[Patches("System.Reflection.Emit.DynamicMethod")]
static class DynamicMethodPatches
{
    public static RuntimeMethodHandle GetMethodDescriptor(DynamicMethod method) => DynamicCallees.BoundHandleOf(method);
}
