using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>What only the compiler knows. frontend/import/expand_types.cpp expands each call.</summary>
static unsafe class Compiler
{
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
}
