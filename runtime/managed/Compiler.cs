using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>What only the compiler knows. frontend/import/expand_types.cpp expands each call.</summary>
static unsafe class Compiler
{
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern bool HasJit();

    /// <summary>Whether T is concrete and has a public constructor without parameters.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern bool CanConstruct<T>() where T : allows ref struct;

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern T Construct<T>() where T : allows ref struct;

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern TypeRecord* RecordOf<T>();

    /// <summary>The same, and objects of T may then be allocated from the record.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern TypeRecord* ConstructedRecordOf<T>();

    /// <summary>Allocates as `new` does an array, so that it is done in line.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern string NewString(nint length);

    /// <summary>Calls code with the signature of the function pointer TShape. Each argument is behind a pointer.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void Call<TShape>(void* code, void** arguments, ref byte result);

    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern int NativeSize<T>();

    /// <summary>-1 if T has no such field.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern int NativeOffset<T>(string field);

    /// <summary>Takes the step for each field of T.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void ConvertFields<T>(ref byte fields, byte* native, Marshallers.Step step);

    /// <summary>The code between the delegate type T and C. The argument must be a constant.</summary>
    [MethodImpl(MethodImplOptions.InternalCall)]
    internal static extern void* DelegateThunk<T>(bool isFromNative);
}
