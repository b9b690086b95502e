using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Monocc.Runtime.Marshallers;

namespace Monocc.Runtime;

/// <summary>What the stubs of frontend/import/native_calls.cpp and the marshallers call.</summary>
static unsafe class Marshalling
{
    [ThreadStatic] internal static int LastError;

    static void ClearSystemError() => *Native.__errno_location() = 0;

    static void SaveSystemError()
    {
        int error = *Native.__errno_location();
        LastError = error;
    }

    static void CheckStatus(int status) => Marshal.ThrowExceptionForHR(status, errorInfo: -1);
    static ref byte ElementsOf(Array? array) =>
        ref array == null ? ref Unsafe.NullRef<byte>() : ref MemoryMarshal.GetArrayDataReference(array);
    static ref byte FieldsOf(object? value) => ref value == null ? ref Unsafe.NullRef<byte>() : ref value.GetRawData();
    static int OffsetIfNamed(string wanted, string name, int offset, int otherwise) => name == wanted ? offset : otherwise;

    internal static void Copy(ref byte managed, byte* native, Step step, int size)
    {
        if (step == Step.ToNative)
            SpanHelpers.Memmove(ref *native, ref managed, (nuint)size);
        else if (step == Step.FromNative)
            SpanHelpers.Memmove(ref managed, ref *native, (nuint)size);
    }

    /// <summary>For an [InlineArray] struct. The extent is that of one element.</summary>
    static void ConvertElements<T, TElement>(ref byte managed, byte* native, Step step, int count, int extent) where TElement : IMarshaller
    {
        for (nint i = 0; i < count; i++)
            TElement.Convert(ref Unsafe.Add(ref managed, i * Unsafe.SizeOf<T>()), native + i * extent, step, extent);
    }

    internal static void Free(byte* pointer)
    {
        NativeMemory.Free(*(void**)pointer);
        *(void**)pointer = null;
    }

    /// <summary>The marshaller in the record of a type with a layout. For an offset, the data is the field's name.</summary>
    static nint DescribeLayout<T>(ref byte data, byte* native, Step step)
    {
        if (step == Step.Offset)
            return Compiler.NativeOffset<T>(data.As<string>());
        if (step != Step.Size)
            Compiler.ConvertFields<T>(ref data, native, step);
        return Compiler.NativeSize<T>();
    }

    /// <summary>The marshaller in a delegate's record.</summary>
    static nint DescribeDelegate<T>(ref byte data, byte* native, Step step) =>
        (nint)(step == Step.CodeFromNative
            ? Compiler.DelegateThunk<T>(isFromNative: true)
            : Compiler.DelegateThunk<T>(isFromNative: false));

    internal static delegate*<ref byte, byte*, Step, nint> MarshallerOf(TypeRecord* type)
    {
        Objects.NoteUse(type);
        if (type->Marshaller == null)
            Faults.NotCompiled("the marshalling of " + TypeNames.Format(type));
        return (delegate*<ref byte, byte*, Step, nint>)type->Marshaller;
    }

    internal static nint Ask(TypeRecord* type, Step question) => MarshallerOf(type)(ref Unsafe.NullRef<byte>(), null, question);
}

[Patches("System.Runtime.InteropServices.Marshal")]
static unsafe class MarshalPatches
{
    public static int GetLastPInvokeError() => Marshalling.LastError;
    public static void SetLastPInvokeError(int error) => Marshalling.LastError = error;
    public static int GetLastSystemError() => *Native.__errno_location();
    public static void SetLastSystemError(int error) => *Native.__errno_location() = error;

    public static Exception GetExceptionForHRInternal(int status, nint errorInfo)
    {
        Exception[] known =
        [
            new ArgumentException(), new ArgumentOutOfRangeException(), new ArithmeticException(), new DivideByZeroException(),
            new FormatException(), new IndexOutOfRangeException(), new InvalidCastException(), new InvalidOperationException(),
            new IOException(), new FileNotFoundException(), new DirectoryNotFoundException(), new NotImplementedException(),
            new NotSupportedException(), new NullReferenceException(), new OutOfMemoryException(), new OverflowException(),
            new TimeoutException(), new UnauthorizedAccessException(), new Exception(),
        ];
        return Array.Find(known, exception => exception.HResult == status) ?? new COMException("0x" + status.ToString("X8"), status);
    }

    static bool HasLayout(RuntimeType type) => !type.IsAutoLayout && !type.HasElementType;

    static ArgumentException NoLayout(Type type) =>
        new("Type '" + type + "' cannot be marshaled as an unmanaged structure; no meaningful size or offset can be computed.");

    public static int SizeOfHelper(RuntimeType type, bool throws)
    {
        TypeRecord* record = TypeRecord.From(type);
        if (type.IsPointer || type.IsFunctionPointer)
            return sizeof(nint);
        if (record->IsBlittable && !type.IsEnum)
            return (int)record->ValueSize;
        return HasLayout(type) ? (int)Marshalling.Ask(record, Step.Size) : throw NoLayout(type);
    }

    public static nint OffsetOf(Type type, string fieldName)
    {
        ArgumentNullException.ThrowIfNull(type, "t");
        ArgumentNullException.ThrowIfNull(fieldName, "name");
        if (!HasLayout((RuntimeType)type))
            throw NoLayout(type);
        nint offset = Marshalling.MarshallerOf(TypeRecord.From((RuntimeType)type))(ref Unsafe.As<string, byte>(ref fieldName), null,
            Step.Offset);
        return offset >= 0
            ? offset
            : throw new ArgumentException(SR.Format(SR.Argument_OffsetOfFieldNotFound, type.FullName), nameof(fieldName));
    }

    public static nint GetFunctionPointerForDelegateInternal(Delegate callee) =>
        TypeRecord.Of(callee)->ArgumentCount > 0
            ? throw new ArgumentException(SR.Argument_NeedNonGenericType, "delegate")
            : Callbacks.CodeFor(callee, Marshalling.Ask(TypeRecord.Of(callee), Step.CodeFromNative));

    public static Delegate GetDelegateForFunctionPointerInternal(nint code, RuntimeType type) =>
        Callbacks.DelegateFor(code, TypeRecord.From(type), Marshalling.Ask(TypeRecord.From(type), Step.CodeToNative));
}

[QCalls]
static unsafe class MarshalQCalls
{
    /// <summary>With no stub, CoreLib copies the bytes.</summary>
    public static bool MarshalNative_TryGetStructMarshalStub(nint handle, void** stub, nuint* size)
    {
        TypeRecord* type = TypeRecord.FromHandle(handle);
        if (type->Type.IsAutoLayout)
            return false;
        *stub = type->IsBlittable ? null : Marshalling.MarshallerOf(type);
        *size = type->ValueSize;
        return true;
    }
}
