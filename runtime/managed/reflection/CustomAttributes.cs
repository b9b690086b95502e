// Makes attributes from their arguments in metadata (ECMA-335 II.23.3).
using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

[Patches("System.Reflection.CustomAttribute")]
static unsafe class CustomAttributePatches
{
    const int Prologue = 1, TypeTag = 0x50, BoxedTag = 0x51, PropertyTag = 0x54, EnumTag = 0x55;

    public static object CreateCustomAttributeInstance(RuntimeModule module, RuntimeType type, IRuntimeMethodInfo constructor,
        ref nint blob, nint end, out int namedCount)
    {
        var reader = new BlobReader((byte*)blob, (byte*)end);
        if (reader.UInt16() != Prologue)
            throw new CustomAttributeFormatException();
        var info = (RuntimeConstructorInfo)RuntimeType.GetMethodBase(type, constructor)!;
        var arguments = new object?[info.ArgumentTypes.Length];
        for (int i = 0; i < arguments.Length; i++)
            arguments[i] = ReadValue(ref reader, info.ArgumentTypes[i], module);
        namedCount = reader.AtEnd ? 0 : reader.UInt16();
        blob = (nint)reader.At;
        return info.Invoke(BindingFlags.DoNotWrapExceptions, null, arguments, null);
    }

    public static void GetPropertyOrFieldData(RuntimeModule module, ref nint blob, nint end, out string name, out bool isProperty,
        out RuntimeType? type, out object? value)
    {
        var reader = new BlobReader((byte*)blob, (byte*)end);
        isProperty = reader.Byte() == PropertyTag;
        type = (RuntimeType)ReadType(ref reader, module);
        name = reader.String()!;
        value = ReadValue(ref reader, type, module);
        blob = (nint)reader.At;
    }

    public static bool ParseAttributeUsageAttribute(ConstArray blob, out AttributeTargets targets, out bool allowsMultiple,
        out bool isInherited)
    {
        var reader = new BlobReader((byte*)blob.Signature, (byte*)blob.Signature + blob.Length);
        reader.UInt16();
        (targets, allowsMultiple, isInherited) = ((AttributeTargets)reader.Int32(), false, true);
        for (int count = reader.UInt16(); count > 0; count--)
        {
            reader.Take(2); // Both are properties of type bool.
            (reader.String() == nameof(AttributeUsageAttribute.Inherited) ? ref isInherited : ref allowsMultiple) = reader.Byte() != 0;
        }
        return true;
    }

    static Type ReadType(ref BlobReader reader, RuntimeModule module) => (CorElementType)reader.Byte() switch
    {
        CorElementType.ELEMENT_TYPE_BOOLEAN => typeof(bool),
        CorElementType.ELEMENT_TYPE_CHAR => typeof(char),
        CorElementType.ELEMENT_TYPE_I1 => typeof(sbyte),
        CorElementType.ELEMENT_TYPE_U1 => typeof(byte),
        CorElementType.ELEMENT_TYPE_I2 => typeof(short),
        CorElementType.ELEMENT_TYPE_U2 => typeof(ushort),
        CorElementType.ELEMENT_TYPE_I4 => typeof(int),
        CorElementType.ELEMENT_TYPE_U4 => typeof(uint),
        CorElementType.ELEMENT_TYPE_I8 => typeof(long),
        CorElementType.ELEMENT_TYPE_U8 => typeof(ulong),
        CorElementType.ELEMENT_TYPE_R4 => typeof(float),
        CorElementType.ELEMENT_TYPE_R8 => typeof(double),
        CorElementType.ELEMENT_TYPE_STRING => typeof(string),
        CorElementType.ELEMENT_TYPE_SZARRAY => ReadType(ref reader, module).MakeArrayType(),
        (CorElementType)TypeTag => typeof(Type),
        (CorElementType)BoxedTag => typeof(object),
        (CorElementType)EnumTag => TypeNameResolver.GetTypeReferencedByCustomAttribute(reader.String()!, module),
        _ => throw new CustomAttributeFormatException(),
    };

    static object? ReadValue(ref BlobReader reader, Type type, RuntimeModule module)
    {
        TypeRecord* record = TypeRecord.From((RuntimeType)type);
        if (record->IsValueType)
            return Values.Read(record, ref *reader.Take((int)record->ValueSize));
        if (type == typeof(string))
            return reader.String();
        if (type == typeof(object))
            return ReadValue(ref reader, ReadType(ref reader, module), module);
        if (!record->IsArray)
            return reader.String() is { } name ? TypeNameResolver.GetTypeReferencedByCustomAttribute(name, module) : null;
        int length = reader.Int32();
        Array? array = length < 0 ? null : Array.CreateInstanceFromArrayType(type, length);
        for (int i = 0; i < length; i++)
            array!.SetValue(ReadValue(ref reader, record->Element->Type, module), i);
        return array;
    }
}
