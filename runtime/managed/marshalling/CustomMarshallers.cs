using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Monocc.Runtime.Marshallers;

/// <summary>For a parameter, of a method of TOwner, that names an ICustomMarshaler. The extent is the parameter's row.</summary>
unsafe struct Custom<TOwner> : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent) =>
        CustomMarshalers.Convert(Assemblies.Of(Compiler.RecordOf<TOwner>()), extent, ref managed.As<object?>(), ref *(nint*)native, step);
}

static unsafe class CustomMarshalers
{
    static readonly Dictionary<(nint, int), ICustomMarshaler> byParameter = [];
    /// <summary>As under CoreCLR, `GetInstance` is called once for each type and cookie.</summary>
    static readonly Dictionary<(Type, string), ICustomMarshaler> instances = [];

    static ICustomMarshaler Find(AssemblyRecord* assembly, int parameter)
    {
        lock (instances)
        {
            if (byParameter.TryGetValue(((nint)assembly, parameter), out ICustomMarshaler? known))
                return known;
            Tables tables = Tables.Of(assembly);
            ConstArray blob = tables.Blob(Column.MarshalType, tables.OwnedRow(Column.MarshalOwner, Tables.TokenOf(Table.Param, parameter)));
            MarshalAsAttribute directive = MetadataImportPatches.GetMarshalAs(blob, Assemblies.ModuleOf(assembly));
            (Type type, string cookie) = (directive.MarshalTypeRef!, directive.MarshalCookie ?? "");
            if (!instances.TryGetValue((type, cookie), out known))
                instances[(type, cookie)] = known = Create(type, cookie);
            return byParameter[((nint)assembly, parameter)] = known;
        }
    }

    static ICustomMarshaler Create(Type type, string cookie)
    {
        const BindingFlags anyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.FlattenHierarchy;
        MethodInfo? getInstance = type.GetMethod("GetInstance", anyStatic, [typeof(string)]);
        return getInstance?.Invoke(null, BindingFlags.DoNotWrapExceptions, null, [cookie], null) as ICustomMarshaler
            ?? throw new ApplicationException("The custom marshaler '" + type + "' has no GetInstance that gives one.");
    }

    /// <summary>Null never comes to a marshaler.</summary>
    internal static void Convert(AssemblyRecord* assembly, int parameter, ref object? managed, ref nint native, Step step)
    {
        ICustomMarshaler marshaler = Find(assembly, parameter);
        if (step == Step.ToNative)
        {
            native = managed == null ? 0 : marshaler.MarshalManagedToNative(managed);
        }
        else if (step == Step.FromNative)
        {
            if (managed != null)
                marshaler.CleanUpManagedData(managed);
            managed = native == 0 ? null : marshaler.MarshalNativeToManaged(native);
        }
        else if (step == Step.CopyBack && native != 0)
        {
            marshaler.MarshalNativeToManaged(native);
        }
        else if (step == Step.Free && native != 0)
        {
            marshaler.CleanUpNativeData(native);
        }
    }
}
