// The metadata tables of ECMA-335 II.22.
using System;
using System.Reflection;

namespace Monocc.Runtime;

enum Table : byte
{
    Module = 0, TypeRef = 1, TypeDef = 2, Field = 4, MethodDef = 6, Param = 8, InterfaceImpl = 9, MemberRef = 10, Constant = 11,
    CustomAttribute = 12, FieldMarshal = 13, ClassLayout = 15, FieldLayout = 16, StandAloneSig = 17, EventMap = 18, Event = 20,
    PropertyMap = 21, Property = 23, MethodSemantics = 24, MethodImpl = 25, ModuleRef = 26, TypeSpec = 27, ImplMap = 28, FieldRva = 29,
    Assembly = 32, AssemblyRef = 35, ExportedType = 39, ManifestResource = 40, NestedClass = 41, GenericParam = 42, MethodSpec = 43,
    GenericParamConstraint = 44, Count = 45, UserString = 0x70,
}

/// <summary>The table is in the low byte, and the column's index in the high one.</summary>
enum Column : ushort
{
    ModuleName = 0x100, ModuleId = 0x200,
    TypeRefScope = 0x001, TypeRefName = 0x101, TypeRefNamespace = 0x201,
    TypeFlags = 0x002, TypeName = 0x102, TypeNamespace = 0x202, TypeExtends = 0x302, TypeFields = 0x402, TypeMethods = 0x502,
    FieldFlags = 0x004, FieldName = 0x104, FieldSignature = 0x204,
    MethodRva = 0x006, MethodImplFlags = 0x106, MethodFlags = 0x206, MethodName = 0x306, MethodSignature = 0x406, MethodParams = 0x506,
    ParamFlags = 0x008, ParamSequence = 0x108, ParamName = 0x208,
    InterfaceOwner = 0x009, InterfaceType = 0x109,
    MemberParent = 0x00A, MemberName = 0x10A, MemberSignature = 0x20A,
    ConstantType = 0x00B, ConstantOwner = 0x10B, ConstantValue = 0x20B,
    AttributeOwner = 0x00C, AttributeConstructor = 0x10C, AttributeValue = 0x20C,
    MarshalOwner = 0x00D, MarshalType = 0x10D,
    LayoutPacking = 0x00F, LayoutSize = 0x10F, LayoutOwner = 0x20F,
    FieldOffset = 0x010, FieldOffsetOwner = 0x110,
    StandAloneSignature = 0x011,
    EventMapOwner = 0x012, EventMapList = 0x112, EventFlags = 0x014, EventName = 0x114, EventType = 0x214,
    PropertyMapOwner = 0x015, PropertyMapList = 0x115, PropertyFlags = 0x017, PropertyName = 0x117, PropertySignature = 0x217,
    SemanticsKind = 0x018, SemanticsMethod = 0x118, SemanticsOwner = 0x218,
    OverrideOwner = 0x019, OverrideBody = 0x119, OverrideDeclaration = 0x219,
    ModuleRefName = 0x01A,
    TypeSpecSignature = 0x01B,
    ImportFlags = 0x01C, ImportOwner = 0x11C, ImportName = 0x21C, ImportLibrary = 0x31C,
    FieldRva = 0x01D, FieldRvaOwner = 0x11D,
    AssemblyHashAlgorithm = 0x020, AssemblyMajor = 0x120, AssemblyMinor = 0x220, AssemblyBuild = 0x320, AssemblyRevision = 0x420,
    AssemblyFlags = 0x520, AssemblyPublicKey = 0x620, AssemblyName = 0x720, AssemblyCulture = 0x820,
    ReferenceMajor = 0x023, ReferenceMinor = 0x123, ReferenceBuild = 0x223, ReferenceRevision = 0x323, ReferenceFlags = 0x423,
    ReferenceKey = 0x523, ReferenceName = 0x623, ReferenceCulture = 0x723,
    ExportedName = 0x227, ExportedNamespace = 0x327, ExportedImplementation = 0x427,
    ResourceOffset = 0x028, ResourceName = 0x228, ResourceImplementation = 0x328,
    NestedType = 0x029, NestedEnclosing = 0x129,
    GenericNumber = 0x02A, GenericFlags = 0x12A, GenericOwner = 0x22A, GenericName = 0x32A,
    MethodSpecMethod = 0x02B, MethodSpecArguments = 0x12B,
    ConstraintOwner = 0x02C, ConstraintType = 0x12C,
}

/// <summary>One assembly's tables. Wherever a row is asked for, a token will do.</summary>
readonly unsafe struct Tables(nint handle)
{
    internal nint Handle => handle;

    internal static Tables Of(AssemblyRecord* assembly) =>
        new(assembly->Metadata != 0 ? assembly->Metadata : assembly->Metadata = Native.monocc_reflect_tables(assembly));

    internal static int Row(int token) => token & 0xFFFFFF;
    internal static Table TableOf(int token) => (Table)(token >>> 24);
    internal static int TokenOf(Table table, int row) => (int)table << 24 | row;

    internal int Count(Table table) => Native.monocc_reflect_row_count(handle, table);
    internal int Number(Column column, int row) => Native.monocc_reflect_number(handle, column, Row(row));
    internal int Token(Column column, int row) => Native.monocc_reflect_token(handle, column, Row(row));
    internal byte* Bytes(Column column, int row) => Native.monocc_reflect_string(handle, column, Row(row));
    internal string Text(Column column, int row) => Utf8.Decode(Bytes(column, row));
    internal int ListOwner(Column column, int member) => Native.monocc_reflect_list_owner(handle, column, Row(member));

    internal RowList List(Column column, int row)
    {
        Native.monocc_reflect_list(handle, column, Row(row), out RowList rows);
        return rows;
    }

    internal RowList OwnedRows(Column column, int owner)
    {
        Native.monocc_reflect_owned_rows(handle, column, owner, out RowList rows);
        return rows;
    }

    /// <summary>0 if there is none.</summary>
    internal int OwnedRow(Column column, int owner) => OwnedRows(column, owner) is { Count: > 0 } rows ? rows[0] : 0;

    internal ReadOnlySpan<byte> Span(Column column, int row) =>
        new(Native.monocc_reflect_blob(handle, column, Row(row), out int size), size);

    internal ConstArray Blob(Column column, int row)
    {
        ConstArray blob = default;
        System.Runtime.CompilerServices.Unsafe.AsRef(in blob.m_constArray) =
            (nint)Native.monocc_reflect_blob(handle, column, Row(row), out System.Runtime.CompilerServices.Unsafe.AsRef(in blob.m_length));
        return blob;
    }

    /// <summary>The first row after the given one that has the number in a column that is not sorted; 0 if none has.</summary>
    internal int Search(Column column, int number, int after = 0)
    {
        for (int row = after + 1, count = Count((Table)column); row <= count; row++)
            if (Number(column, row) == number)
                return row;
        return 0;
    }
}

/// <summary>Reads a signature or the arguments of an attribute.</summary>
unsafe struct BlobReader(byte* start, byte* end)
{
    internal byte* At = start;

    internal readonly bool AtEnd => At >= end;

    internal byte* Take(int count) => count < 0 || count > end - At ? throw new BadImageFormatException() : (At += count) - count;
    internal byte Byte() => *Take(1);
    internal ushort UInt16() => *(ushort*)Take(2);
    internal int Int32() => *(int*)Take(4);

    internal int Compressed()
    {
        int first = Byte();
        return first < 0x80 ? first
            : first < 0xC0 ? (first & 0x3F) << 8 | Byte()
            : (first & 0x1F) << 24 | Byte() << 16 | Byte() << 8 | Byte();
    }

    /// <summary>Passes a method's or a field's header, and gives the number of types that follow.</summary>
    internal int SkipHeader()
    {
        const int fieldHeader = 6, isGeneric = 0x10;
        int header = Byte();
        if (header == fieldHeader)
            return 1;
        if ((header & isGeneric) != 0)
            Compressed();
        return Compressed() + 1;
    }

    internal void SkipType(int count = 1)
    {
        for (; count > 0; count--)
        {
            switch ((CorElementType)Byte())
            {
                case CorElementType.ELEMENT_TYPE_CMOD_REQD or CorElementType.ELEMENT_TYPE_CMOD_OPT:
                    Compressed();
                    count++;
                    break;
                case CorElementType.ELEMENT_TYPE_PTR or CorElementType.ELEMENT_TYPE_BYREF or CorElementType.ELEMENT_TYPE_SZARRAY or
                    CorElementType.ELEMENT_TYPE_PINNED:
                    count++;
                    break;
                case CorElementType.ELEMENT_TYPE_CLASS or CorElementType.ELEMENT_TYPE_VALUETYPE or
                    CorElementType.ELEMENT_TYPE_VAR or CorElementType.ELEMENT_TYPE_MVAR:
                    Compressed();
                    break;
                case CorElementType.ELEMENT_TYPE_GENERICINST:
                    SkipType();
                    count += Compressed();
                    break;
                case CorElementType.ELEMENT_TYPE_FNPTR:
                    count += SkipHeader();
                    break;
                case CorElementType.ELEMENT_TYPE_ARRAY:
                    SkipType();
                    Compressed(); // The rank; then the sizes, and the lower bounds.
                    for (int list = 0; list < 2; list++)
                        for (int left = Compressed(); left > 0; left--)
                            Compressed();
                    break;
            }
        }
    }

    internal string? String()
    {
        if (Byte() == 0xFF)
            return null;
        At--;
        int length = Compressed();
        return System.Text.Encoding.UTF8.GetString(Take(length), length);
    }
}
