// Methods and their signatures. No code is shared between instantiations, so a handle is always the exact method.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Monocc.Runtime;

static unsafe class Methods
{
    internal static MethodHandle* Instantiate(MethodHandle* method, TypeRecord* owner, RuntimeType[] arguments)
    {
        MethodHandle* result = Native.monocc_reflect_instantiate_method(method, owner, RecordList.Of(arguments), out int violation);
        if (result == null)
            throw ReflectionErrors.Violation(violation, arguments[violation], RuntimeType.GetMethodBase(MethodHandle.InfoOf(method))!,
                                   method->Arguments.Items[violation]->Type);
        return result;
    }

    /// <summary>The method that runs for a receiver of the type; null if there is no single one.</summary>
    internal static MethodHandle* OverrideIn(TypeRecord* receiver, MethodHandle* declared)
    {
        Override* last = declared->LastOverride;
        if (last == null || last->Receiver != receiver)
            declared->LastOverride = last = Native.monocc_reflect_override(declared, receiver);
        return last->Target;
    }

    internal static MethodHandle* TargetFor(object? receiver, MethodHandle* declared)
    {
        if (receiver == null || !declared->CanBeOverridden)
            return declared;
        TypeRecord* type = TypeRecord.Of(receiver);
        if (type->CastsDynamically && !Casts.IsAssignable(type, declared->Owner))
            type = DynamicCasts.ImplementationOf(receiver, declared->Owner);
        MethodHandle* target = OverrideIn(type, declared);
        if (target == null)
            Faults.MissingDispatch(receiver);
        return target;
    }

    /// <summary>The first one with the name that the type itself declares; null if there is none.</summary>
    internal static MethodHandle* Find(TypeRecord* owner, ReadOnlySpan<byte> name)
    {
        MethodHandle* method = Native.monocc_reflect_method(owner, 0);
        while (method != null && !name.SequenceEqual(MemoryMarshal.CreateReadOnlySpanFromNullTerminated(method->Name)))
            method = Native.monocc_reflect_method(owner, method->Next);
        return method;
    }
}

[Patches("System.RuntimeMethodHandle")]
static unsafe class RuntimeMethodHandlePatches
{
    static MethodHandle* Of(RuntimeMethodHandleInternal method) => MethodHandle.From(method);

    public static MethodAttributes GetAttributes(RuntimeMethodHandleInternal method) => Of(method)->Attributes;
    public static MethodImplAttributes GetImplAttributes(IRuntimeMethodInfo method) => Of(method.Value)->ImplAttributes;
    public static MethodTable* GetMethodTable(RuntimeMethodHandleInternal method) => &Of(method)->Owner->Table;
    public static int GetSlot(RuntimeMethodHandleInternal method) => Of(method)->Slot;
    public static int GetMethodDef(RuntimeMethodHandleInternal method) => Of(method)->Token;
    public static void* GetUtf8NameInternal(RuntimeMethodHandleInternal method) => Of(method)->Name;
    public static bool IsConstructor(RuntimeMethodHandleInternal method) => Of(method)->IsConstructor;
    public static bool IsDynamicMethod(RuntimeMethodHandleInternal method) => Of(method)->Resolver != 0;
    public static Interop.BOOL GetIsCollectible(RuntimeMethodHandleInternal method) => Interop.BOOL.FALSE;
    public static LoaderAllocator? GetLoaderAllocatorInternal(RuntimeMethodHandleInternal method) => null;
    public static nint GetFunctionPointer(RuntimeMethodHandleInternal method) => Native.monocc_reflect_code(Of(method), Entrance.Pointer);
    public static bool HasMethodInstantiation(RuntimeMethodHandleInternal method) => Of(method)->Arguments.Count > 0;
    public static int GetGenericParameterCount(RuntimeMethodHandleInternal method) => (int)Of(method)->Arguments.Count;
    public static bool IsGenericMethodDefinition(RuntimeMethodHandleInternal method) => Of(method)->IsGenericDefinition != 0;

    /// <summary>C# lets no attribute be used where it cannot be seen.</summary>
    public static Interop.BOOL IsCAVisibleFromDecoratedType(QCallTypeHandle attribute, RuntimeMethodHandleInternal constructor,
        QCallTypeHandle type, QCallModule module) =>
        Interop.BOOL.TRUE;

    public static void GetMethodInstantiation(RuntimeMethodHandleInternal method, ObjectHandleOnStack result,
        Interop.BOOL asRuntimeTypes) =>
        result.Slot() = !HasMethodInstantiation(method) ? null
            : asRuntimeTypes == Interop.BOOL.FALSE ? Of(method)->Arguments.ToArray<Type>() : Of(method)->Arguments.ToArray<RuntimeType>();

    public static string ConstructInstantiation(IRuntimeMethodInfo method, TypeNameFormatFlags flags)
    {
        RecordList arguments = Of(method.Value)->Arguments;
        var text = new StringBuilder();
        for (int i = 0; i < arguments.Count; i++)
            text.Append(i == 0 ? '[' : ',').Append(TypeNames.Format(arguments.Items[i], flags));
        return text.Append(arguments.Count > 0 ? "]" : "").ToString();
    }

    public static RuntimeMethodHandleInternal GetStubIfNeeded(RuntimeMethodHandleInternal method, RuntimeType owner,
        RuntimeType[]? arguments) =>
        arguments == null ? method : MethodHandle.Wrap(Methods.Instantiate(Of(method), TypeRecord.From(owner), arguments));

    public static RuntimeMethodHandleInternal GetMethodFromCanonical(RuntimeMethodHandleInternal method, RuntimeType owner) =>
        GetStubIfNeeded(method, owner, []);

    public static IRuntimeMethodInfo StripMethodInstantiation(IRuntimeMethodInfo method) =>
        MethodHandle.InfoOf(Methods.Instantiate(Of(method.Value), Of(method.Value)->Owner, []));

    public static IRuntimeMethodInfo GetTypicalMethodDefinition(IRuntimeMethodInfo method)
    {
        DefinitionRecord* definition = Of(method.Value)->Owner->Definition;
        return definition == null ? method : MethodHandle.InfoOf(Methods.Instantiate(Of(method.Value), definition->OpenType, []));
    }

    public static RuntimeMethodBody? GetMethodBody(IRuntimeMethodInfo method, RuntimeType owner) => MethodBodies.Read(Of(method.Value));

    public static Resolver? GetResolver(RuntimeMethodHandleInternal method) =>
        Of(method)->Resolver == 0 ? null : Unsafe.As<Resolver?>(Native.monocc_handle_get(Of(method)->Resolver));

    public static object? InvokeMethod(object? target, void** arguments, Signature signature, bool isConstructor) =>
        Invocation.Invoke(Of(signature._pMethod), target, arguments, signature.Arguments, signature.ReturnType, isConstructor);
}

[Patches("System.Signature")]
static unsafe class SignaturePatches
{
    const int VarArgsConvention = 5, HasThis = 0x20;

    static TypeRecord* OwnerOf(Signature self) =>
        self._pMethod.IsNullHandle() ? TypeRecord.From(self._declaringType) : MethodHandle.From(self._pMethod)->Owner;

    public static void Init(Signature self, void* blob, int size, RuntimeFieldHandleInternal fieldHandle,
        RuntimeMethodHandleInternal methodHandle)
    {
        MethodHandle* method = MethodHandle.From(methodHandle);
        FieldHandle* field = FieldHandle.From(fieldHandle);
        self._pMethod = methodHandle;
        if (field != null || (method != null && Tables.Row(method->Token) != 0))
        {
            Tables tables = Tables.Of(Assemblies.Of(field != null ? field->Owner : method->Owner));
            ConstArray own = field != null
                ? tables.Blob(Column.FieldSignature, field->Token)
                : tables.Blob(Column.MethodSignature, method->Token);
            blob = (void*)own.Signature;
            size = own.Length;
        }
        self._sig = blob;
        self._csig = size;

        RecordList types;
        if (method != null)
            Native.monocc_reflect_signature(method, out types);
        else
            Native.monocc_reflect_member_signature(field != null ? field->Owner : OwnerOf(self), blob, size, out types);
        self._returnTypeORfieldType = types.Items[0]->Type;
        self._arguments = types.ToArray<RuntimeType>(skip: 1);
        int header = blob == null ? HasThis : *(byte*)blob;
        self._managedCallingConventionAndArgIteratorFlags =
            (int)((header & 0xF) == VarArgsConvention ? CallingConventions.VarArgs : CallingConventions.Standard) | header & HasThis;
    }

    public static bool AreEqual(Signature left, Signature right)
    {
        bool areEqual = left.CallingConvention == right.CallingConvention && (object)left.ReturnType == right.ReturnType &&
                        left.Arguments.Length == right.Arguments.Length;
        for (int i = 0; areEqual && i < left.Arguments.Length; i++)
            areEqual = (object)left.Arguments[i] == right.Arguments[i];
        return areEqual;
    }

    /// <summary>The index of the result is 0.</summary>
    public static int GetParameterOffsetInternal(void* blob, int size, int index)
    {
        if (blob == null)
            return 0;
        var reader = new BlobReader((byte*)blob, (byte*)blob + size);
        reader.SkipHeader();
        while (index-- > 0)
            reader.SkipType();
        return (int)(reader.At - (byte*)blob);
    }

    public static Type[] GetCustomModifiersAtOffset(Signature self, int offset, bool required)
    {
        var reader = new BlobReader((byte*)self._sig + offset, (byte*)self._sig + self._csig);
        Type[] modifiers = [];
        while (offset >= 0 && !reader.AtEnd &&
            (CorElementType)reader.Byte() is var code and (CorElementType.ELEMENT_TYPE_CMOD_REQD or CorElementType.ELEMENT_TYPE_CMOD_OPT))
        {
            int coded = reader.Compressed();
            int token = Tables.TokenOf((coded & 3) switch { 0 => Table.TypeDef, 1 => Table.TypeRef, _ => Table.TypeSpec }, coded >> 2);
            if (required == (code == CorElementType.ELEMENT_TYPE_CMOD_REQD))
                modifiers = [Native.monocc_reflect_resolve_type(Assemblies.Of(OwnerOf(self)), token, default, default)->Type, .. modifiers];
        }
        return modifiers;
    }
}
