#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// LLVM turns `if (x > most) most = x` into a maximum, and for reals each one then waits four cycles for the last. The
/// greatest so far seldom changes, so this pass tells the code generator to keep the branch in a loop that does little
/// else.
struct RunningExtremePass : llvm::PassInfoMixin<RunningExtremePass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
