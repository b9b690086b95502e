#include "monocc/passes/recursion.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace monocc {
namespace {

/// In instructions, before they are simplified.
constexpr size_t maxGrowth = 300;

bool inlineIntoItself(llvm::Function &function) {
  llvm::SmallVector<llvm::CallInst *> calls;
  for (llvm::User *user : function.users())
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(user);
        call && call->getCalledFunction() == &function && call->getFunction() == &function && call->isNoTailCall())
      calls.push_back(call);
  // Each copy would have its own locals in memory, and the stack would run out sooner.
  bool hasFrame = llvm::any_of(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>);
  if (calls.empty() || hasFrame || function.hasPersonalityFn() ||
      calls.size() * function.getInstructionCount() > maxGrowth)
    return false;
  llvm::ValueToValueMapTy copies;
  llvm::Function *original = llvm::CloneFunction(&function, copies);
  for (llvm::CallInst *call : calls) {
    call->setCalledFunction(original);
    llvm::InlineFunctionInfo info;
    if (!llvm::InlineFunction(*call, info).isSuccess())
      call->setCalledFunction(&function);
  }
  original->eraseFromParent();
  return true;
}

} // namespace

llvm::PreservedAnalyses RecursionInliningPass::run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
  // A unit's own method comes first.
  bool changed = !module.empty() && !module.begin()->isDeclaration() && inlineIntoItself(*module.begin());
  return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace monocc
