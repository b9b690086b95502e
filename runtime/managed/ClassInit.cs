using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

static unsafe class ClassInit
{
    /// <summary>The slow path of every class-initialisation check.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    internal static void Run(ClassState* state)
    {
        // A check can fall between a P/Invoke and the read of its error.
        int savedError = *Native.__errno_location();
        if (Native.monocc_class_begin(state) != 0)
        {
            nint failure = 0;
            try
            {
                state->Constructor();
            }
            catch (Exception cause)
            {
                var wrapped = new TypeInitializationException(Utf8.Decode(state->TypeName), cause);
                failure = Native.monocc_handle_new(wrapped, GCHandleType.Normal);
            }
            Native.monocc_class_end(state, failure);
        }
        if (state->Failure != 0)
            throw Unsafe.As<Exception>(Native.monocc_handle_get(state->Failure)!);
        *Native.__errno_location() = savedError;
    }
}
