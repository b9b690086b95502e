using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>Type tests on records. frontend/types/casting.cpp has the same rules for the compiler.</summary>
static unsafe class Casts
{
    const byte Covariant = 1, Contravariant = 2;
    const int CacheBits = 11;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static object? AsExact(object? value, TypeRecord* target) => value != null && TypeRecord.Of(value) == target ? value : null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static object? AsClass(object? value, TypeRecord* target)
    {
        if (value != null)
            for (TypeRecord* type = TypeRecord.Of(value); type != null; type = type->Parent)
                if (type == target)
                    return value;
        return null;
    }

    /// <summary>It may use the cache, which no caller's optimiser may see.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    static object? AsInterface(object? value, TypeRecord* target)
    {
        const int shortList = 4;
        if (value == null)
            return null;
        TypeRecord* type = TypeRecord.Of(value);
        return (type->InterfaceCount <= shortList ? Lists(type, target) : Remembered(type, target)) ? value : null;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static object? AsAny(object? value, TypeRecord* target) =>
        value != null && (TypeRecord.Of(value) == target || IsAssignable(TypeRecord.Of(value), target)) ? value : null;

    // The tests above write only their cache, and the optimiser is told so. Those that may ask the object stay apart from them.

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static object? AsInterfaceOrAsk(object? value, TypeRecord* target) =>
        value != null && (AsInterface(value, target) != null || DynamicCasts.Accepts(value, target, throws: false)) ? value : null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static object? AsAnyOrAsk(object? value, TypeRecord* target) =>
        value != null && (IsAssignable(TypeRecord.Of(value), target) || DynamicCasts.Accepts(value, target, throws: false)) ? value : null;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckInterfaceCast(object? value, object? result, TypeRecord* target)
    {
        if (result == null && value != null && !DynamicCasts.Accepts(value, target, throws: true))
            Faults.InvalidCast(TypeRecord.Of(value), target);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckCast(object? value, object? result, TypeRecord* target)
    {
        if (result == null && value != null)
            Faults.InvalidCast(TypeRecord.Of(value), target);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool Fits(object? value, TypeRecord* element) =>
        value == null || TypeRecord.Of(value) == element || element == Compiler.RecordOf<object>() ||
            IsAssignable(TypeRecord.Of(value), element);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckStore(object array, object? value)
    {
        if (!Fits(value, (TypeRecord*)TypeRecord.Of(array)->ElementHandle))
            ThrowHelper.ThrowArrayTypeMismatchException();
    }

    /// <summary>For an array whose element type may be an interface.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckInterfaceStore(object array, object? value)
    {
        var element = (TypeRecord*)TypeRecord.Of(array)->ElementHandle;
        if (!Fits(value, element) && !DynamicCasts.Accepts(value!, element, throws: false))
            ThrowHelper.ThrowArrayTypeMismatchException();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckElementType(object array, TypeRecord* element)
    {
        if ((TypeRecord*)TypeRecord.Of(array)->ElementHandle != element)
            ThrowHelper.ThrowArrayTypeMismatchException();
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool Lists(TypeRecord* type, TypeRecord* wanted)
    {
        for (int i = 0; i < type->InterfaceCount; i++)
            if (type->Interfaces[i] == wanted)
                return true;
        return false;
    }

    /// <summary>Every store to an array of references may come here, and a copy of the body would fold nothing.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static bool IsAssignable(TypeRecord* source, TypeRecord* target) => source == target || Remembered(source, target);

    [InlineArray(1 << CacheBits)]
    struct Cache
    {
        ulong first;
    }

    /// <summary>
    /// An entry is one word, so threads need no lock: the distances of the two records from that of Object, and the answer in
    /// bit 0. A record is never freed, and its supertypes never change.
    /// </summary>
    static Cache cache;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool Remembered(TypeRecord* source, TypeRecord* target)
    {
        const ulong goldenRatio = 0x9E3779B97F4A7C15;
        long from = (long)source - (long)Compiler.RecordOf<object>(), to = (long)target - (long)Compiler.RecordOf<object>();
        if (from != (int)from || to != (int)to)
            return Converts(source, target);
        ulong key = (ulong)from << 32 | (uint)to;
        ref ulong entry = ref Unsafe.Add(ref cache[0], (int)(key * goldenRatio >> (64 - CacheBits)));
        ulong answer = Volatile.Read(ref entry) ^ key;
        return answer <= 1 ? answer == 1 : Remember(source, target, key, ref entry);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Remember(TypeRecord* source, TypeRecord* target, ulong key, ref ulong entry)
    {
        bool converts = Converts(source, target);
        Volatile.Write(ref entry, converts ? key | 1 : key);
        return converts;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Converts(TypeRecord* source, TypeRecord* target)
    {
        if (target->IsArray)
            return source->IsArray && source->Number == target->Number && (source->IsVector || !target->IsVector) &&
                   ConvertsAsElement(source->Element, target->Element);
        if (target->Definition == null)
            return source->ElementType == target->ElementType && source->HasElement &&
                   ConvertsAsElement(source->Element, target->Element);
        if (target->Table.IsInterface && Implements(source, target))
            return true;
        if (source->Table.IsInterface && target == Compiler.RecordOf<object>())
            return true;
        for (TypeRecord* type = source; type != null; type = type->Parent)
            if (type == target || (type->Definition == target->Definition && IsVariantOf(type, target)))
                return true;
        return false;
    }

    static bool Implements(TypeRecord* source, TypeRecord* target)
    {
        if (Lists(source, target))
            return true;
        if (target->Definition->Variance == null && !source->IsVector)
            return false;
        for (int i = 0; i < source->InterfaceCount; i++)
        {
            TypeRecord* own = source->Interfaces[i];
            if (own->Definition == target->Definition &&
                (source->IsVector ? ConvertsAsElement(source->Element, target->Argument(0)) : IsVariantOf(own, target)))
                return true;
        }
        return false;
    }

    static bool IsVariantOf(TypeRecord* source, TypeRecord* target)
    {
        byte* variance = target->Definition->Variance;
        if (variance == null)
            return false;
        for (int i = 0; i < target->ArgumentCount; i++)
        {
            TypeRecord* from = source->Argument(i), to = target->Argument(i);
            bool converts = variance[i] switch
            {
                Covariant => ConvertsAsReference(from, to),
                Contravariant => ConvertsAsReference(to, from),
                _ => from == to,
            };
            if (!converts)
                return false;
        }
        return true;
    }

    static bool ConvertsAsReference(TypeRecord* source, TypeRecord* target) =>
        source == target || (source->IsReference && IsAssignable(source, target));

    static bool ConvertsAsElement(TypeRecord* source, TypeRecord* target) =>
        ConvertsAsReference(source, target) ||
        (source->Table.IsPrimitive && target->Table.IsPrimitive &&
         Array.GetNormalizedIntegralArrayElementType(source->PrimitiveType) ==
         Array.GetNormalizedIntegralArrayElementType(target->PrimitiveType));
}

/// <summary>CoreCLR fills the cast cache; without it, every question comes to the QCalls.</summary>
[Patches("System.Runtime.CompilerServices.CastCache")]
static class CastCachePatches
{
    public static CastResult TryGet(int[] table, nuint source, nuint target) => CastResult.MaybeCast;
}

[QCalls]
static unsafe class CastQCalls
{
    public static bool TypeHandle_CanCastTo_NoCacheLookup(nint source, nint target) =>
        Casts.IsAssignable(TypeRecord.FromHandle(source), TypeRecord.FromHandle(target));

    public static bool IsInstanceOf_NoCacheLookup(nint targetHandle, int throws, ObjectHandleOnStack value)
    {
        TypeRecord* source = TypeRecord.Of(value.Slot()!), target = TypeRecord.FromHandle(targetHandle);
        bool isInstance = Casts.IsAssignable(source, target->Table.IsNullable ? target->Argument(0) : target) ||
                          DynamicCasts.Accepts(value.Slot()!, target, throws != 0);
        if (!isInstance && throws != 0)
            Faults.InvalidCast(source, target);
        return isInstance;
    }

    public static void ThrowInvalidCastException(nint source, nint target) =>
        Faults.InvalidCast(TypeRecord.FromHandle(source), TypeRecord.FromHandle(target));
}
