// CoreLib's own view of the tables. Each method gives an HRESULT, and 0 is success.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;

namespace Monocc.Runtime;

[Patches("System.Reflection.MetadataImport")]
static unsafe class MetadataImportPatches
{
    const int Success = 0;

    static int Succeed<T>(out T answer, T value)
    {
        answer = value;
        return Success;
    }

    public static nint GetMetadataImport(RuntimeModule module) => Tables.Of(Assemblies.Of(module)).Handle;

    public static void Enum(ref MetadataImport self, MetadataTokenType kind, int parent, out MetadataEnumResult result)
    {
        result = default;
        result._largeResult = Members(new Tables(self.m_metadataImport2), Tables.TableOf((int)kind), parent);
        result._length = result._largeResult.Length;
    }

    static int[] Members(Tables tables, Table table, int parent) => table switch
    {
        Table.TypeDef => NestedTypes(tables, parent),
        Table.MethodDef => Accessors(tables, parent),
        Table.CustomAttribute => Tokens(table, tables.OwnedRows(Column.AttributeOwner, parent)),
        Table.ExportedType => Tokens(table, new() { First = 1, Count = tables.Count(table) }),
        _ when Tables.Row(parent) == 0 => [],
        Table.Param => Tokens(table, tables.List(Column.MethodParams, parent)),
        Table.Field => Tokens(table, tables.List(Column.TypeFields, parent)),
        Table.Property => Mapped(tables, table, Column.PropertyMapOwner, Column.PropertyMapList, parent),
        _ => Mapped(tables, table, Column.EventMapOwner, Column.EventMapList, parent),
    };

    static int[] Tokens(Table table, RowList rows)
    {
        var tokens = new int[rows.Count];
        for (int i = 0; i < tokens.Length; i++)
            tokens[i] = Tables.TokenOf(table, rows[i]);
        return tokens;
    }

    static int[] Mapped(Tables tables, Table table, Column owner, Column list, int type) =>
        tables.Search(owner, Tables.Row(type)) is var map and not 0 ? Tokens(table, tables.List(list, map)) : [];

    static int[] NestedTypes(Tables tables, int type)
    {
        var tokens = new List<int>();
        for (int row = 0; (row = tables.Search(Column.NestedEnclosing, Tables.Row(type), row)) != 0;)
            tokens.Add(Tables.TokenOf(Table.TypeDef, tables.Number(Column.NestedType, row)));
        return tokens.ToArray();
    }

    /// <summary>Each method of a property or an event, followed by what it is for.</summary>
    static int[] Accessors(Tables tables, int member)
    {
        RowList rows = tables.OwnedRows(Column.SemanticsOwner, member);
        var pairs = new int[2 * rows.Count];
        for (int i = 0; i < rows.Count; i++)
        {
            pairs[2 * i] = Tables.TokenOf(Table.MethodDef, tables.Number(Column.SemanticsMethod, rows[i]));
            pairs[2 * i + 1] = tables.Number(Column.SemanticsKind, rows[i]);
        }
        return pairs;
    }

    public static int GetDefaultValue(nint scope, int token, out long value, out char* text, out int length, out int elementType)
    {
        var tables = new Tables(scope);
        int row = tables.OwnedRow(Column.ConstantOwner, token);
        ConstArray blob = row == 0 ? default : tables.Blob(Column.ConstantValue, row);
        elementType = row == 0 ? (int)CorElementType.ELEMENT_TYPE_VOID : (byte)tables.Number(Column.ConstantType, row);
        text = (char*)blob.Signature;
        length = blob.Length / sizeof(char);
        value = 0;
        for (int i = 0; i < blob.Length && i < sizeof(long); i++)
            value |= (long)blob[i] << 8 * i;
        return Success;
    }

    public static int GetUserString(nint scope, int token, out char* text, out int length)
    {
        text = Native.monocc_reflect_user_string(scope, token, out length);
        return Success;
    }

    public static int GetName(nint scope, int token, out byte* name)
    {
        name = new Tables(scope).Bytes(Tables.TableOf(token) switch
        {
            Table.Module => Column.ModuleName,
            Table.TypeDef => Column.TypeName,
            Table.Field => Column.FieldName,
            Table.MethodDef => Column.MethodName,
            Table.Param => Column.ParamName,
            Table.MemberRef => Column.MemberName,
            Table.Event => Column.EventName,
            Table.Property => Column.PropertyName,
            _ => Column.GenericName,
        }, token);
        return Success;
    }

    public static int GetNamespace(nint scope, int token, out byte* space)
    {
        space = new Tables(scope).Bytes(Column.TypeNamespace, token);
        return Success;
    }

    public static int GetEventProps(nint scope, int token, out void* name, out int attributes)
    {
        name = new Tables(scope).Bytes(Column.EventName, token);
        return Succeed(out attributes, new Tables(scope).Number(Column.EventFlags, token));
    }

    public static int GetPropertyProps(nint scope, int token, out void* name, out int attributes, out ConstArray signature)
    {
        name = new Tables(scope).Bytes(Column.PropertyName, token);
        signature = new Tables(scope).Blob(Column.PropertySignature, token);
        return Succeed(out attributes, new Tables(scope).Number(Column.PropertyFlags, token));
    }

    public static int GetParamDefProps(nint scope, int token, out int sequence, out int attributes)
    {
        sequence = new Tables(scope).Number(Column.ParamSequence, token);
        return Succeed(out attributes, new Tables(scope).Number(Column.ParamFlags, token));
    }

    public static int GetCustomAttributeProps(nint scope, int token, out int constructor, out ConstArray arguments)
    {
        constructor = new Tables(scope).Token(Column.AttributeConstructor, token);
        return Succeed(out arguments, new Tables(scope).Blob(Column.AttributeValue, token));
    }

    public static int GetParentToken(nint scope, int token, out int parent)
    {
        var tables = new Tables(scope);
        int Type(int row) => Tables.TokenOf(Table.TypeDef, row);
        return Succeed(out parent, Tables.TableOf(token) switch
        {
            Table.TypeDef => Type(tables.OwnedRow(Column.NestedType, token) is var row and not 0
                ? tables.Number(Column.NestedEnclosing, row)
                : 0),
            Table.Field => Type(tables.ListOwner(Column.TypeFields, token)),
            Table.MethodDef => Type(tables.ListOwner(Column.TypeMethods, token)),
            Table.Param => Tables.TokenOf(Table.MethodDef, tables.ListOwner(Column.MethodParams, token)),
            Table.MemberRef => tables.Token(Column.MemberParent, token),
            Table.CustomAttribute => tables.Token(Column.AttributeOwner, token),
            Table.Event => Type(tables.Number(Column.EventMapOwner, tables.ListOwner(Column.EventMapList, token))),
            Table.Property => Type(tables.Number(Column.PropertyMapOwner, tables.ListOwner(Column.PropertyMapList, token))),
            Table.GenericParam => tables.Token(Column.GenericOwner, token),
            Table.MethodSpec => tables.Token(Column.MethodSpecMethod, token),
            _ => 0,
        });
    }

    public static int GetFieldDefProps(nint scope, int token, out int attributes) =>
        Succeed(out attributes, new Tables(scope).Number(Column.FieldFlags, token));
    public static int GetScopeProps(nint scope, out Guid id) =>
        Succeed(out id, *(Guid*)Native.monocc_reflect_guid(scope, Column.ModuleId, 1));
    public static int GetSigOfMethodDef(nint scope, int token, ref ConstArray blob) =>
        Succeed(out blob, new Tables(scope).Blob(Column.MethodSignature, token));
    public static int GetSigOfFieldDef(nint scope, int token, ref ConstArray blob) =>
        Succeed(out blob, new Tables(scope).Blob(Column.FieldSignature, token));
    public static int GetMemberRefProps(nint scope, int token, out ConstArray blob) =>
        Succeed(out blob, new Tables(scope).Blob(Column.MemberSignature, token));

    public static int GetSignatureFromToken(nint scope, int token, ref ConstArray blob) =>
        Succeed(out blob, new Tables(scope).Blob(Tables.TableOf(token) switch
        {
            Table.Field => Column.FieldSignature,
            Table.MethodDef => Column.MethodSignature,
            Table.TypeSpec => Column.TypeSpecSignature,
            _ => Column.StandAloneSignature,
        }, token));

    public static int GetClassLayout(nint scope, int token, out int packing, out int size)
    {
        var tables = new Tables(scope);
        int row = tables.OwnedRow(Column.LayoutOwner, token);
        packing = row == 0 ? 0 : tables.Number(Column.LayoutPacking, row);
        return Succeed(out size, row == 0 ? 0 : tables.Number(Column.LayoutSize, row));
    }

    public static int GetFieldOffset(nint scope, int type, int field, out int offset, out bool isFound)
    {
        int row = new Tables(scope).OwnedRow(Column.FieldOffsetOwner, field);
        isFound = row != 0;
        return Succeed(out offset, isFound ? new Tables(scope).Number(Column.FieldOffset, row) : 0);
    }

    public static int GetFieldMarshal(nint scope, int token, ref ConstArray blob)
    {
        int row = new Tables(scope).OwnedRow(Column.MarshalOwner, token);
        return Succeed(out blob, row == 0 ? default : new Tables(scope).Blob(Column.MarshalType, row));
    }

    public static MarshalAsAttribute GetMarshalAs(ConstArray blob, RuntimeModule scope)
    {
        const int unspecified = 0x50;
        var reader = new BlobReader((byte*)blob.Signature, (byte*)blob.Signature + blob.Length);
        var attribute = new MarshalAsAttribute((UnmanagedType)reader.Byte());
        int Next() => reader.AtEnd ? 0 : reader.Compressed();
        if (attribute.Value is UnmanagedType.ByValArray or UnmanagedType.ByValTStr)
        {
            attribute.SizeConst = Next();
            attribute.ArraySubType = (UnmanagedType)Next();
        }
        else if (attribute.Value == UnmanagedType.LPArray)
        {
            attribute.ArraySubType = (UnmanagedType)(reader.AtEnd ? unspecified : Next());
            attribute.SizeParamIndex = (short)Next();
            attribute.SizeConst = Next();
        }
        else if (attribute.Value == UnmanagedType.CustomMarshaler)
        {
            reader.String(); // A GUID and a native type's name, which are not used.
            reader.String();
            attribute.MarshalType = reader.String();
            attribute.MarshalCookie = reader.String();
            attribute.MarshalTypeRef = TypeNameResolver.GetTypeReferencedByCustomAttribute(attribute.MarshalType!, scope);
        }
        return attribute;
    }

    public static int GetPInvokeMap(nint scope, int token, out int attributes, out byte* name, out byte* library)
    {
        var tables = new Tables(scope);
        int row = tables.OwnedRow(Column.ImportOwner, token);
        name = tables.Bytes(Column.ImportName, row);
        library = tables.Bytes(Column.ModuleRefName, tables.Number(Column.ImportLibrary, row));
        return Succeed(out attributes, tables.Number(Column.ImportFlags, row));
    }

    public static bool IsValidToken(nint scope, int token) =>
        Tables.Row(token) != 0 && (Tables.TableOf(token) == Table.UserString ||
                                   (Tables.TableOf(token) < Table.Count &&
                                       Tables.Row(token) <= new Tables(scope).Count(Tables.TableOf(token))));
}

[Patches("System.MdUtf8String")]
static unsafe class NamePatches
{
    public static bool EqualsCaseInsensitive(void* left, void* right, int size) =>
        Encoding.UTF8.GetString((byte*)left, size).Equals(Encoding.UTF8.GetString((byte*)right, size), StringComparison.OrdinalIgnoreCase);
}

[Patches("System.Reflection.Metadata.MetadataUpdater")]
static class MetadataUpdaterPatches
{
    public static bool get_IsSupported() => false;
}
