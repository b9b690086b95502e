using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

[Patches("System.RuntimeFieldHandle")]
static unsafe class RuntimeFieldHandlePatches
{
    public static void* GetUtf8NameInternal(RuntimeFieldHandleInternal field) => FieldHandle.From(field)->Name;
    public static FieldAttributes GetAttributes(RuntimeFieldHandleInternal field) => FieldHandle.From(field)->Attributes;
    public static MethodTable* GetApproxDeclaringMethodTable(RuntimeFieldHandleInternal field) => &FieldHandle.From(field)->Owner->Table;
    public static int GetToken(nint field) => ((FieldHandle*)field)->Token;
    public static RuntimeFieldHandleInternal GetStaticFieldForGenericType(RuntimeFieldHandleInternal field, MethodTable* owner) => field;
    public static bool AcquiresContextFromThis(RuntimeFieldHandleInternal field) => false;
    public static LoaderAllocator? GetLoaderAllocatorInternal(RuntimeFieldHandleInternal field) => null;
    public static int GetInstanceFieldOffset(RtFieldInfo field) => Native.monocc_reflect_field_offset(FieldHandle.From(field));

    /// <summary>CoreLib's fast path for statics expects a struct to be in a box.</summary>
    public static bool IsFastPathSupported(RtFieldInfo field) => !field.IsStatic;

    public static ref byte GetFieldDataReference(object target, RuntimeFieldInfo field) => ref PlaceOf((RtFieldInfo)field, target);

    public static object? GetValue(RtFieldInfo field, object? target, RuntimeType type, RuntimeType? owner, ref bool isInitialized)
    {
        isInitialized = true;
        // Only the compiler knows this field's value.
        if ((object?)owner == typeof(string) && field.Name == nameof(string.Empty))
            return "";
        return Values.Read(TypeRecord.From(type), ref PlaceOf(field, target));
    }

    public static void SetValue(RtFieldInfo field, object? target, object? value, RuntimeType type, RuntimeType? owner,
        ref bool isInitialized)
    {
        isInitialized = true;
        ref byte place = ref PlaceOf(field, target);
        // Compiled code relies on the value that the static constructor gave.
        if (field.IsStatic && field.IsInitOnly)
            throw new FieldAccessException(SR.Format(SR.RFLCT_CannotSetInitonlyStaticField, field.Name, owner));
        Values.Write(TypeRecord.From(type), ref place, value);
    }

    public static object? GetValueDirect(RtFieldInfo field, RuntimeType type, TypedReference target, RuntimeType? owner) =>
        Values.Read(TypeRecord.From(type), ref PlaceOf(field, target));

    public static void SetValueDirect(RtFieldInfo field, RuntimeType type, TypedReference target, object? value, RuntimeType? owner)
    {
        type.CheckValue(ref value, null, null, BindingFlags.Default);
        Values.Write(TypeRecord.From(type), ref PlaceOf(field, target), value);
    }

    static ref byte PlaceOf(RtFieldInfo field, TypedReference target)
    {
        TypeRecord* type = TypeRecord.FromHandle(target._type);
        if (!field.IsStatic && !Casts.IsAssignable(type, FieldHandle.From(field)->Owner))
            throw new ArgumentException(SR.Format(SR.Arg_FieldDeclTarget, field.Name, field.DeclaringType, type->Type));
        return ref type->IsValueType && !field.IsStatic
            ? ref Unsafe.Add(ref *(byte*)Unsafe.AsPointer(ref target._value), GetInstanceFieldOffset(field))
            : ref PlaceOf(field, Unsafe.As<byte, object?>(ref target._value));
    }

    static ref byte PlaceOf(RtFieldInfo field, object? target)
    {
        if (!field.IsStatic)
            return ref Unsafe.Add(ref target!.GetRawData(), GetInstanceFieldOffset(field));
        Native.monocc_reflect_static_place(FieldHandle.From(field), out StaticPlace place);
        try
        {
            if (place.ClassState != null)
                ClassInit.Run(place.ClassState);
        }
        catch (TypeInitializationException cause)
        {
            throw new TargetInvocationException(cause);
        }
        return ref *(place.Address != null ? place.Address : Native.monocc_thread_static(place.ThreadStatic));
    }
}
