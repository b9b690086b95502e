#include "monocc/passes/loops/ordered_sums.h"

#include <llvm/Analysis/IVDescriptors.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace monocc {
namespace {

bool isSlow(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return instruction.getOpcode() == llvm::Instruction::FDiv ||
         (call && call->getIntrinsicID() == llvm::Intrinsic::sqrt);
}

} // namespace

bool hasOrderedSum(llvm::Loop &loop) {
  return llvm::any_of(loop.getHeader()->phis(), [&](llvm::PHINode &phi) {
    llvm::RecurrenceDescriptor sum;
    return phi.getType()->isFloatingPointTy() && llvm::RecurrenceDescriptor::isReductionPHI(&phi, &loop, sum) &&
           sum.hasExactFPMath();
  });
}

OrderedSumPass::OrderedSumPass() {
  // LLVM does this unasked only on processors that have an instruction for it, and has no other switch.
  [[maybe_unused]] static const bool failed =
      llvm::cl::getRegisteredOptions()["force-ordered-reductions"]->addOccurrence(0, "", "true");
}

llvm::PreservedAnalyses OrderedSumPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  llvm::OptimizationRemarkEmitter remarks(&function, nullptr);
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->isLoopSimplifyForm() ||
        llvm::getBooleanLoopAttribute(loop, "llvm.loop.isvectorized") || !hasOrderedSum(*loop) ||
        llvm::any_of(loop->blocks(), [](llvm::BasicBlock *block) { return llvm::any_of(*block, isSlow); }))
      continue;
    remarks.emit(
        llvm::OptimizationRemarkAnalysis(orderedSumName, "CantReorderFPOps", loop->getStartLoc(), loop->getHeader()));
    llvm::addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
  }
  return llvm::PreservedAnalyses::all();
}

} // namespace monocc
