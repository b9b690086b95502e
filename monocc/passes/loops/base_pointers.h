#pragma once

#include <llvm/IR/Module.h>

namespace monocc {

/// Keeps each object visible to the collector while code reaches it through addresses that may lie outside it.
/// It must run last before the code generator.
void keepBasePointersAlive(llvm::Module &module);

} // namespace monocc
