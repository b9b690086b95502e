#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// LLVM's instruction selection takes `x < 0 ? x : 0` for the processor's minimum, where it has one. That gives -0 for
/// -0, and NaN for a signalling NaN, where the source gives 0. This hides the comparison from it, and so must come
/// last.
struct ExactSelectPass : llvm::PassInfoMixin<ExactSelectPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &);
};

} // namespace monocc
