#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// Turns `resume` into a call of the runtime's unwinder, where LLVM would call libgcc's. It runs last, since LLVM
/// removes an empty cleanup only if it ends in `resume`.
struct LowerResumePass : llvm::PassInfoMixin<LowerResumePass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
