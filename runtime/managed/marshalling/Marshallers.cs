// Each of these moves one kind of value between managed memory and C's. frontend/types/native_layout.cpp picks them by
// name. Native memory comes from malloc, so either side can free it.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Monocc.Runtime.Marshallers;

/// <summary>CoreLib knows the first three by their numbers.</summary>
enum Step
{
    ToNative,
    FromNative,
    Free,
    /// <summary>From what a pointer points to, into the object that was passed.</summary>
    CopyBack,
    /// <summary>From the object, into what the pointer that was passed points to.</summary>
    WriteBack,
    // Questions, which only Marshalling.Describe answers.
    Size,
    Offset,
    CodeFromNative,
    CodeToNative,
}

unsafe interface IMarshaller
{
    /// <summary>Of the native form, where that is fixed.</summary>
    static virtual int Size => sizeof(nint);

    /// <summary>The extent is a field's size in bytes, or the length of an array that C passes.</summary>
    static abstract void Convert(ref byte managed, byte* native, Step step, int extent);
}

#pragma warning disable CS0649 // Only their shapes matter.
struct Pair<TFirst, TSecond>
{
    internal TFirst First;
    internal TSecond Second;
}

/// <summary>Its field is misaligned, so C passes a struct that holds it in memory.</summary>
[StructLayout(LayoutKind.Explicit, Size = sizeof(long))]
struct MemoryWord
{
    [FieldOffset(1)] internal short Misaligned;
}
#pragma warning restore CS0649

static class Places
{
    internal static ref T As<T>(this ref byte place) => ref Unsafe.As<byte, T>(ref place);
}

unsafe struct Same<T> : IMarshaller
{
    public static int Size => Unsafe.SizeOf<T>();
    public static void Convert(ref byte managed, byte* native, Step step, int extent) => Marshalling.Copy(ref managed, native, step, Size);
}

unsafe struct ByteBool : IMarshaller
{
    public static int Size => sizeof(byte);

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(bool*)native = managed != 0;
        else if (step == Step.FromNative)
            managed.As<bool>() = *native != 0;
    }
}

unsafe struct VariantBool : IMarshaller
{
    public static int Size => sizeof(short);

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(short*)native = (short)(managed != 0 ? -1 : 0);
        else if (step == Step.FromNative)
            managed.As<bool>() = *(short*)native != 0;
    }
}

unsafe struct IntBool : IMarshaller
{
    public static int Size => sizeof(int);

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(int*)native = managed != 0 ? 1 : 0;
        else if (step == Step.FromNative)
            managed.As<bool>() = *(int*)native != 0;
    }
}

unsafe struct AnsiChar : IMarshaller
{
    public static int Size => sizeof(byte);

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *native = Utf8.Encode(managed.As<char>().ToString())[0];
        else if (step == Step.FromNative)
            managed.As<char>() = *native < 0x80 ? (char)*native : '\uFFFD';
    }
}

unsafe struct OleDate : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(double*)native = managed.As<DateTime>().ToOADate();
        else if (step == Step.FromNative)
            managed.As<DateTime>() = DateTime.FromOADate(*(double*)native);
    }
}

unsafe struct Currency : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(long*)native = decimal.ToOACurrency(managed.As<decimal>());
        else if (step == Step.FromNative)
            managed.As<decimal>() = decimal.FromOACurrency(*(long*)native);
    }
}

unsafe struct Utf8String : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(nint*)native = Marshal.StringToCoTaskMemUTF8(managed.As<string?>());
        else if (step == Step.FromNative)
            managed.As<string?>() = Marshal.PtrToStringUTF8(*(nint*)native);
        else if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct Utf16String : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
            *(nint*)native = Marshal.StringToCoTaskMemUni(managed.As<string?>());
        else if (step == Step.FromNative)
            managed.As<string?>() = Marshal.PtrToStringUni(*(nint*)native);
        else if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct BasicString : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        ref nint text = ref *(nint*)native;
        if (step == Step.ToNative)
            text = Marshal.StringToBSTR(managed.As<string?>());
        else if (step == Step.FromNative)
            managed.As<string?>() = text == 0 ? null : Marshal.PtrToStringBSTR(text);
        else if (step == Step.Free)
            Marshal.FreeBSTR(text);
    }
}

unsafe struct InlineUtf8 : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        var bytes = new Span<byte>(native, extent);
        if (step == Step.ToNative)
        {
            bytes.Clear();
            System.Text.Unicode.Utf8.FromUtf16(managed.As<string?>(), bytes[..^1], out _, out _);
        }
        else if (step == Step.FromNative)
        {
            managed.As<string>() = Encoding.UTF8.GetString(bytes.IndexOf((byte)0) is var end and >= 0 ? bytes[..end] : bytes);
        }
    }
}

unsafe struct InlineUtf16 : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        var characters = new Span<char>(native, extent / sizeof(char));
        if (step == Step.ToNative)
        {
            ReadOnlySpan<char> text = managed.As<string?>();
            characters.Clear();
            text[..Math.Min(text.Length, characters.Length - 1)].CopyTo(characters);
        }
        else if (step == Step.FromNative)
        {
            managed.As<string>() = new(characters.IndexOf('\0') is var end and >= 0 ? characters[..end] : characters);
        }
    }
}

unsafe struct Utf8Builder : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        const int maxBytesPerChar = 3;
        ref byte* buffer = ref *(byte**)native;
        if (step == Step.FromNative)
            managed.As<StringBuilder?>() = buffer == null ? null : new(Utf8.Decode(buffer));
        if (managed.As<StringBuilder?>() is not { } builder)
            return;
        if (step == Step.ToNative)
            buffer = (byte*)NativeMemory.AllocZeroed((nuint)builder.Capacity + 2, maxBytesPerChar);
        if (step is Step.ToNative or Step.WriteBack)
            Utf8.Encode(builder.ToString()).CopyTo(new Span<byte>(buffer, int.MaxValue));
        else if (step == Step.CopyBack)
            builder.Clear().Append(Utf8.Decode(buffer));
        else if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct Utf16Builder : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        ref char* buffer = ref *(char**)native;
        if (step == Step.FromNative)
            managed.As<StringBuilder?>() = buffer == null ? null : new(new string(buffer));
        if (managed.As<StringBuilder?>() is not { } builder)
            return;
        if (step == Step.ToNative)
            buffer = (char*)NativeMemory.AllocZeroed((nuint)builder.Capacity + 2, sizeof(char));
        if (step is Step.ToNative or Step.WriteBack)
            (builder + "\0").CopyTo(new Span<char>(buffer, builder.Length + 1));
        else if (step == Step.CopyBack)
            builder.Clear().Append(new string(buffer));
        else if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct StructOf<T> : IMarshaller
{
    public static int Size => Compiler.NativeSize<T>();
    public static void Convert(ref byte managed, byte* native, Step step, int extent) =>
        Compiler.ConvertFields<T>(ref managed, native, step);
}

/// <summary>As a field, an object with a layout lies within its owner.</summary>
unsafe struct ClassOf<T> : IMarshaller
{
    public static int Size => Compiler.NativeSize<T>();

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.FromNative)
            managed.As<object>() = Native.monocc_new_object(Compiler.ConstructedRecordOf<T>());
        if (step == Step.Free)
            Compiler.ConvertFields<T>(ref Unsafe.NullRef<byte>(), native, step);
        else if (managed.As<object?>() is { } value)
            Compiler.ConvertFields<T>(ref value.GetRawData(), native, step);
        else
            NativeMemory.Clear(native, (nuint)Size);
    }
}

unsafe struct ClassPointer<T> : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        ref byte* copy = ref *(byte**)native;
        if (step == Step.ToNative)
            copy = managed.As<object?>() == null ? null : (byte*)NativeMemory.AllocZeroed((nuint)ClassOf<T>.Size);
        if (copy == null && step == Step.FromNative)
            managed.As<object?>() = null;
        if (copy == null)
            return;
        if (step == Step.CopyBack)
            Compiler.ConvertFields<T>(ref managed.As<object>().GetRawData(), copy, Step.FromNative);
        else
            ClassOf<T>.Convert(ref managed, copy, step == Step.WriteBack ? Step.ToNative : step, 0);
        if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct InlineArrayOf<T, TElement> : IMarshaller where TElement : IMarshaller
{
    internal static void ConvertEach(T[]? items, byte* native, Step step, int count)
    {
        for (int i = 0; i < count; i++)
            TElement.Convert(ref items == null ? ref Unsafe.NullRef<byte>() : ref Unsafe.As<T, byte>(ref items[i]),
                native + (long)i * TElement.Size, step, TElement.Size);
    }

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        int count = extent / TElement.Size;
        T[]? items = step == Step.Free ? null : step == Step.FromNative ? managed.As<T[]>() = new T[count] : managed.As<T[]?>();
        if (items?.Length < count)
            throw new ArgumentException(
                "Type could not be marshaled because the length of an embedded array instance " +
                "does not match the declared length in the layout.");
        if (items == null && step == Step.ToNative)
            NativeMemory.Clear(native, (nuint)extent);
        else
            ConvertEach(items, native, step, count);
    }
}

unsafe struct ArrayPointer<T, TElement> : IMarshaller where TElement : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        ref byte* copy = ref *(byte**)native;
        ref T[]? items = ref managed.As<T[]?>();
        if (step == Step.ToNative)
            copy = items == null ? null : (byte*)NativeMemory.AllocZeroed((nuint)items.Length, (nuint)TElement.Size);
        else if (step == Step.FromNative)
            items = copy == null ? null : new T[extent];
        if (items != null)
            InlineArrayOf<T, TElement>.ConvertEach(items, copy,
                step switch { Step.CopyBack => Step.FromNative, Step.WriteBack => Step.ToNative, _ => step }, items.Length);
        if (step == Step.Free)
            Marshalling.Free(native);
    }
}

unsafe struct DelegateOf<T> : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        ref nint code = ref *(nint*)native;
        if (step == Step.ToNative)
            code = managed.As<Delegate?>() is { } callee
                ? Callbacks.CodeFor(callee, (nint)Compiler.DelegateThunk<T>(isFromNative: true))
                : 0;
        else if (step == Step.FromNative)
            managed.As<Delegate?>() = code == 0 ? null
                : Callbacks.DelegateFor(code, Compiler.ConstructedRecordOf<T>(), (nint)Compiler.DelegateThunk<T>(isFromNative: false));
    }
}

/// <summary>A SafeHandle or a CriticalHandle that C may replace.</summary>
unsafe struct HandleOf<T> : IMarshaller
{
    static ref nint ValueOf(object owner) => ref owner is SafeHandle safe ? ref safe.handle : ref ((CriticalHandle)owner).handle;

    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        if (step == Step.ToNative)
        {
            *(nint*)native = ValueOf(managed.As<object?>() ?? throw new ArgumentNullException("pHandle", SR.ArgumentNull_SafeHandle));
        }
        else if (step == Step.FromNative && (managed.As<object?>() is not { } old || ValueOf(old) != *(nint*)native))
        {
            object owner = Compiler.CanConstruct<T>() ? Compiler.Construct<T>()! : Activator.CreateInstance(typeof(T), nonPublic: true)!;
            ValueOf(owner) = *(nint*)native;
            managed.As<object>() = owner;
        }
    }
}

/// <summary>A SafeHandle that must stay open during a call.</summary>
unsafe struct BorrowedHandle : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        SafeHandle owner = managed.As<SafeHandle?>() ?? throw new ArgumentNullException("pHandle", SR.ArgumentNull_SafeHandle);
        bool isHeld = false;
        if (step == Step.ToNative)
            owner.DangerousAddRef(ref isHeld);
        *(nint*)native = owner.DangerousGetHandle();
        if (step == Step.Free)
            owner.DangerousRelease();
    }
}

unsafe struct WrappedHandle : IMarshaller
{
    public static void Convert(ref byte managed, byte* native, Step step, int extent)
    {
        *(nint*)native = managed.As<HandleRef>().Handle;
        GC.KeepAlive(managed.As<HandleRef>().Wrapper);
    }
}
