using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

static unsafe class Objects
{
    internal static ref object? Slot(this ObjectHandleOnStack handle) => ref Unsafe.AsRef<object?>(handle._ptr);

    /// <summary>Before reflection uses what only some types' records have.</summary>
    internal static void NoteUse(TypeRecord* type)
    {
        if (type->IsPartial || Native.monocc_current_program()->RecordsUses != 0)
            Native.monocc_note_use(type);
    }

    /// <summary>For a type that the compiler did not see named here, and so may not have prepared.</summary>
    internal static void RequireConstructed(TypeRecord* type)
    {
        NoteUse(type);
        // Reflection keeps a Nullable in a box of its own type for a moment, and calls nothing through it.
        if (!type->IsConstructed && !type->Table.IsNullable)
            Faults.NotCompiled(TypeNames.Format(type));
    }

    internal static object Allocate(TypeRecord* type)
    {
        RequireConstructed(type);
        return AllocateConstructed(type);
    }

    internal static object AllocateConstructed(TypeRecord* type)
    {
        object value = Native.monocc_new_object(type);
        if (type->Table.HasFinalizer)
            Finalization.Register(value);
        return value;
    }

    /// <summary>Objects never move, so the address serves. Like CoreCLR's, the code is positive and has 26 bits.</summary>
    internal static int IdentityHash(object value) => (int)((Unsafe.As<object, ulong>(ref value) * 0x9E3779B97F4A7C15) >> 38) | 1 << 25;
}

[Patches("System.Runtime.CompilerServices.RuntimeHelpers")]
static unsafe partial class RuntimeHelpersPatches
{
    const int SufficientStack = 128 * 1024;

    public static int TryGetHashCode(object? value) => value == null ? 0 : Objects.IdentityHash(value);
    public static int GetHashCode(object? value) => TryGetHashCode(value);
    public static bool TryEnsureSufficientExecutionStack() => Native.monocc_thread_stack_left() > SufficientStack;
    public static int SizeOf(QCallTypeHandle type) =>
        TypeRecord.From(type)->Table.IsValueType ? (int)TypeRecord.From(type)->ValueSize : sizeof(nint);

    public static bool ContentEquals(object left, object right) =>
        SpanHelpers.SequenceEqual(ref left.GetRawData(), ref right.GetRawData(), (nuint)TypeRecord.Of(left)->ValueSize);

    public static void AllocateUninitializedClone(ObjectHandleOnStack handle)
    {
        object original = handle.Slot()!;
        TypeRecord* type = TypeRecord.Of(original);
        handle.Slot() = type->Table.HasComponentSize
            ? Native.monocc_new_array(type, Unsafe.As<RawArrayData>(original).Length)
            : Objects.AllocateConstructed(type);
    }

    public static void RunClassConstructor(QCallTypeHandle handle)
    {
        TypeRecord* type = TypeRecord.From(handle);
        if (!type->HasStaticConstructor)
            return;
        Objects.NoteUse(type);
        if (type->ClassState == null)
            Faults.NotCompiled("the static constructor of " + TypeNames.Format(type));
        ClassInit.Run(type->ClassState);
    }

    /// <summary>A method is compiled before it runs in any case.</summary>
    public static void PrepareMethod(RuntimeMethodHandle method, RuntimeTypeHandle[]? instantiation) { }
    public static void PrepareDelegate(Delegate callee) { }

    public static nint AllocateTypeAssociatedMemory(QCallTypeHandle type, uint size) => (nint)NativeMemory.AllocZeroed(size);
}

[Patches("System.Runtime.CompilerServices.MethodTable")]
static unsafe class MethodTablePatches
{
    static ref TypeRecord AsRecord(ref MethodTable self) => ref Unsafe.As<MethodTable, TypeRecord>(ref self);

    public static uint GetNumInstanceFieldBytes(ref MethodTable self) => AsRecord(ref self).ValueSize;
    public static CorElementType GetPrimitiveCorElementType(ref MethodTable self) => AsRecord(ref self).PrimitiveType;
    public static MethodTable* InstantiationArg0(ref MethodTable self) => &AsRecord(ref self).Argument(0)->Table;
}

/// <summary>The stock method finds the constructor by reflection. Here the compiler does.</summary>
[Patches("System.Activator")]
static class ActivatorPatches
{
    public static T CreateInstance<T>() where T : allows ref struct
    {
        if (!Compiler.CanConstruct<T>())
            return typeof(T).IsValueType ? default! : throw new MissingMethodException(SR.Format(SR.Arg_NoDefCTor, typeof(T)));
        try
        {
            return Compiler.Construct<T>();
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
    }
}

[Patches("System.Buffer")]
static class BufferPatches
{
    public static void BulkMoveWithWriteBarrier(ref byte destination, ref byte source, nuint size) =>
        Native.monocc_move_references(ref destination, ref source, size);

    public static void MemmoveInternal(ref byte destination, ref byte source, nuint size) =>
        SpanHelpers.Memmove(ref destination, ref source, size);

    public static void ZeroMemoryInternal(ref byte start, nuint size) => SpanHelpers.ClearWithoutReferences(ref start, size);
}

[Patches("System.SpanHelpers")]
static unsafe class SpanHelpersPatches
{
    public static void ClearWithReferences(ref nint start, nuint count) =>
        Native.monocc_clear_references(ref Unsafe.As<nint, byte>(ref start), count * (nuint)sizeof(nint));
}

/// <summary>Saying yes only makes a stream's asynchronous calls go through Begin and End, which is always correct.</summary>
[QCalls]
static unsafe class StreamQCalls
{
    public static bool Stream_HasOverriddenSlow(MethodTable* type, int isRead) => true;
}
