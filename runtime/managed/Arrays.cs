using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

/// <summary>Where compiled code puts the arguments of a multi-dimensional array's constructor.</summary>
unsafe struct ArraySizes
{
    internal fixed int Values[2 * Arrays.MaxRank];
}

static unsafe class Arrays
{
    internal const int MaxRank = 32;

    /// <summary>The arguments are the lengths, or else a lower bound and a length for each dimension.</summary>
    internal static object Construct(TypeRecord* type, int* arguments, int count)
    {
        if (count == type->Number)
            return Create(type, arguments, null);
        int* lengths = stackalloc int[MaxRank], lowerBounds = stackalloc int[MaxRank];
        for (int i = 0; i < type->Number; i++)
        {
            lowerBounds[i] = arguments[2 * i];
            lengths[i] = arguments[2 * i + 1];
        }
        return Create(type, lengths, lowerBounds);
    }

    // The optimiser is told that no store changes an array's bounds, so it must not see these.
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static Array Create(TypeRecord* type, int* lengths, int* lowerBounds)
    {
        int rank = type->Number;
        long total = 1;
        for (int i = 0; i < rank; i++)
        {
            if (lengths[i] < 0 || lengths[i] > Array.MaxLength)
                Faults.BadArrayLength(lengths[i]);
            if (lowerBounds != null && (long)lowerBounds[i] + lengths[i] - 1 > int.MaxValue)
                throw new ArgumentOutOfRangeException(null,
                    "Higher indices will exceed Int32.MaxValue because of large lower bound and/or length.");
            total = Math.Min(total * lengths[i], int.MaxValue);
        }
        var array = Unsafe.As<Array>(Native.monocc_new_array(type, total));
        for (int i = 0; i < rank && !type->IsVector; i++)
        {
            Unsafe.Add(ref array.GetMultiDimensionalArrayBounds(), i) = lengths[i];
            Unsafe.Add(ref array.GetMultiDimensionalArrayBounds(), rank + i) = lowerBounds == null ? 0 : lowerBounds[i];
        }
        return array;
    }

    /// <summary>The array type, if the program has it or can describe it. A rank of 0 is a vector.</summary>
    internal static TypeRecord* TypeOf(TypeRecord* element, int rank)
    {
        if (element->Table.IsValueType && element->ValueSize > ushort.MaxValue)
            RefuseElement(element);
        TypeRecord* type = Native.monocc_array_type(element, rank);
        if (type == null)
            type = Native.monocc_try_derive(element,
                rank == 0 ? CorElementType.ELEMENT_TYPE_SZARRAY : CorElementType.ELEMENT_TYPE_ARRAY, rank);
        if (type == null)
            Faults.NotCompiled(TypeNames.Format(element) + TypeNames.ArraySuffix(rank));
        return type;
    }

    static void RefuseElement(TypeRecord* element) =>
        throw new TypeLoadException("Array of type '" + TypeNames.Format(element) + "' from assembly '" +
                                    Utf8.Decode(Assemblies.Of(element)->FullName) +
                                        "' cannot be created because base value type is too large.");

    /// <summary>RuntimeHelpers.InitializeArray, once the compiler has found the data.</summary>
    static void Fill(Array array, ref byte data, int available)
    {
        nuint size = array.NativeLength * array.GetElementSize();
        if (size > (nuint)available || TypeRecord.Of(array)->Table.ContainsGCPointers)
            throw new ArgumentException(SR.Argument_BadFieldForInitializeArray);
        SpanHelpers.Memmove(ref MemoryMarshal.GetArrayDataReference(array), ref data, size);
    }
}

[Patches("System.Array")]
static unsafe class ArrayPatches
{
    static Array Create(TypeRecord* type, int* lengths, int* lowerBounds)
    {
        Objects.RequireConstructed(type);
        return Arrays.Create(type, lengths, lowerBounds);
    }

    public static CorElementType GetCorElementTypeOfElementType(Array self) => TypeRecord.Of(self)->Element->PrimitiveType;

    public static Array InternalCreate(RuntimeType element, int rank, int* lengths, int* lowerBounds)
    {
        bool isVector = rank == 1 && (lowerBounds == null || lowerBounds[0] == 0);
        return Create(Arrays.TypeOf(TypeRecord.From(element), isVector ? 0 : rank), lengths, lowerBounds);
    }

    public static Array InternalCreateFromArrayType(RuntimeType type, int rank, int* lengths, int* lowerBounds) =>
        rank == 1
            ? InternalCreate(TypeRecord.From(type)->Element->Type, rank, lengths, lowerBounds)
            : Create(TypeRecord.From(type), lengths, lowerBounds);
}
