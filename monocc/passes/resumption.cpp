#include "monocc/passes/resumption.h"

#include "contract/helper_table.h"

#include <llvm/IR/IRBuilder.h>

namespace monocc {

llvm::PreservedAnalyses LowerResumePass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  if (!function.hasPersonalityFn())
    return llvm::PreservedAnalyses::all();

  // Without a cleanup, a pad is entered only for one of its own handlers.
  bool hasCleanup = llvm::any_of(
      function, [](llvm::BasicBlock &block) { return block.isLandingPad() && block.getLandingPadInst()->isCleanup(); });
  for (llvm::BasicBlock &block : function) {
    auto *resume = llvm::dyn_cast<llvm::ResumeInst>(block.getTerminator());
    if (!resume)
      continue;
    llvm::IRBuilder<> builder(resume);
    if (hasCleanup) {
      llvm::FunctionCallee helper = function.getParent()->getOrInsertFunction(native::monocc_resume.name,
                                                                              builder.getVoidTy(), builder.getPtrTy());
      builder.CreateCall(helper, builder.CreateExtractValue(resume->getValue(), 0))->setDoesNotReturn();
    }
    builder.CreateUnreachable();
    resume->eraseFromParent();
  }
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
