#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// A loop that works only on the elements that pass a test spends its time on that test and on
/// mispredicting it. This pass makes the test for a window of rounds at once, in vectors, and runs only those that
/// pass.
struct RoundSkippingPass : llvm::PassInfoMixin<RoundSkippingPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

/// The pass of its remarks, which give the window's width for each loop that it changes.
constexpr const char *roundSkippingName = "monocc-round-skipping";

} // namespace monocc
