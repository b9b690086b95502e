#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// A vectorised loop calls the C library's `exp` or `log` for each lane. The processor overlaps those calls, but a
/// vector's worth is too few to cover the wait for their results. So in a loop with several such functions, this pass
/// asks the vectoriser to take each step for several vectors before the next.
struct MathBatchPass : llvm::PassInfoMixin<MathBatchPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
