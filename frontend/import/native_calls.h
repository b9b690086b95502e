#pragma once

#include "frontend/import/emitter.h"

namespace monocc {

/// The body of a `[DllImport]` method: finds the function on first use, converts the arguments and calls it.
void emitPInvoke(Emitter &emit);
/// The same for a delegate that holds a C function.
void emitDelegateToNative(Emitter &emit);

/// The body that C code enters: for an `[UnmanagedCallersOnly]` method, or for one that a host asked for.
void emitNativeEntry(Emitter &emit);

/// Refuses a signature whose values C code could not take as they are.
void requireUnmanagedTypes(const Signature &signature);

} // namespace monocc
