#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/LegacyPassManager.h>

namespace monocc {

// LLVM 22's SPIR-V back end keeps state in statics, from one module to the next. These make that harmless.

/// For a new context. The back end remembers the numbers that its first context gave to atomics' scopes.
void numberSpirvScopes(llvm::LLVMContext &context);

/// Runs the passes that `addPasses` adds, which emit the module.
void runSpirvBackEnd(llvm::Module &module, llvm::function_ref<void(llvm::legacy::PassManager &)> addPasses);

} // namespace monocc
