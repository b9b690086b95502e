#include "monocc/passes/address_sinking.h"

#include <llvm/IR/Instructions.h>

namespace monocc {
namespace {

void sinkToUses(llvm::GetElementPtrInst &address) {
  llvm::SmallDenseMap<llvm::BasicBlock *, llvm::Instruction *> copies;
  for (llvm::Use &use : llvm::make_early_inc_range(address.uses())) {
    auto *user = llvm::cast<llvm::Instruction>(use.getUser());
    if (user->getParent() == address.getParent() || llvm::isa<llvm::PHINode>(user))
      continue;
    llvm::Instruction *&copy = copies[user->getParent()];
    if (!copy) {
      copy = address.clone();
      copy->dropLocation();
      copy->insertBefore(user->getParent()->getFirstInsertionPt());
    }
    use.set(copy);
  }
  if (address.use_empty())
    address.eraseFromParent();
}

} // namespace

llvm::PreservedAnalyses AddressSinkingPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  // Backwards, so that the address of a struct follows those of its fields.
  for (llvm::BasicBlock &block : llvm::reverse(function))
    for (llvm::Instruction &instruction : llvm::make_early_inc_range(llvm::reverse(block)))
      if (auto *address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction);
          address && address->hasAllConstantIndices())
        sinkToUses(*address);
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
