using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>A clause as the larger of the two formats has it.</summary>
record struct Clause(int Kind, int TryOffset, int TryLength, int HandlerOffset, int HandlerLength, int TypeOrFilter);

/// <summary>Reads and writes a method's header, IL and exception clauses (ECMA-335 II.25.4).</summary>
static unsafe class MethodBodies
{
    const int TinyFormat = 2, FatFormat = 0x3003, FatHeaderSize = 12, HasSections = 8, InitLocals = 0x10;
    const int IsClauses = 1, IsFatSection = 0x40, SmallClauseSize = 12;

    static int Aligned(int size) => (size + 3) & ~3;

    internal static byte[] SectionOf(ReadOnlySpan<Clause> clauses)
    {
        if (clauses.IsEmpty)
            return [];
        var section = new byte[sizeof(int) + clauses.Length * sizeof(Clause)];
        BinaryPrimitives.WriteInt32LittleEndian(section, section.Length << 8 | IsClauses | IsFatSection);
        System.Runtime.InteropServices.MemoryMarshal.AsBytes(clauses).CopyTo(section.AsSpan(sizeof(int)));
        return section;
    }

    internal static byte[] Write(ReadOnlySpan<byte> il, int maxStack, int locals, bool zeroesLocals, ReadOnlySpan<byte> section)
    {
        var body = new byte[FatHeaderSize + Aligned(il.Length) + section.Length];
        int flags = FatFormat | (zeroesLocals ? InitLocals : 0) | (section.IsEmpty ? 0 : HasSections);
        BinaryPrimitives.WriteInt32LittleEndian(body, Math.Min(maxStack, ushort.MaxValue) << 16 | flags);
        BinaryPrimitives.WriteInt32LittleEndian(body.AsSpan(4), il.Length);
        BinaryPrimitives.WriteInt32LittleEndian(body.AsSpan(8), locals);
        il.CopyTo(body.AsSpan(FatHeaderSize));
        section.CopyTo(body.AsSpan(^section.Length));
        return body;
    }

    static T New<T>() where T : class => Unsafe.As<T>(Native.monocc_new_object(Compiler.ConstructedRecordOf<T>()));

    /// <summary>Null if the method has no IL.</summary>
    internal static RuntimeMethodBody? Read(MethodHandle* method)
    {
        byte* start = Native.monocc_reflect_method_body(method, out int size);
        if (start == null)
            return null;
        var reader = new BlobReader(start, start + size);
        var body = New<RuntimeMethodBody>();
        bool isTiny = (*start & 3) == TinyFormat;
        int flags = isTiny ? 0 : reader.UInt16();
        body._initLocals = (flags & InitLocals) != 0;
        body._maxStackSize = isTiny ? 8 : reader.UInt16();
        int length = isTiny ? reader.Byte() >> 2 : reader.Int32();
        body._localSignatureMetadataToken = isTiny ? 0 : reader.Int32();
        body._IL = new ReadOnlySpan<byte>(reader.Take(length), length).ToArray();
        body._localVariables = LocalsOf(method, body._localSignatureMetadataToken);

        var clauses = new List<ExceptionHandlingClause>();
        if ((flags & HasSections) != 0)
        {
            reader.Take(Aligned(length) - length);
            bool isFat = (reader.Int32() & IsFatSection) != 0;
            while (start + size - reader.At >= SmallClauseSize)
                clauses.Add(Describe(body, isFat ? *(Clause*)reader.Take(sizeof(Clause))
                    : new(reader.UInt16(), reader.UInt16(), reader.Byte(), reader.UInt16(), reader.Byte(), reader.Int32())));
        }
        body._exceptionHandlingClauses = clauses.ToArray();
        return body;
    }

    static RuntimeExceptionHandlingClause Describe(RuntimeMethodBody body, Clause clause)
    {
        var result = New<RuntimeExceptionHandlingClause>();
        (result._methodBody, result._flags) = (body, (ExceptionHandlingClauseOptions)clause.Kind);
        (result._tryOffset, result._tryLength) = (clause.TryOffset, clause.TryLength);
        (result._handlerOffset, result._handlerLength) = (clause.HandlerOffset, clause.HandlerLength);
        (result._flags == ExceptionHandlingClauseOptions.Filter ? ref result._filterOffset : ref result._catchMetadataToken) =
            clause.TypeOrFilter;
        return result;
    }

    static LocalVariableInfo[] LocalsOf(MethodHandle* method, int token)
    {
        if (Tables.Row(token) == 0)
            return [];
        Native.monocc_reflect_locals(method, token, out RecordList list);
        RuntimeType[] types = list.ToArray<RuntimeType>();
        ConstArray signature = Tables.Of(Assemblies.Of(method->Owner)).Blob(Column.StandAloneSignature, token);
        var reader = new BlobReader((byte*)signature.Signature, (byte*)signature.Signature + signature.Length);
        reader.SkipHeader();

        var locals = new LocalVariableInfo[types.Length];
        for (int i = 0; i < locals.Length; i++, reader.SkipType())
        {
            var local = New<RuntimeLocalVariableInfo>();
            (local._type, local._localIndex, local._isPinned) = (types[i], i, *reader.At == (byte)CorElementType.ELEMENT_TYPE_PINNED);
            locals[i] = local;
        }
        return locals;
    }
}
