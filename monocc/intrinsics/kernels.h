#pragma once

#include <llvm/IR/Module.h>

namespace monocc {

/// The address spaces of `Global<T>` and `Local<T>`, which have the same numbers on every GPU.
constexpr unsigned globalSpace = 1, localSpace = 3;

/// That of a `ref` or a pointer. Lowering uses 0 for any target, and a freestanding build renumbers it.
inline unsigned genericSpaceOf(const llvm::Triple &triple) { return triple.isSPIRV() ? 4 : 0; }

} // namespace monocc
