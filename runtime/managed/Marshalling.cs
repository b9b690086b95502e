using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

/// <summary>What the stubs of frontend/import/native_calls.cpp call.</summary>
static unsafe class Marshalling
{
    [ThreadStatic] internal static int LastError;

    static void ClearSystemError() => *Native.__errno_location() = 0;

    static void SaveSystemError()
    {
        int error = *Native.__errno_location();
        LastError = error;
    }

    static ref byte DataOf(Array? array) => ref array == null ? ref Unsafe.NullRef<byte>() : ref MemoryMarshal.GetArrayDataReference(array);
    static byte[]? ToUtf8(string? text) => text == null ? null : Utf8.Encode(text);
    static char[]? ToUtf16(string? text) => text == null ? null : (text + "\0").ToCharArray();
}

[Patches("System.Runtime.InteropServices.Marshal")]
static unsafe class MarshalPatches
{
    public static int GetLastPInvokeError() => Marshalling.LastError;
    public static void SetLastPInvokeError(int error) => Marshalling.LastError = error;
    public static int GetLastSystemError() => *Native.__errno_location();
    public static void SetLastSystemError(int error) => *Native.__errno_location() = error;
}

/// <summary>A blittable struct is its own native form. No other is supported.</summary>
[QCalls]
static unsafe class MarshalQCalls
{
    static int NativeSizeOf(TypeRecord* type)
    {
        if (!type->Table.IsValueType || !type->IsBlittable)
            Faults.Unsupported("monocc does not support marshalling '" + TypeNames.Format(type) + "', which is not a blittable struct.");
        return (int)type->ValueSize;
    }

    public static int MarshalNative_SizeOfHelper(QCallTypeHandle type, int throws) => NativeSizeOf(TypeRecord.From(type));

    public static bool MarshalNative_TryGetStructMarshalStub(nint type, void** stub, nuint* size)
    {
        *stub = null;
        *size = (nuint)NativeSizeOf(TypeRecord.FromHandle(type));
        return true;
    }
}
