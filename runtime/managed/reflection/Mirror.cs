// The way into reflection/, which answers from metadata. An executable has it only if it can reach one of these calls.
#pragma warning disable CS0649 // C++ writes these fields.
using System;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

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

/// <summary>reflection/handles.h explains this and the next.</summary>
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

    internal struct Override
    {
        internal TypeRecord* Receiver;
        internal MethodHandle* Target;
    }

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

unsafe struct StaticPlace
{
    internal byte* Address;
    internal void* ThreadStatic;
    internal ClassState* ClassState;
}

unsafe struct TokenRecord
{
    internal void* Handle;
}

/// <summary>As in frontend/import/invokers.h.</summary>
enum Entrance : byte { Direct, ForObjects, Virtual, Pointer, DelegateOpen, DelegatePacking }

static unsafe class Mirror
{
    /// <summary>As in reflection/failure.cpp.</summary>
    enum Failure { None, NotCompiled, Unsupported, MissingAssembly, Invalid, Corrupt }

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
            token->Handle = Native.monocc_mirror_field_of_token(token);
        return new(FieldHandle.InfoOf((FieldHandle*)token->Handle));
    }

    static RuntimeMethodHandle ForMethod(TokenRecord* token)
    {
        if (token->Handle == null)
            token->Handle = Native.monocc_mirror_method_of_token(token);
        return new(MethodHandle.InfoOf((MethodHandle*)token->Handle));
    }

    /// <summary>As under CoreCLR, MethodBase.GetCurrentMethod leaves the generic arguments out.</summary>
    static MethodBase Current(TokenRecord* token) =>
        RuntimeType.GetMethodBase(RuntimeMethodHandle.GetTypicalMethodDefinition(ForMethod(token).GetMethodInfo()))!;
}

static unsafe partial class Native
{
    // reflection/tables.cpp
    [MethodImpl(InternalCall)] internal static extern nint monocc_mirror_tables(AssemblyRecord* assembly);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_row_count(nint tables, Table table);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_entry_point(nint tables);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_number(nint tables, Column column, int row);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_token(nint tables, Column column, int row);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_mirror_string(nint tables, Column column, int row);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_mirror_guid(nint tables, Column column, int row);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_mirror_blob(nint tables, Column column, int row, out int size);
    [MethodImpl(InternalCall)] internal static extern byte* monocc_mirror_resource(nint tables, int offset, out int size);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_list(nint tables, Column column, int row, out int count);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_list_owner(nint tables, Column column, int member);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_owned_rows(nint tables, Column column, int owner, out int count);
    [MethodImpl(InternalCall)] internal static extern char* monocc_mirror_user_string(nint tables, int token, out int length);

    // reflection/types.cpp
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_mirror_resolve_type(AssemblyRecord* assembly, int token, RecordList ofType, RecordList ofMethod);
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_mirror_find_type(AssemblyRecord* assembly, ref byte space, ref byte name);
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_mirror_instantiate(TypeRecord* generic, RecordList arguments, out int violation);
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_mirror_derive(TypeRecord* element, CorElementType code, int rank);
    [MethodImpl(InternalCall)] internal static extern void monocc_mirror_constraints(TypeRecord* parameter, out RecordList constraints);
    [MethodImpl(InternalCall)] internal static extern void monocc_mirror_member_signature(TypeRecord* owner, void* blob, int size, out RecordList types);
    [MethodImpl(InternalCall)] internal static extern AssemblyRecord* monocc_mirror_find_assembly(ref byte name);
    [MethodImpl(InternalCall)] internal static extern AssemblyRecord* monocc_mirror_load_path(ref byte path);
    [MethodImpl(InternalCall)] internal static extern AssemblyRecord* monocc_mirror_load_bytes(byte* bytes, int size, byte* pdb, int pdbSize);
    [MethodImpl(InternalCall)] internal static extern AssemblyRecord* monocc_mirror_loaded_assembly(int index);

    // reflection/methods.cpp
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_method(TypeRecord* owner, int index);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_slot_count(TypeRecord* owner);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_method_in_slot(TypeRecord* owner, int slot);
    [MethodImpl(InternalCall)] internal static extern MethodHandle.Override* monocc_mirror_override(MethodHandle* declared, TypeRecord* receiver);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_instantiate_method(MethodHandle* method, TypeRecord* owner, RecordList arguments, out int violation);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_declaring_method(TypeRecord* parameter);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_resolve_method(AssemblyRecord* assembly, int token, RecordList ofType, RecordList ofMethod);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_method_of_token(TokenRecord* token);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_method_of_code(nint code);
    [MethodImpl(InternalCall)] internal static extern MethodHandle* monocc_mirror_method_of_frame(ref byte name);
    [MethodImpl(InternalCall)] internal static extern void monocc_mirror_signature(MethodHandle* method, out RecordList types);
    [MethodImpl(InternalCall)] internal static extern nint monocc_mirror_code(MethodHandle* method, Entrance entrance);
    [MethodImpl(InternalCall)] internal static extern void monocc_mirror_prepare_call(MethodHandle* method);

    // reflection/fields.cpp
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_fields(TypeRecord* owner, ref nint handles, int capacity);
    [MethodImpl(InternalCall)] internal static extern FieldHandle* monocc_mirror_resolve_field(AssemblyRecord* assembly, int token, RecordList ofType, RecordList ofMethod);
    [MethodImpl(InternalCall)] internal static extern FieldHandle* monocc_mirror_field_of_token(TokenRecord* token);
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_mirror_field_type(FieldHandle* field);
    [MethodImpl(InternalCall)] internal static extern int monocc_mirror_field_offset(FieldHandle* field);
    [MethodImpl(InternalCall)] internal static extern void monocc_mirror_static_place(FieldHandle* field, out StaticPlace place);

    // runtime/optional_reflection.cpp
    [MethodImpl(InternalCall)] internal static extern TypeRecord* monocc_try_derive(TypeRecord* element, CorElementType code, int rank);
    [MethodImpl(InternalCall)] internal static extern bool monocc_try_constraints(TypeRecord* parameter, out RecordList constraints);
}
