#pragma once

#include <llvm/IR/PassManager.h>

namespace llvm {
class Loop;
} // namespace llvm

namespace monocc {

/// Whether the loop makes a floating-point sum whose terms may not be regrouped.
bool hasOrderedSum(llvm::Loop &loop);

/// A floating-point sum must be added up in order, but its terms can still be computed several at a time. That pays
/// only if they cost more than the additions, so this pass keeps the vectoriser from the loops in which they do not.
struct OrderedSumPass : llvm::PassInfoMixin<OrderedSumPass> {
  OrderedSumPass();
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

/// The pass of its remarks, one for each loop that it holds back.
constexpr const char *orderedSumName = "monocc-ordered-sums";

} // namespace monocc
