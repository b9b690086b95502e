#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// A floating-point sum must be added up in order, so each term waits for the one before. Where an outer loop makes one
/// such sum in each round, as a matrix product does, this pass computes those of four rounds side by side.
struct JammedSumPass : llvm::PassInfoMixin<JammedSumPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
