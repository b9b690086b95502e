// What RuntimeType asks about a type's name and shape. Its record answers, so that a program needs no metadata for them.
using System;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

[Patches("System.RuntimeTypeHandle")]
static unsafe partial class RuntimeTypeHandlePatches
{
    const TypeAttributes ArrayAttributes = TypeAttributes.Public | TypeAttributes.Sealed | (TypeAttributes)0x2000;
    const int NilTypeToken = 0x02000000;

    static TypeRecord* RecordOf(ref RuntimeTypeHandle self) => TypeRecord.From(self.GetRuntimeTypeChecked()!);

    static T[] ArgumentsOf<T>(TypeRecord* type) where T : class
    {
        var types = new T[type->Definition == null ? 0 : type->ArgumentCount];
        for (int i = 0; i < types.Length; i++)
            types[i] = Unsafe.As<T>(type->Argument(i)->Type);
        return types;
    }

    public static RuntimeType GetRuntimeTypeFromHandle(nint handle) => TypeRecord.FromHandle(handle)->Type;
    public static object InternalAllocNoChecks(MethodTable* type) => Objects.Allocate((TypeRecord*)type);
    public static object InternalAlloc(MethodTable* type) => Objects.Allocate((TypeRecord*)type);
    public static Interop.BOOL IsCollectible(QCallTypeHandle type) => Interop.BOOL.FALSE;
    public static void RegisterCollectibleTypeDependency(RuntimeType type, RuntimeAssembly? assembly) { }
    public static void* GetUtf8NameInternal(MethodTable* type) => ((TypeRecord*)type)->Definition->Name;
    public static bool IsUnmanagedFunctionPointer(RuntimeType type) => type.IsFunctionPointer && TypeRecord.From(type)->Number != 0;
    public static int GetArrayRank(RuntimeType type) => TypeRecord.From(type)->Number;
    public static bool IsGenericVariable(RuntimeType type) => TypeRecord.From(type)->IsParameter;
    public static int GetGenericVariableIndex(RuntimeType type) => TypeRecord.From(type)->Number;
    public static bool ContainsGenericVariables(RuntimeType type) => TypeRecord.From(type)->IsOpen;
    public static bool CompareCanonicalHandles(RuntimeType left, RuntimeType right) => left == right;
    public static RuntimeModule GetModule(RuntimeType type) => Assemblies.ModuleOf(Assemblies.Of(TypeRecord.From(type)));
    public static RuntimeAssembly GetAssembly(RuntimeType type) => GetModule(type).m_runtimeAssembly;
    public static RuntimeType[] GetInstantiationInternal(ref RuntimeTypeHandle self) => ArgumentsOf<RuntimeType>(RecordOf(ref self));
    public static Type[] GetInstantiationPublic(ref RuntimeTypeHandle self) => ArgumentsOf<Type>(RecordOf(ref self));
    public static RuntimeType MakeSZArray(ref RuntimeTypeHandle self) => MakeArray(ref self, 0);
    public static string ConstructName(ref RuntimeTypeHandle self, TypeNameFormatFlags flags) =>
        TypeNames.Format(RecordOf(ref self), flags);

    public static nint GetElementTypeHandle(nint handle) =>
        TypeRecord.FromHandle(handle)->HasElement ? TypeRecord.FromHandle(handle)->ElementHandle : 0;

    public static int GetToken(RuntimeType type) =>
        TypeRecord.From(type)->Definition == null ? NilTypeToken : TypeRecord.From(type)->Definition->Token;

    public static TypeAttributes GetAttributes(RuntimeType handle)
    {
        TypeRecord* type = TypeRecord.From(handle);
        return type->IsArray ? ArrayAttributes
            : type->Definition == null || type->IsParameter ? TypeAttributes.Public
            : type->Definition->Attributes;
    }

    public static RuntimeType? GetDeclaringType(RuntimeType type)
    {
        DefinitionRecord* definition = TypeRecord.From(type)->Definition;
        return definition == null || definition->DeclaringType == null ? null : definition->DeclaringType->Type;
    }

    public static RuntimeType MakeArray(ref RuntimeTypeHandle self, int rank)
    {
        TypeRecord* element = RecordOf(ref self);
        if (rank > Arrays.MaxRank || element->ElementType is CorElementType.ELEMENT_TYPE_BYREF or CorElementType.ELEMENT_TYPE_VOID ||
            element->Type.IsByRefLike)
            throw new TypeLoadException(
                "Could not create the array type '" + TypeNames.Format(element) + TypeNames.ArraySuffix(rank) + "'.");
        return Arrays.TypeOf(element, rank)->Type;
    }

    public static Type[] GetArgumentTypesFromFunctionPointer(RuntimeType handle)
    {
        TypeRecord* type = TypeRecord.From(handle);
        return RecordList.Of(type->Arguments, type->ArgumentCount).ToArray<Type>();
    }

    public static Type[] GetConstraints(ref RuntimeTypeHandle self)
    {
        Objects.NoteUse(RecordOf(ref self));
        if (!Native.monocc_try_constraints(RecordOf(ref self), out RecordList constraints))
            Faults.NotCompiled("the constraints of " + TypeNames.Format(RecordOf(ref self)));
        return constraints.ToArray<Type>();
    }

    public static bool IsVisible(RuntimeType handle)
    {
        TypeRecord* type = TypeRecord.From(handle);
        if (type->HasElement || type->IsParameter)
            return type->IsParameter || IsVisible(type->Element->Type);
        for (int i = 0; i < type->ArgumentCount; i++)
            if (!IsVisible(type->Argument(i)->Type))
                return false;
        return type->Definition == null || handle.IsPublic || (handle.IsNestedPublic && IsVisible(type->Definition->DeclaringType->Type));
    }

    public static void GetGenericTypeDefinition(QCallTypeHandle type, ObjectHandleOnStack result) =>
        result.Slot() = TypeRecord.From(type)->Definition->OpenType->Type;

    public static Type[] GetInterfaces(RuntimeType handle)
    {
        TypeRecord* type = TypeRecord.From(handle);
        var types = new Type[type->InterfaceCount];
        for (int i = 0; i < types.Length; i++)
            types[i] = type->Interfaces[i]->Type;
        return types;
    }

    /// <summary>A RuntimeType is outside the heap and never dies, so its cache is held strongly.</summary>
    public static nint GetGCHandle(ref RuntimeTypeHandle self, GCHandleType kind) => Native.monocc_handle_new(null, GCHandleType.Normal);

    public static nint FreeGCHandle(ref RuntimeTypeHandle self, nint handle)
    {
        Native.monocc_handle_free(handle);
        return 0;
    }
}

[Patches("System.Runtime.CompilerServices.TypeHandle")]
static unsafe class TypeHandlePatches
{
    public static int GetCorElementType(void* handle) => (int)TypeRecord.FromHandle((nint)handle)->ElementType;
}

/// <summary>The stock methods go through the caches of reflection.</summary>
[Patches("System.RuntimeType")]
static unsafe partial class RuntimeTypePatches
{
    public static Type[] GetInterfaces(RuntimeType self)
    {
        Type[] all = RuntimeTypeHandlePatches.GetInterfaces(self);
        if (!self.IsGenericParameter)
            return all;
        foreach (RuntimeType constraint in self.GetGenericParameterConstraints())
            foreach (Type type in constraint.IsInterface ? [constraint, .. GetInterfaces(constraint)] : GetInterfaces(constraint))
                all = Array.Exists(all, known => known == type) ? all : [.. all, type];
        return all;
    }

    public static GenericParameterAttributes get_GenericParameterAttributes(RuntimeType self) =>
        self.IsGenericParameter
            ? (GenericParameterAttributes)TypeRecord.From(self)->Definition->Attributes
            : throw new InvalidOperationException(SR.Arg_NotGenericParameter);

    public static object GetUninitializedObject(RuntimeType self)
    {
        TypeRecord* type = TypeRecord.From(self);
        if (type->HasElement || type->IsParameter || type->Definition == null || (object)self == typeof(void) || self.IsDelegate())
            throw new ArgumentException("Type is not supported.");
        if ((object)self == typeof(string))
            throw new ArgumentException("Uninitialized Strings cannot be created.");
        if (self.IsAbstract || type->IsOpen)
            throw new MemberAccessException(self.IsAbstract
                ? "Cannot create an abstract class."
                : "Cannot create a type for which Type.ContainsGenericParameters is true.");
        if (type->Table.IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        type = type->Table.IsNullable ? type->Argument(0) : type;
        object value = Objects.Allocate(type);
        for (; type != null; type = type->Parent)
            if ((type->Definition->Attributes & TypeAttributes.BeforeFieldInit) == 0)
                RuntimeHelpers.RunClassConstructor(type->Type.TypeHandle);
        return value;
    }

    public static string? get_Namespace(RuntimeType self)
    {
        TypeRecord* type = TypeRecord.From(self);
        while (type->HasElement)
            type = type->Element;
        if (type->Definition == null)
            return null;
        while (type->Definition->DeclaringType != null)
            type = type->Definition->DeclaringType;
        return *type->Definition->Space == 0 ? null : Utf8.Decode(type->Definition->Space);
    }

    static MissingMethodException CannotCreate(RuntimeType type, string reason) =>
        new("Cannot dynamically create an instance of type '" + type + "'. Reason: " + reason);

    public static object? CreateInstanceDefaultCtor(RuntimeType self, bool publicOnly, bool wrapsExceptions)
    {
        TypeRecord* type = TypeRecord.From(self);
        if (type->IsOpen)
            throw new ArgumentException(SR.Format(SR.Acc_CreateGenericEx, self));
        if ((RuntimeTypeHandle.GetAttributes(self) & TypeAttributes.Abstract) != 0)
            throw CannotCreate(self, self.IsInterface ? "Cannot create an instance of an interface." : "Cannot create an abstract class.");
        if (type->Table.IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        bool hasConstructor = type->Table.HasDefaultConstructor;
        if (!hasConstructor && !type->Table.IsValueType)
            throw CannotCreate(self, "No parameterless constructor defined.");
        if (hasConstructor && publicOnly && !type->HasPublicConstructor)
            throw new MissingMethodException(SR.Format(SR.Arg_NoDefCTor, self));
        Objects.NoteUse(type);
        if (hasConstructor && type->Constructor == null)
            Faults.NotCompiled(TypeNames.Format(type));
        object? value = type->Table.IsNullable ? null : Objects.Allocate(type);
        try
        {
            if (hasConstructor)
                type->Constructor(value!);
        }
        catch (Exception cause) when (wrapsExceptions)
        {
            throw new TargetInvocationException(cause);
        }
        return value;
    }

    public static object? Box(RuntimeType self, ref byte data)
    {
        TypeRecord* type = TypeRecord.From(self);
        if (type->IsOpen || type->Definition == null && !type->IsArray)
            throw new ArgumentException(SR.Arg_TypeNotSupported);
        if (type->Table.IsByRefLike)
            throw new NotSupportedException(SR.NotSupported_ByRefLike);
        return type->IsReference ? Unsafe.As<byte, object?>(ref data) : RuntimeHelpers.Box(&type->Table, ref data);
    }
}

[Patches("System.Enum/EnumInfo`1")]
static unsafe class EnumInfoPatches<TStorage> where TStorage : struct, INumber<TStorage>
{
    /// <summary>The stock method looks for [Flags] by reflection.</summary>
    public static Enum.EnumInfo<TStorage> Create(RuntimeType type, bool getNames)
    {
        EnumRecord* record = TypeRecord.From(type)->Definition->Enumeration;
        var keys = new ulong[record->Count];
        var names = new string[record->Count];
        bool isSorted = true;
        for (int i = 0; i < keys.Length; i++)
        {
            keys[i] = record->Values[i];
            names[i] = Utf8.Decode(record->Names[i]);
            isSorted &= i == 0 || keys[i - 1] <= keys[i];
        }
        // The library's own sort is not stable, and decides which of two names for one value is printed.
        if (!isSorted)
            System.Collections.Generic.GenericArraySortHelper<ulong, string>.IntroSort(
                keys, names, 2 * (BitOperations.Log2((uint)keys.Length) + 1));
        var values = new TStorage[keys.Length];
        for (int i = 0; i < values.Length; i++)
            values[i] = Unsafe.As<ulong, TStorage>(ref keys[i]);
        return new Enum.EnumInfo<TStorage>(record->IsFlags != 0, values, names);
    }
}

[Patches("System.Enum")]
static class EnumPatches
{
    /// <summary>Create has sorted the values. Saying so keeps a sort for each underlying type out of programs.</summary>
    public static bool AreSorted<TStorage>(TStorage[] values) => true;
}
