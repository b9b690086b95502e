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
    // Never runs: in code with no runtime, a call of it marks the throw of an exception that has no helper of its own.
    static void AnyOther() => throw new InvalidOperationException();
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
    internal static void NotCompiled(string what) =>
        Unsupported("monocc did not compile '" + what + "' into this program, which reaches it only by reflection. " +
                    "Build it with `--jit`, or run it with `monocc run --record FILE.uses` and build it with `--uses FILE.uses`.");

    static void MissingMethod(Type owner, string name) =>
        throw new MissingMethodException("Method not found: '" + owner + "." + name + "'.");
    static void MissingField(Type owner, string name) => throw new MissingFieldException("Field not found: '" + owner + "." + name + "'.");

    static void InvalidProgram(string message) => throw new InvalidProgramException(message);
    static void InvalidOperation(string message) => throw new InvalidOperationException(message);
    static void NotSupported(string message) => throw new NotSupportedException(message);
    static void BadImage(string message) => throw new BadImageFormatException(message);
    static void TypeLoad(string message) => throw new TypeLoadException(message);
    static void MissingAssembly(string message) => throw new System.IO.FileNotFoundException(message);

    internal static void MissingDispatch(object receiver) =>
        throw new EntryPointNotFoundException(
            "'" + TypeNames.Format(TypeRecord.Of(receiver)) + "' has no single implementation of the method called.");
}
