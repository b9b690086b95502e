using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

/// <summary>Each DynamicMethod is the one method of an assembly of its own, which the next one takes over when it has gone.</summary>
static unsafe class DynamicMethods
{
    /// <summary>Roughly what the JIT keeps for one, which the collector would otherwise not know of.</summary>
    const int NativeBytes = 16 * 1024;

    internal static IRuntimeMethodInfo Create(RuntimeModule module, string name, byte[] signature, DynamicResolver resolver)
    {
        var writer = new TableWriter(Native.monocc_emit_new_method_holder());
        writer.AddManifest(new() { Name = module.m_runtimeAssembly.GetSimpleName() }, Guid.Empty);
        int token = writer.Add(Table.MethodDef, Column.TypeMethods, TableWriter.GlobalType);
        writer.Set(Column.MethodFlags, token, (int)(MethodAttributes.Public | MethodAttributes.Static));
        writer.Set(Column.MethodImplFlags, token, (int)MethodImplAttributes.NoInlining);
        writer.Set(Column.MethodName, token, name);
        writer.Set(Column.MethodSignature, token, signature);
        writer.Set(Column.MethodRva, token, BodyOf(resolver, writer));

        MethodHandle* method = Native.monocc_emit_create_method(writer.Handle);
        method->Resolver = Native.monocc_handle_new(resolver, GCHandleType.WeakTrackResurrection);
        GC.AddMemoryPressure(NativeBytes);
        BindTokens(resolver, writer);
        return new RuntimeMethodInfoStub(MethodHandle.Wrap(method), resolver);
    }

    static byte[] BodyOf(DynamicResolver resolver, TableWriter writer)
    {
        byte[]? il = resolver.GetCodeInfo(out int maxStack, out int zeroesLocals, out int clauseCount);
        byte[]? section = resolver.GetRawEHInfo();
        if (section == null || section.Length == 0)
        {
            var clauses = new Clause[clauseCount];
            for (int i = 0; i < clauses.Length; i++)
                fixed (Clause* clause = &clauses[i])
                    resolver.GetEHInfo(i, clause);
            section = MethodBodies.SectionOf(clauses);
        }

        // The first token is that of the method's signature, which no instruction names.
        int locals = writer.Add(Table.StandAloneSig);
        writer.Set(Column.StandAloneSignature, locals, resolver.GetLocalsSignature());
        return MethodBodies.Write(il, maxStack, resolver.GetLocalsSignature().Length > 0 ? locals : 0, zeroesLocals != 0, section);
    }

    static void BindTokens(DynamicResolver resolver, TableWriter writer)
    {
        List<DynamicCallees.Call> calls = [];
        for (int row = 2, signatures = 1; row < resolver.m_scope.m_tokens.Count; row++)
        {
            object subject = resolver.m_scope.m_tokens[row];
            if (subject is string text)
            {
                writer.AddString(Tables.TokenOf(Table.UserString, row), text);
            }
            else if (subject is byte[] signature)
            {
                for (; signatures < row; signatures++)
                    writer.Add(Table.StandAloneSig);
                writer.Set(Column.StandAloneSignature, row, signature);
            }
            else if (subject != null)
            {
                Table methods = subject is VarArgMethod ? Table.MemberRef : Table.MethodDef;
                if ((subject as DynamicMethod ?? (subject as VarArgMethod)?.m_dynamicMethod) is { } callee)
                {
                    calls.Add(new(writer.Handle, Tables.TokenOf(methods, row), callee));
                    continue;
                }
                resolver.ResolveToken(row, out nint type, out nint method, out nint field);
                (Table table, nint handle) = method != 0 ? (methods, method) : field != 0 ? (Table.Field, field) : (Table.TypeDef, type);
                if (handle != 0)
                    Native.monocc_emit_bind_handle(writer.Handle, Tables.TokenOf(table, row), handle);
            }
        }
        DynamicCallees.Defer(resolver.m_method, calls);
    }

    /// <summary>CoreLib has seen that not even a finalizer can reach it.</summary>
    internal static void Destroy(MethodHandle* method)
    {
        Native.monocc_handle_free(method->Resolver);
        Native.monocc_emit_discard_method(method);
        GC.RemoveMemoryPressure(NativeBytes);
    }
}

[QCalls]
static unsafe class DynamicMethodQCalls
{
    public static void RuntimeMethodHandle_Destroy(RuntimeMethodHandleInternal method) => DynamicMethods.Destroy(MethodHandle.From(method));

    /// <summary>Invalid IL must show now. The code itself can wait for the first call.</summary>
    public static void ReflectionInvocation_CompileMethod(RuntimeMethodHandleInternal method)
    {
        if (Native.monocc_emit_find_fault(MethodHandle.From(method)) is var fault && fault != null)
            throw new InvalidProgramException(Utf8.Decode(fault));
    }
}

static partial class ModuleHandlePatches
{
    public static IRuntimeMethodInfo GetDynamicMethod(RuntimeModule module, string name, byte[] signature, Resolver resolver) =>
        DynamicMethods.Create(module, name, signature, (DynamicResolver)resolver);
}
