// What reflection/ answers with. contract/reflection_records.h explains the layouts, and a unit test compares the two.
#pragma warning disable CS0649 // C++ writes these fields.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

unsafe struct RecordList(TypeRecord** items, long count)
{
    internal readonly TypeRecord** Items = items;
    internal readonly long Count = count;

    /// <summary>The list is good for as long as the array is in use.</summary>
    internal static RecordList Of(nint* handles, int count)
    {
        var records = new nint[count];
        for (int i = 0; i < count; i++)
            records[i] = (nint)TypeRecord.FromHandle(handles[i]);
        return new((TypeRecord**)Unsafe.AsPointer(ref System.Runtime.InteropServices.MemoryMarshal.GetArrayDataReference(records)), count);
    }

    internal static RecordList Of(Type[] types)
    {
        var handles = new nint[types.Length];
        for (int i = 0; i < handles.Length; i++)
            handles[i] = ((RuntimeType)types[i]).m_handle;
        fixed (nint* first = handles)
            return Of(first, handles.Length);
    }

    internal readonly T[] ToArray<T>(int skip = 0) where T : class
    {
        var types = new T[Count - skip];
        for (int i = 0; i < types.Length; i++)
            types[i] = Unsafe.As<T>(Items[skip + i]->Type);
        return types;
    }
}

unsafe struct RowList
{
    internal int* List;
    internal int First, Count;

    internal readonly int this[int index] => List == null ? First + index : List[index];
}

unsafe struct MethodHandle
{
    internal nint Method;
    internal TypeRecord* Owner;
    internal byte* Name;
    internal int Token;
    internal MethodAttributes Attributes;
    internal MethodImplAttributes ImplAttributes;
    internal int Slot, Next, IsGenericDefinition;
    internal RecordList Arguments;
    internal void* Code;
    internal volatile delegate*<void*, void**, ref byte, void> Invoker;
    internal Override* LastOverride;
    internal nint Resolver;

    internal static MethodHandle* From(RuntimeMethodHandleInternal method) => (MethodHandle*)method.Value;
    internal static MethodHandle* From(IRuntimeMethodInfo method) => From(method.Value);
    internal static RuntimeMethodHandleInternal Wrap(MethodHandle* method) => new((nint)method);
    internal static IRuntimeMethodInfo InfoOf(MethodHandle* method) => new RuntimeMethodInfoStub(Wrap(method), null!);

    internal readonly bool IsStatic => (Attributes & MethodAttributes.Static) != 0;
    internal readonly bool IsConstructor => (Attributes & MethodAttributes.RTSpecialName) != 0 && Name[0] == '.';
    internal readonly bool CanBeOverridden =>
        (Attributes & (MethodAttributes.Virtual | MethodAttributes.Static)) == MethodAttributes.Virtual &&
        ((Attributes & MethodAttributes.Final) == 0 || Owner->Table.IsInterface);
}

unsafe struct FieldHandle
{
    internal nint Field;
    internal TypeRecord* Owner;
    internal byte* Name;
    internal int Token;
    internal FieldAttributes Attributes;

    internal static FieldHandle* From(RuntimeFieldHandleInternal field) => (FieldHandle*)field.Value;
    internal static FieldHandle* From(RtFieldInfo field) => (FieldHandle*)field.GetFieldDesc();
    internal static IRuntimeFieldInfo InfoOf(FieldHandle* field) => new RuntimeFieldInfoStub(new((nint)field), null!);
}

unsafe struct Override
{
    internal TypeRecord* Receiver;
    internal MethodHandle* Target;
}

unsafe struct StaticPlace
{
    internal byte* Address;
    internal void* ThreadStatic;
    internal ClassState* ClassState;
}

unsafe struct TokenRecord
{
    internal void* Handle;
    internal byte* Symbol;
    internal ulong Size;
}

/// <summary>As in frontend/import/invokers.h.</summary>
enum Entrance : byte { Direct, ForObjects, Virtual, Pointer, DelegateOpen, DelegatePacking }

enum Failure { None, NotCompiled, Unsupported, MissingAssembly, Invalid, Corrupt }

static unsafe class ReflectionErrors
{
    static void Raise(Failure failure, byte* text)
    {
        string message = Utf8.Decode(text);
        if (failure == Failure.NotCompiled)
            Faults.NotCompiled(message);
        throw failure switch
        {
            Failure.Unsupported => new PlatformNotSupportedException("monocc: " + message),
            Failure.MissingAssembly => new FileNotFoundException(message),
            Failure.Corrupt => new BadImageFormatException(message),
            _ => new TypeLoadException(message),
        };
    }

    internal static ArgumentException Violation(int index, Type argument, MemberInfo definition, Type parameter) =>
        new(SR.Format(SR.Argument_GenConstraintViolation, index.ToString(), argument, definition, parameter), new TypeLoadException());
}

/// <summary>What `ldtoken` of a member calls, where the compiler could not use the token itself.</summary>
static unsafe class MemberHandles
{
    static RuntimeFieldHandle ForField(TokenRecord* token)
    {
        if (token->Handle == null)
            token->Handle = Native.monocc_reflect_field_of_token(token);
        return new(FieldHandle.InfoOf((FieldHandle*)token->Handle));
    }

    static RuntimeMethodHandle ForMethod(TokenRecord* token)
    {
        if (token->Handle == null)
            token->Handle = Native.monocc_reflect_method_of_token(token);
        return new(MethodHandle.InfoOf((MethodHandle*)token->Handle));
    }

    /// <summary>As under CoreCLR, MethodBase.GetCurrentMethod leaves the generic arguments out.</summary>
    static MethodBase Current(TokenRecord* token) =>
        RuntimeType.GetMethodBase(RuntimeMethodHandle.GetTypicalMethodDefinition(ForMethod(token).GetMethodInfo()))!;
}
