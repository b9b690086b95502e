#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace monocc {

/// Moves every pointer from address space 0, which to SPIR-V is a function's own memory, to the generic one.
void renumberGenericSpace(llvm::Module &module);

/// Rewrites what SPIR-V lacks in terms of what it has, and fails at what is left.
void legaliseForSpirv(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace monocc
