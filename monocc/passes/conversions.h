#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// A conversion from a real to an integer saturates, and x86 has no instruction for that. LLVM would take a vector
/// apart, and clamp a scalar before it converts. This keeps the one whole, and corrects the other only when needed.
struct X86ConversionPass : llvm::PassInfoMixin<X86ConversionPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &);
};

} // namespace monocc
