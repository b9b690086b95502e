#include "monocc/passes/loops/running_extremes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/MDBuilder.h>

namespace monocc {
namespace {

/// In instructions. A longer loop has other work to do while it waits.
constexpr size_t maxLoopSize = 16;

void markIfExtreme(llvm::PHINode &kept, llvm::BasicBlock &body) {
  auto *choice = llvm::dyn_cast<llvm::SelectInst>(kept.getIncomingValueForBlock(&body));
  auto *compare = choice ? llvm::dyn_cast<llvm::FCmpInst>(choice->getCondition()) : nullptr;
  if (!compare || !compare->isRelational() || !llvm::is_contained(compare->operands(), &kept))
    return;
  llvm::Value *other = compare->getOperand(compare->getOperand(0) == &kept);
  llvm::MDBuilder weights(body.getContext());
  if (choice->getTrueValue() == &kept && choice->getFalseValue() == other)
    choice->setMetadata(llvm::LLVMContext::MD_prof, weights.createLikelyBranchWeights());
  else if (choice->getTrueValue() == other && choice->getFalseValue() == &kept)
    choice->setMetadata(llvm::LLVMContext::MD_prof, weights.createUnlikelyBranchWeights());
}

} // namespace

llvm::PreservedAnalyses RunningExtremePass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
    if (llvm::BasicBlock *body = loop->getHeader(); loop->getNumBlocks() == 1 && body->size() <= maxLoopSize)
      for (llvm::PHINode &phi : body->phis())
        markIfExtreme(phi, *body);
  return llvm::PreservedAnalyses::all();
}

} // namespace monocc
