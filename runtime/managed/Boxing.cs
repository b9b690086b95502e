using System;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

static unsafe class Boxing
{
    static object? BoxNullable<T>(T? value) where T : struct => value.HasValue ? (object)value.GetValueOrDefault() : null;

    static T? UnboxNullable<T>(object? value) where T : struct
    {
        if (value == null)
            return null;
        if (TypeRecord.Of(value) != Compiler.RecordOf<T>())
            Faults.InvalidCast(TypeRecord.Of(value), Compiler.RecordOf<T?>());
        return Unsafe.As<byte, T>(ref value.GetRawData());
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckUnbox(TypeRecord* source, TypeRecord* target)
    {
        if (source != target)
            CheckSameUnderlyingType(source, target);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void CheckSameUnderlyingType(TypeRecord* source, TypeRecord* target)
    {
        if (!source->Table.IsPrimitive || source->PrimitiveType != target->PrimitiveType)
            Faults.InvalidCast(source, target);
    }
}

static unsafe class TypedReferences
{
    static RuntimeTypeHandle Type(TypedReference reference) => RuntimeTypeHandle.FromIntPtr(reference._type);

    static ref byte Value(TypedReference reference, RuntimeType type)
    {
        if (reference._type != type.m_handle)
            throw new InvalidCastException();
        return ref reference._value;
    }
}

/// <summary>The stock methods find a struct's fields by reflection. Ours read the list in its record.</summary>
[Patches("System.ValueType")]
static unsafe class ValueTypePatches
{
    static bool HasComparableBits(TypeRecord* type) => type->Table.AuxiliaryData->CanCompareBitsOrUseFastGetHashCode;

    static ReadOnlySpan<byte> BitsOf(object value) => new(ref value.GetRawData(), (int)TypeRecord.Of(value)->ValueSize);

    static FieldRecord* FieldsOf(TypeRecord* type)
    {
        if (type->IsInlineArray)
            throw new NotSupportedException("Calling built-in Equals() or GetHashCode() on type marked as InlineArray is invalid.");
        if (type->Fields == null)
            Faults.Unsupported("monocc does not support the default Equals and GetHashCode of '" + TypeNames.Format(type) + "'.");
        return type->Fields;
    }

    static object? Read(object owner, FieldRecord* field)
    {
        ref byte place = ref Unsafe.Add(ref owner.GetRawData(), field->Offset);
        return field->Type->IsReference ? Unsafe.As<byte, object?>(ref place) : RuntimeHelpers.Box(&field->Type->Table, ref place);
    }

    public static bool Equals(ValueType self, object? other)
    {
        TypeRecord* type = TypeRecord.Of(self);
        if (other == null || TypeRecord.Of(other) != type)
            return false;
        if (HasComparableBits(type))
            return SpanHelpers.SequenceEqual(ref self.GetRawData(), ref other.GetRawData(), (nuint)type->ValueSize);
        for (FieldRecord* field = FieldsOf(type); field->Type != null; field++)
            if (!(Read(self, field) is { } own ? own.Equals(Read(other, field)) : Read(other, field) == null))
                return false;
        return true;
    }

    public static int GetHashCode(ValueType self)
    {
        TypeRecord* type = TypeRecord.Of(self);
        int hash = (int)type;
        if (HasComparableBits(type))
        {
            foreach (byte part in BitsOf(self))
                hash = (hash ^ part) * 16777619;
            return hash;
        }
        for (FieldRecord* field = FieldsOf(type); field->Type != null; field++)
            // CoreCLR looks into a field that is an inline array without calling its GetHashCode, which would throw.
            if (!field->Type->IsInlineArray && Read(self, field) is { } first)
                return hash ^ first.GetHashCode();
        return hash;
    }
}
