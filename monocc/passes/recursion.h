#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// Inlines a small function into itself, once. LLVM never does, yet half of a recursion's calls or more end at once.
struct RecursionInliningPass : llvm::PassInfoMixin<RecursionInliningPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
};

} // namespace monocc
