#include "monocc/passes/class_checks.h"

#include "monocc/markers/markers.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

namespace monocc {

bool readsClassState(const llvm::LoadInst &load) {
  const auto *global = llvm::dyn_cast<llvm::GlobalVariable>(load.getPointerOperand());
  return global && global->hasAttribute(classStateAttribute);
}

llvm::LoadInst *classStateIn(llvm::Value *condition) {
  using namespace llvm::PatternMatch;
  auto *compare = llvm::dyn_cast<llvm::ICmpInst>(condition);
  auto *load = compare && compare->isEquality() ? llvm::dyn_cast<llvm::LoadInst>(compare->getOperand(0)) : nullptr;
  return load && readsClassState(*load) && match(compare->getOperand(1), m_Zero()) ? load : nullptr;
}

llvm::PreservedAnalyses RepeatedClassCheckPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  // By class, the block after the last check that was kept. In this order, no earlier one can dominate what is to come.
  llvm::SmallDenseMap<llvm::Value *, llvm::BasicBlock *> passed;
  for (llvm::DomTreeNode *node : llvm::depth_first(dominators.getRootNode())) {
    auto *branch = llvm::dyn_cast<llvm::BranchInst>(node->getBlock()->getTerminator());
    llvm::LoadInst *state = branch && branch->isConditional() ? classStateIn(branch->getCondition()) : nullptr;
    if (!state)
      continue;
    llvm::BasicBlock *&after = passed[state->getPointerOperand()];
    if (after && dominators.dominates(after, node->getBlock()))
      branch->setCondition(llvm::ConstantInt::getFalse(function.getContext()));
    else
      after = branch->getSuccessor(1);
  }
  llvm::PreservedAnalyses preserved;
  preserved.preserveSet<llvm::CFGAnalyses>();
  return preserved;
}

} // namespace monocc
