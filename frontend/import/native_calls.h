#pragma once

#include "frontend/import/emitter.h"

namespace monocc {

/// The body of a `[DllImport]` method: finds the function on first use, converts the arguments and calls it.
void emitPInvoke(Emitter &emit);
/// The same for a delegate that holds a C function.
void emitDelegateToNative(Emitter &emit);
/// `calli` with an unmanaged signature, which converts values as a P/Invoke with no directives does.
Value emitIndirectNativeCall(Emitter &emit, Value code, const Signature &signature, Values arguments);

/// The body that C code enters: for an `[UnmanagedCallersOnly]` method, or for one that a host asked for.
void emitNativeEntry(Emitter &emit);

/// Refuses a signature whose values C code could not take as they are.
void requireUnmanagedTypes(const Signature &signature);

} // namespace monocc
