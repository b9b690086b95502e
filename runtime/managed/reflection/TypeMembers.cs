// What RuntimeType and RuntimeModule ask that only metadata can answer. Types.cs has the rest.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

static unsafe partial class RuntimeTypeHandlePatches
{
    public static RuntimeMethodHandleInternal GetFirstIntroducedMethod(RuntimeType type) =>
        MethodHandle.Wrap(Native.monocc_reflect_method(TypeRecord.From(type), 0));
    public static int GetNumVirtuals(RuntimeType type) => Native.monocc_reflect_slot_count(TypeRecord.From(type));
    public static int GetNumVirtualsAndStaticVirtuals(RuntimeType type) => GetNumVirtuals(type);
    public static nint GetMethodAt(MethodTable* type, int slot) => (nint)Native.monocc_reflect_method_in_slot((TypeRecord*)type, slot);
    public static RuntimeType MakeByRef(ref RuntimeTypeHandle self) => Derive(ref self, CorElementType.ELEMENT_TYPE_BYREF);
    public static RuntimeType MakePointer(ref RuntimeTypeHandle self) => Derive(ref self, CorElementType.ELEMENT_TYPE_PTR);
    public static RuntimeType Instantiate(ref RuntimeTypeHandle self, RuntimeType argument) =>
        Instantiate(ref self, new Type[] { argument });

    public static void GetNextIntroducedMethod(ref RuntimeMethodHandleInternal method) =>
        method = MethodHandle.Wrap(Native.monocc_reflect_method(MethodHandle.From(method)->Owner, MethodHandle.From(method)->Next));

    public static bool GetFields(RuntimeType type, Span<nint> buffer, out int count) =>
        (count = Native.monocc_reflect_fields(TypeRecord.From(type), ref MemoryMarshal.GetReference(buffer),
            buffer.Length)) <= buffer.Length;

    public static IRuntimeMethodInfo? GetDeclaringMethodForGenericParameter(RuntimeType type) =>
        TypeRecord.From(type)->ElementType == CorElementType.ELEMENT_TYPE_MVAR
            ? MethodHandle.InfoOf(Native.monocc_reflect_declaring_method(TypeRecord.From(type)))
            : null;

    public static void VerifyInterfaceIsImplemented(ref RuntimeTypeHandle self, RuntimeTypeHandle other)
    {
        if (!other.m_type!.IsInterface)
            throw new ArgumentException("Type passed must be an interface.");
        if (self.m_type!.IsInterface)
            throw new ArgumentException("'this' type cannot be an interface itself.");
        if (!other.m_type!.IsAssignableFrom(self.m_type))
            throw new ArgumentException("Interface not found.");
    }

    public static RuntimeMethodHandleInternal GetInterfaceMethodImplementation(ref RuntimeTypeHandle self, RuntimeTypeHandle other,
        RuntimeMethodHandleInternal method) =>
        MethodHandle.Wrap(Methods.OverrideIn(RecordOf(ref self), MethodHandle.From(method)));

    public static RuntimeType Instantiate(ref RuntimeTypeHandle self, Type[] arguments)
    {
        TypeRecord* generic = RecordOf(ref self);
        TypeRecord* type = Native.monocc_reflect_instantiate(generic, RecordList.Of(arguments), out int violation);
        return type != null ? type->Type
            : throw ReflectionErrors.Violation(violation, arguments[violation], generic->Type, generic->Argument(violation)->Type);
    }

    static RuntimeType Derive(ref RuntimeTypeHandle self, CorElementType code) =>
        self.m_type!.IsByRef ? throw new TypeLoadException("Could not create a ByRef or a pointer to '" + self.m_type + "'.")
            : Native.monocc_reflect_derive(RecordOf(ref self), code, 0)->Type;
}

static unsafe partial class RuntimeTypePatches
{
    public static Guid get_GUID(RuntimeType self) =>
        self.GetCustomAttribute<GuidAttribute>() is { } attribute ? new Guid(attribute.Value)
            : throw new PlatformNotSupportedException("monocc does not support Type.GUID for '" + self + "', which has no [Guid].");
}

static unsafe partial class RuntimeHelpersPatches
{
    public static void RunModuleConstructor(QCallModule module) =>
        RuntimeHelpers.RunClassConstructor(
            Native.monocc_reflect_resolve_type((AssemblyRecord*)module._module, Tables.TokenOf(Table.TypeDef, 1), default,
                default)->Type.TypeHandle);
}

[Patches("System.ModuleHandle")]
static unsafe partial class ModuleHandlePatches
{
    static AssemblyRecord* Of(QCallModule module) => (AssemblyRecord*)module._module;

    public static int GetToken(RuntimeModule module) => Tables.TokenOf(Table.Module, 1);
    public static int GetMDStreamVersion(RuntimeModule module) => 0x20000;

    public static void ResolveType(QCallModule module, int token, nint* ofType, int typeCount, nint* ofMethod, int methodCount,
        ObjectHandleOnStack result) =>
        result.Slot() = Native.monocc_reflect_resolve_type(Of(module), token, RecordList.Of(ofType, typeCount),
            RecordList.Of(ofMethod, methodCount))->Type;

    public static RuntimeMethodHandleInternal ResolveMethod(QCallModule module, int token, nint* ofType, int typeCount, nint* ofMethod,
        int methodCount) =>
        MethodHandle.Wrap(Native.monocc_reflect_resolve_method(Of(module), token, RecordList.Of(ofType, typeCount),
            RecordList.Of(ofMethod, methodCount)));

    public static void ResolveField(QCallModule module, int token, nint* ofType, int typeCount, nint* ofMethod, int methodCount,
        ObjectHandleOnStack result)
    {
        FieldHandle* field =
            Native.monocc_reflect_resolve_field(Of(module), token, RecordList.Of(ofType, typeCount), RecordList.Of(ofMethod, methodCount));
        // CoreLib then looks among the constants.
        result.Slot() = (field->Attributes & FieldAttributes.Literal) == 0 ? FieldHandle.InfoOf(field) : throw new MissingFieldException();
    }
}

static unsafe partial class RuntimeModulePatches
{
    public static RuntimeType[] GetDefinedTypes(RuntimeModule self)
    {
        AssemblyRecord* assembly = Assemblies.Of(self);
        const int firstRow = 2; // After the module's global type.
        var types = new RuntimeType[Tables.Of(assembly).Count(Table.TypeDef) + 1 - firstRow];
        var failures = new List<Exception>();
        for (int i = 0; i < types.Length; i++)
        {
            try
            {
                types[i] = Native.monocc_reflect_resolve_type(assembly, Tables.TokenOf(Table.TypeDef, firstRow + i), default,
                    default)->Type;
            }
            catch (Exception failure) when (failure is TypeLoadException or System.IO.FileNotFoundException)
            {
                failures.Add(failure);
            }
        }
        return failures.Count == 0 ? types : throw new ReflectionTypeLoadException(types, failures.ToArray());
    }
}

/// <summary>What `Type.GetType` becomes, once the compiler has added the calling assembly.</summary>
static class TypeLookup
{
    static Type? Find(RuntimeAssembly caller, string name, bool throws, bool ignoresCase) =>
        TypeNameResolver.GetType(name, caller, throws, ignoresCase);

    static Type? FindWith(RuntimeAssembly caller, string name, Func<AssemblyName, Assembly?>? findAssembly,
        Func<Assembly?, string, bool, Type?>? findType, bool throws, bool ignoresCase) =>
        TypeNameResolver.GetType(name, findAssembly, findType, caller, throws, ignoresCase);
}
