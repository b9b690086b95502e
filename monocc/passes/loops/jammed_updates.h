#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// Where each round of an outer loop updates the same row, as `row[j] += factor * other[k][j]` does, this pass makes
/// four rounds' updates in one go, so that an element is loaded and stored once for all of them.
struct JammedUpdatePass : llvm::PassInfoMixin<JammedUpdatePass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
