// The class library's methods that use an address which the program gives them, and count on the processor to fault if it is
// null. Compiled code tests for null instead, but not in the class library, so these test for themselves.
using System;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

static unsafe class RawMemory
{
    const int NullPageSize = 4096;

    /// <summary>The first byte of a block.</summary>
    internal static ref byte Checked(void* start, nuint size)
    {
        if ((nuint)start < NullPageSize && size != 0)
            throw new NullReferenceException();
        return ref Unsafe.AsRef<byte>(start);
    }

    internal static void Move(void* source, void* destination, nuint size) =>
        SpanHelpers.Memmove(ref Checked(destination, size), ref Checked(source, size), size);

    /// <summary>Marshal's methods report null as a bad address.</summary>
    internal static void* At(nint start, int offset) => (nuint)(start + offset) < NullPageSize ? Violation() : (void*)(start + offset);

    static void* Violation() => throw new AccessViolationException();
}

[Patches("System.Runtime.InteropServices.Marshal")]
static unsafe class MarshalAccessPatches
{
    public static byte ReadByte(nint start, int offset) => Unsafe.ReadUnaligned<byte>(RawMemory.At(start, offset));
    public static short ReadInt16(nint start, int offset) => Unsafe.ReadUnaligned<short>(RawMemory.At(start, offset));
    public static int ReadInt32(nint start, int offset) => Unsafe.ReadUnaligned<int>(RawMemory.At(start, offset));
    public static long ReadInt64(nint start, int offset) => Unsafe.ReadUnaligned<long>(RawMemory.At(start, offset));
    public static void WriteByte(nint start, int offset, byte value) => Unsafe.WriteUnaligned(RawMemory.At(start, offset), value);
    public static void WriteInt16(nint start, int offset, short value) => Unsafe.WriteUnaligned(RawMemory.At(start, offset), value);
    public static void WriteInt32(nint start, int offset, int value) => Unsafe.WriteUnaligned(RawMemory.At(start, offset), value);
    public static void WriteInt64(nint start, int offset, long value) => Unsafe.WriteUnaligned(RawMemory.At(start, offset), value);
}

[Patches("System.Runtime.InteropServices.NativeMemory")]
static unsafe class NativeMemoryPatches
{
    public static void Clear(void* start, nuint size) => SpanHelpers.ClearWithoutReferences(ref RawMemory.Checked(start, size), size);
    public static void Fill(void* start, nuint size, byte value) => SpanHelpers.Fill(ref RawMemory.Checked(start, size), size, value);
    public static void Copy(void* source, void* destination, nuint size) => RawMemory.Move(source, destination, size);
}

[Patches("System.Buffer")]
static unsafe class BufferCopyPatches
{
    public static void MemoryCopy(void* source, void* destination, long room, long size) =>
        RawMemory.Move(source, destination, size > room ? TooLong() : checked((nuint)size));

    public static void MemoryCopy(void* source, void* destination, ulong room, ulong size) =>
        RawMemory.Move(source, destination, size > room ? TooLong() : (nuint)size);

    static nuint TooLong() => throw new ArgumentOutOfRangeException("sourceBytesToCopy");
}
