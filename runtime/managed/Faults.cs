using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>The exceptions that compiled code and the C++ runtime raise.</summary>
static unsafe class Faults
{
    static void NullReference() => throw new NullReferenceException();
    static void IndexOutOfRange() => throw new IndexOutOfRangeException();
    static void Overflow() => throw new OverflowException();
    static void DivideByZero() => throw new DivideByZeroException();
    static void NotFinite() => throw new OverflowException();
    static void ArgumentOutOfRange() => throw new ArgumentOutOfRangeException();
    static void OutOfMemory() => throw new OutOfMemoryException();
    static void PlatformNotSupported() => throw new PlatformNotSupportedException();

    [DoesNotReturn]
    internal static void Unsupported(string message) => throw new PlatformNotSupportedException(message);

    [DoesNotReturn]
    internal static void BadArrayLength(long length) =>
        throw (length < 0 || length > int.MaxValue
            ? new OverflowException()
            : new OutOfMemoryException("Array dimensions exceeded supported range."));

    [DoesNotReturn]
    internal static void InvalidCast(TypeRecord* source, TypeRecord* target) =>
        throw new InvalidCastException(
            "Unable to cast object of type '" + TypeNames.Format(source) + "' to type '" + TypeNames.Format(target) + "'.");

    [DoesNotReturn]
    internal static void NotCompiled(string type) =>
        Unsupported("monocc did not compile the type '" + type + "' into this program, which only reaches it by reflection.");

    static void InvalidProgram(string message) => throw new InvalidProgramException(message);
    static void MissingAssembly(string message) => throw new System.IO.FileNotFoundException(message);

    static void MissingDispatch(object receiver) =>
        throw new EntryPointNotFoundException(
            "'" + TypeNames.Format(TypeRecord.Of(receiver)) + "' has no single implementation of the method called.");
}

/// <summary>`ldtoken` of a member, where the compiler could not use the token itself.</summary>
static class MemberHandles
{
    static RuntimeFieldHandle ForField(string name) =>
        throw new PlatformNotSupportedException("monocc does not support reflection on the field '" + name + "'.");

    static RuntimeMethodHandle ForMethod(string name) =>
        throw new PlatformNotSupportedException("monocc does not support reflection on the method '" + name + "'.");
}
