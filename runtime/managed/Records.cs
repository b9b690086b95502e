// The layouts of contract/records.h, which explains them. A unit test compares the two.
#pragma warning disable CS0649 // The compiler writes these fields.
using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

[StructLayout(LayoutKind.Explicit)]
unsafe struct TypeRecord
{
    const uint DescriptorTag = 2, PublicDefaultFlag = 1, StaticFlag = 2, IsPartialFlag = 0x80000000;
    const uint IsInlineArrayFlag = 0x2000, IsDynamicImplementationFlag = 0x4000, CastsDynamicallyFlag = 0x10000000;

    [FieldOffset(0)] internal MethodTable Table;
    [FieldOffset(12)] internal bool IsBlittable;
    [FieldOffset(13)] readonly byte constructors;
    [FieldOffset(14)] internal ushort InterfaceCount;
    [FieldOffset(16)] internal TypeRecord* Parent;
    [FieldOffset(24)] internal DefinitionRecord* Definition;
    [FieldOffset(48)] internal nint ElementHandle;
    [FieldOffset(56)] internal TypeRecord** Interfaces;
    [FieldOffset(64)] readonly uint auxiliaryFlags;
    [FieldOffset(68)] internal uint ValueSize;
    [FieldOffset(72)] internal CorElementType ElementType;
    [FieldOffset(73)] internal CorElementType PrimitiveType;
    [FieldOffset(74)] internal bool IsConstructed;
    [FieldOffset(75)] internal bool IsOpen;
    [FieldOffset(76)] internal ushort Number;
    [FieldOffset(78)] internal ushort ArgumentCount;
    [FieldOffset(80)] internal nint TypeObjectAddress;
    [FieldOffset(120)] internal nint* Arguments;
    [FieldOffset(128)] internal delegate*<object, void> Finalizer;
    [FieldOffset(128)] internal void* MulticastThunk;
    [FieldOffset(128)] internal FieldRecord* Fields;
    [FieldOffset(144)] internal ClassState* ClassState;
    [FieldOffset(152)] internal delegate*<object, void> Constructor;
    [FieldOffset(160)] internal void* Marshaller;
    [FieldOffset(168)] internal nuint References;

    internal static TypeRecord* FromHandle(nint handle) => (TypeRecord*)((nuint)handle & ~(nuint)DescriptorTag);
    internal static TypeRecord* From(RuntimeType type) => FromHandle(type.m_handle);
    internal static TypeRecord* From(QCallTypeHandle type) => FromHandle(type._handle);
    internal static TypeRecord* Of(object value) => (TypeRecord*)RuntimeHelpers.GetMethodTable(value);

    internal RuntimeType Type => Unsafe.As<nint, RuntimeType>(ref TypeObjectAddress);
    internal readonly TypeRecord* Element => FromHandle(ElementHandle);
    internal readonly TypeRecord* Argument(int index) => FromHandle(Arguments[index]);

    internal readonly bool IsPartial => (Volatile.Read(in auxiliaryFlags) & IsPartialFlag) != 0;
    internal readonly bool HasPublicConstructor => (constructors & PublicDefaultFlag) != 0;
    internal readonly bool HasStaticConstructor => (constructors & StaticFlag) != 0;
    internal readonly bool CastsDynamically => (Table.Flags & CastsDynamicallyFlag) != 0;
    internal readonly bool IsDynamicImplementation => (Table.Flags & IsDynamicImplementationFlag) != 0;
    internal readonly bool IsInlineArray => (Table.Flags & IsInlineArrayFlag) != 0;
    internal bool IsValueType => Table.IsValueType;
    internal readonly bool IsVector => ElementType == CorElementType.ELEMENT_TYPE_SZARRAY;
    internal readonly bool IsArray => IsVector || ElementType == CorElementType.ELEMENT_TYPE_ARRAY;
    internal readonly bool IsParameter => ElementType is CorElementType.ELEMENT_TYPE_VAR or CorElementType.ELEMENT_TYPE_MVAR;
    internal readonly bool IsReference => IsArray || ElementType == CorElementType.ELEMENT_TYPE_CLASS;
    internal readonly bool HasElement =>
        IsArray || ElementType is CorElementType.ELEMENT_TYPE_PTR or CorElementType.ELEMENT_TYPE_BYREF;
}

unsafe struct DefinitionRecord
{
    internal byte* Name, Space;
    internal TypeRecord* DeclaringType, OpenType;
    internal AssemblyRecord* Assembly;
    internal byte* Variance;
    internal EnumRecord* Enumeration;
    internal TypeAttributes Attributes;
    internal int Token;
}

unsafe struct AssemblyRecord
{
    internal byte* Name, FullName;
    internal nint Module, Metadata, LoadContext;
    internal TypeRecord* GlobalType;
    internal long Access;

    internal readonly bool IsDynamic => Access != 0;
    internal readonly bool IsCollectible => Access == (long)AssemblyBuilderAccess.RunAndCollect;
}

unsafe struct EnumRecord
{
    internal int Count, IsFlags;
    internal ulong* Values;
    internal byte** Names;
}

unsafe struct FieldRecord
{
    internal TypeRecord* Type;
    internal nuint Offset;
}

unsafe struct ClassState
{
    internal int IsInitialized, Unused;
    internal delegate*<void> Constructor;
    internal byte* TypeName;
    internal nint RunningThread, Failure;
}

/// <summary>Its members are distances from itself, so it must not be copied.</summary>
unsafe struct TraceEntry
{
    internal int Code, Type, Method;

    byte* Follow(int distance) => (byte*)Unsafe.AsPointer(ref this) + distance;

    internal bool IsAsync => *Follow(Method) == '\t';

    internal (string Assembly, string Text) Read()
    {
        string type = Utf8.Decode(Follow(Type));
        int end = type.IndexOf('\n');
        return (type[..end], type[(end + 1)..] + Utf8.Decode(Follow(IsAsync ? Method + 1 : Method)));
    }

    /// <summary>The frames at a return address, innermost first.</summary>
    internal static Span<TraceEntry> At(nuint address) => new(Native.monocc_frames_at(address, out int count), count);
}

unsafe struct NativeImportRecord
{
    internal void* Address;
    internal byte* Library, EntryPoint;
    internal AssemblyRecord* Assembly;
    internal long SearchPath;
}

struct CollectionRecord
{
    internal long Index, Generation;
    internal long YoungBytesBefore, OldBytesBefore, MarkedBytes, OldBytes, FragmentedBytes, ResidentBytes;
    internal long FinalizersDue;
    internal long NanosecondsPaused, AllNanosecondsPaused, ProcessNanoseconds;
}

struct JitTotals
{
    internal long Methods, IlBytes, Nanoseconds;
}

unsafe struct ProgramRecord
{
    internal void* Main;
    internal ulong ReturnsStatus;
    internal AssemblyRecord* EntryAssembly;
    internal ClassState* ModuleInitializer;
    internal byte** Settings;
    internal nint* Literals;
    internal ulong RecordsUses;
}
