#include "monocc/passes/loops/loop_fallback.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace monocc {

using llvm::BasicBlock;

llvm::Loop &addFallback(llvm::Loop &loop, llvm::LoopInfo &loops, llvm::DominatorTree &dominators,
                        llvm::ScalarEvolution &evolution) {
  BasicBlock *entry = loop.getLoopPreheader();
  BasicBlock *preheader = llvm::SplitBlock(entry, entry->getTerminator(), &dominators, &loops);
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<BasicBlock *> blocks, exits;
  llvm::Loop *copy =
      llvm::cloneLoopWithPreheader(preheader, entry, &loop, copies, ".checked", &loops, &dominators, blocks);
  llvm::remapInstructionsInBlocks(blocks, copies);
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    for (llvm::PHINode &phi : exit->phis()) {
      evolution.forgetLcssaPhiWithNewPredecessor(&loop, &phi);
      for (unsigned i = 0, count = phi.getNumIncomingValues(); i < count; ++i) {
        llvm::Value *value = phi.getIncomingValue(i), *copied = copies.lookup(value);
        if (loop.contains(phi.getIncomingBlock(i)))
          phi.addIncoming(copied ? copied : value, llvm::cast<BasicBlock>(copies[phi.getIncomingBlock(i)]));
      }
    }
  llvm::addStringMetadataToLoop(copy, fallbackMark, 1);
  llvm::ReplaceInstWithInst(
      entry->getTerminator(),
      llvm::BranchInst::Create(preheader, blocks.front(), llvm::ConstantInt::getTrue(entry->getContext())));
  dominators.recalculate(*entry->getParent());
  return *copy;
}

} // namespace monocc
