#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// A floating-point sum must be added up in order, but its terms can still be computed several at a time. That pays
/// only if they cost more than the additions, so this pass keeps the vectoriser from the loops in which they do not.
struct OrderedSumPass : llvm::PassInfoMixin<OrderedSumPass> {
  OrderedSumPass();
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

/// The pass of its remarks, one for each loop that it holds back.
constexpr const char *orderedSumName = "monocc-ordered-sums";

} // namespace monocc
