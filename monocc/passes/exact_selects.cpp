#include "monocc/passes/exact_selects.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace monocc {

llvm::PreservedAnalyses ExactSelectPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    auto *select = llvm::dyn_cast<llvm::SelectInst>(&instruction);
    if (!select || !select->getType()->isFPOrFPVectorTy() || select->hasNoSignedZeros())
      continue;
    llvm::Value *left = nullptr, *right = nullptr;
    llvm::SelectPatternFlavor flavor = llvm::matchSelectPattern(select, left, right).Flavor;
    if (flavor == llvm::SPF_FMINNUM || flavor == llvm::SPF_FMAXNUM)
      select->setCondition(llvm::IRBuilder<>(select).CreateFreeze(select->getCondition()));
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

} // namespace monocc
