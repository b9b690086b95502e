#pragma warning disable SYSLIB0050 // The flags for serialisation are obsolete, but still mean what they did.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

/// <summary>The attributes that metadata holds as flags, or in tables of their own (ECMA-335 II.21.2.1).</summary>
static unsafe class PseudoAttributes
{
    /// <summary>False for any other attribute.</summary>
    internal static bool TryApply(QCallModule builder, int owner, int constructor, ReadOnlySpan<byte> arguments)
    {
        EmittedModule module = EmittedModule.Of(builder);
        nint handle;
        lock (module.Methods)
            if (!module.Methods.TryGetValue(constructor, out handle))
                return false;
        RuntimeType type = ((MethodHandle*)handle)->Owner->Type;

        if (FlagOf(type, Tables.TableOf(owner)) is var (column, flag))
            module.ChangeFlags(column, owner, flag);
        else if (type == typeof(MethodImplAttribute) || type == typeof(StructLayoutAttribute) || type == typeof(FieldOffsetAttribute) ||
                 type == typeof(DllImportAttribute) || type == typeof(MarshalAsAttribute))
            return Apply(builder, owner, Instantiate((MethodHandle*)handle, arguments));
        else
            return false;
        return true;
    }

    static (Column, int)? FlagOf(Type type, Table owner) => owner switch
    {
        Table.TypeDef when type == typeof(SerializableAttribute) => (Column.TypeFlags, (int)TypeAttributes.Serializable),
        Table.TypeDef when type == typeof(ComImportAttribute) => (Column.TypeFlags, (int)TypeAttributes.Import),
        Table.Field when type == typeof(NonSerializedAttribute) => (Column.FieldFlags, (int)FieldAttributes.NotSerialized),
        Table.MethodDef when type == typeof(PreserveSigAttribute) => (Column.MethodImplFlags, (int)MethodImplAttributes.PreserveSig),
        Table.Param when type == typeof(InAttribute) => (Column.ParamFlags, (int)ParameterAttributes.In),
        Table.Param when type == typeof(OutAttribute) => (Column.ParamFlags, (int)ParameterAttributes.Out),
        Table.Param when type == typeof(OptionalAttribute) => (Column.ParamFlags, (int)ParameterAttributes.Optional),
        _ when type != typeof(SpecialNameAttribute) => null,
        Table.TypeDef => (Column.TypeFlags, (int)TypeAttributes.SpecialName),
        Table.Field => (Column.FieldFlags, (int)FieldAttributes.SpecialName),
        Table.MethodDef => (Column.MethodFlags, (int)MethodAttributes.SpecialName),
        Table.Property => (Column.PropertyFlags, (int)PropertyAttributes.SpecialName),
        Table.Event => (Column.EventFlags, (int)EventAttributes.SpecialName),
        _ => null,
    };

    /// <summary>The named arguments of these attributes are all fields.</summary>
    static object Instantiate(MethodHandle* constructor, ReadOnlySpan<byte> arguments)
    {
        RuntimeType type = constructor->Owner->Type;
        fixed (byte* start = arguments)
        {
            nint next = (nint)start, end = next + arguments.Length;
            object attribute = CustomAttributePatches.CreateCustomAttributeInstance(type.GetRuntimeModule(), type,
                MethodHandle.InfoOf(constructor), ref next, end, out int count);
            if (attribute is DllImportAttribute import)
                (import.PreserveSig, import.CallingConvention) = (true, CallingConvention.Winapi);
            for (; count > 0; count--)
            {
                CustomAttributePatches.GetPropertyOrFieldData(type.GetRuntimeModule(), ref next, end,
                    out string name, out _, out _, out object? value);
                type.GetField(name)!.SetValue(attribute, value);
            }
            return attribute;
        }
    }

    static bool Apply(QCallModule builder, int owner, object attribute)
    {
        EmittedModule module = EmittedModule.Of(builder);
        switch (attribute, Tables.TableOf(owner))
        {
            case (MethodImplAttribute options, Table.MethodDef):
                module.ChangeFlags(Column.MethodImplFlags, owner, (int)options.Value | (int)options.MethodCodeType);
                return true;
            case (FieldOffsetAttribute offset, Table.Field):
                TypeBuilderPatches.SetFieldLayoutOffset(builder, owner, offset.Value);
                return true;
            case (StructLayoutAttribute layout, Table.TypeDef):
                module.ChangeFlags(Column.TypeFlags, owner, (int)FlagsOf(layout),
                    (int)(TypeAttributes.LayoutMask | TypeAttributes.StringFormatMask));
                if (layout.Pack != 0 || layout.Size != 0)
                    TypeBuilderPatches.SetClassLayout(builder, owner, (PackingSize)layout.Pack, layout.Size);
                return true;
            case (DllImportAttribute import, Table.MethodDef):
                TypeBuilderPatches.SetPInvokeData(builder, import.Value, import.EntryPoint ?? module.Tables.Text(Column.MethodName, owner),
                    owner, (int)FlagsOf(import));
                module.ChangeFlags(Column.MethodImplFlags, owner, import.PreserveSig ? (int)MethodImplAttributes.PreserveSig : 0);
                return true;
            case (MarshalAsAttribute marshal, var table and (Table.Field or Table.Param)):
                module.Writer.Set(Column.MarshalType, module.RowFor(Column.MarshalOwner, owner), DescriptorOf(marshal));
                module.ChangeFlags(table == Table.Field ? Column.FieldFlags : Column.ParamFlags, owner,
                    table == Table.Field ? (int)FieldAttributes.HasFieldMarshal : (int)ParameterAttributes.HasFieldMarshal);
                return true;
            default:
                return false;
        }
    }

    static TypeAttributes FlagsOf(StructLayoutAttribute layout) =>
        layout.Value switch
        {
            LayoutKind.Sequential => TypeAttributes.SequentialLayout,
            LayoutKind.Explicit => TypeAttributes.ExplicitLayout,
            _ => TypeAttributes.AutoLayout,
        } | layout.CharSet switch
        {
            CharSet.Unicode => TypeAttributes.UnicodeClass,
            CharSet.Auto => TypeAttributes.AutoClass,
            _ => TypeAttributes.AnsiClass,
        };

    static PInvokeAttributes FlagsOf(DllImportAttribute import) =>
        (PInvokeAttributes)((int)import.CallingConvention << 8 | Math.Max((int)import.CharSet - 1, 0) << 1) |
        (import.ExactSpelling ? PInvokeAttributes.NoMangle : 0) | (import.SetLastError ? PInvokeAttributes.SupportsLastError : 0) |
        (import.BestFitMapping ? PInvokeAttributes.BestFitEnabled : 0) |
        (import.ThrowOnUnmappableChar ? PInvokeAttributes.ThrowOnUnmappableCharEnabled : 0);

    /// <summary>ECMA-335 II.23.4.</summary>
    static byte[] DescriptorOf(MarshalAsAttribute marshal)
    {
        const int unspecified = 0x50;
        var blob = new List<byte> { (byte)marshal.Value };
        void AddNumber(int value) => blob.AddRange(value < 0x80 ? [(byte)value]
            : value < 0x4000 ? [(byte)(value >> 8 | 0x80), (byte)value]
            : (ReadOnlySpan<byte>)[(byte)(value >> 24 | 0xC0), (byte)(value >> 16), (byte)(value >> 8), (byte)value]);

        if (marshal.Value is UnmanagedType.ByValTStr or UnmanagedType.ByValArray)
        {
            AddNumber(marshal.SizeConst);
            if (marshal.ArraySubType != 0)
                AddNumber((int)marshal.ArraySubType);
        }
        else if (marshal.Value == UnmanagedType.LPArray)
        {
            AddNumber(marshal.ArraySubType == 0 ? unspecified : (int)marshal.ArraySubType);
            if (marshal.SizeParamIndex != 0 || marshal.SizeConst != 0)
            {
                AddNumber(marshal.SizeParamIndex);
                AddNumber(marshal.SizeConst);
                AddNumber(marshal.SizeParamIndex != 0 ? 1 : 0); // Whether the index was given.
            }
        }
        else if (marshal.Value == UnmanagedType.CustomMarshaler)
        {
            string? marshaler = marshal.MarshalType ?? marshal.MarshalTypeRef?.AssemblyQualifiedName;
            foreach (string? text in (ReadOnlySpan<string?>)["", "", marshaler, marshal.MarshalCookie])
            {
                ReadOnlySpan<byte> bytes = Utf8.Encode(text ?? "").AsSpan(..^1);
                AddNumber(bytes.Length);
                blob.AddRange(bytes);
            }
        }
        return blob.ToArray();
    }
}
