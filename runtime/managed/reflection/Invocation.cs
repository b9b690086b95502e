using System;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

static unsafe class Invocation
{
    /// <summary>Calls code whose signature is that of the function pointer TShape. Each argument is behind a pointer.</summary>
    static void CallWithShape<TShape>(void* code, void** arguments, ref byte result) => Compiler.Call<TShape>(code, arguments, ref result);

    /// <summary>As CoreLib passes them, an argument is a pointer to its value, or else the byref itself.</summary>
    [SkipLocalsInit]
    internal static object? Invoke(MethodHandle* declared, object? target, void** arguments, RuntimeType[] parameters,
        RuntimeType resultType, bool allocates)
    {
        TypeRecord* owner = declared->Owner;
        if (declared->IsConstructor && owner->IsArray)
            return ConstructArray(owner, arguments, parameters.Length);
        MethodHandle* method = declared->IsStatic || allocates ? declared : Methods.TargetFor(target, declared);
        if ((method->Attributes & MethodAttributes.Abstract) != 0)
            throw new BadImageFormatException(SR.BadImageFormat_BadILFormat);
        if (method->Invoker == null)
            Native.monocc_reflect_prepare_call(method);

        bool makesString = declared->IsConstructor && owner == Compiler.RecordOf<string>();
        if (allocates && !makesString)
            target = Objects.Allocate(owner);
        else if (owner->Table.IsNullable && !declared->IsStatic)
            target = RuntimeMethodHandle.ReboxToNullable(target, owner->Type);
        void** all = stackalloc void*[parameters.Length + 1];
        all[0] = Unsafe.AsPointer(ref target);
        for (int i = 0; i < parameters.Length; i++)
            all[i + 1] = parameters[i].IsByRef ? &arguments[i] : arguments[i];

        object? result = Call(method, declared->IsStatic || makesString ? all + 1 : all, makesString ? owner : TypeRecord.From(resultType));
        return allocates && !makesString ? RuntimeMethodHandle.ReboxFromNullable(target) : result;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static object? Call(MethodHandle* method, void** arguments, TypeRecord* resultType)
    {
        bool isVoid = resultType->ElementType == CorElementType.ELEMENT_TYPE_VOID;
        object? result = resultType->IsValueType && !isVoid ? Objects.Allocate(resultType) : null;
        if (result != null)
        {
            method->Invoker(method->Code, arguments, ref result.GetRawData());
            return RuntimeMethodHandle.ReboxFromNullable(result);
        }
        nint word = 0;
        method->Invoker(method->Code, arguments, ref Unsafe.As<nint, byte>(ref word));
        if (resultType->ElementType != CorElementType.ELEMENT_TYPE_BYREF)
            return isVoid ? null : Values.Read(resultType, ref Unsafe.As<nint, byte>(ref word));
        return word != 0 ? Values.Read(resultType->Element, ref *(byte*)word)
            : throw new NullReferenceException("The target method returned a null reference.");
    }

    static object ConstructArray(TypeRecord* type, void** arguments, int count)
    {
        int* numbers = stackalloc int[count];
        for (int i = 0; i < count; i++)
            numbers[i] = *(int*)arguments[i];
        Objects.RequireConstructed(type);
        return Arrays.Construct(type, numbers, count);
    }
}

/// <summary>Moves values between variables of any type and objects.</summary>
static unsafe class Values
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static object? Read(TypeRecord* type, ref byte place)
    {
        if (type->IsReference)
            return Unsafe.As<byte, object?>(ref place);
        if (type->IsValueType)
            return RuntimeHelpers.Box(&type->Table, ref place);
        nint address = Unsafe.As<byte, nint>(ref place);
        return type->ElementType == CorElementType.ELEMENT_TYPE_PTR ? Pointer.Box((void*)address, type->Type) : address;
    }

    /// <summary>CoreLib has checked the value, and converted it to the type. Null is the type's default.</summary>
    internal static void Write(TypeRecord* type, ref byte place, object? value)
    {
        nuint size = type->IsValueType ? type->ValueSize : (nuint)sizeof(nint);
        if (type->IsReference)
            Unsafe.As<byte, object?>(ref place) = value;
        else if (value == null)
            Native.monocc_clear_references(ref place, size);
        else if (type->IsValueType && type->Table.IsNullable && TypeRecord.Of(value) != type)
            CastHelpers.Unbox_Nullable(ref place, &type->Table, value);
        else
            Native.monocc_move_references(ref place, ref value.GetRawData(), size);
    }
}

/// <summary>The collector scans the whole stack anyway.</summary>
[Patches("System.Runtime.GCFrameRegistration")]
static unsafe class FrameRegistrationPatches
{
    public static void RegisterForGCReporting(GCFrameRegistration* registration) { }
    public static void UnregisterForGCReporting(GCFrameRegistration* registration) { }
}
