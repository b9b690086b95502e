#include "monocc/passes/provenance.h"

#include "monocc/markers/markers.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Module.h>

namespace monocc {
namespace {

bool isLaundered(const llvm::Value *pointer, const llvm::Function &launder) {
  llvm::SmallVector<const llvm::Value *> origins;
  llvm::getUnderlyingObjects(pointer, origins);
  return llvm::all_of(origins, [&](const llvm::Value *origin) {
    const auto *call = llvm::dyn_cast<llvm::CallInst>(origin);
    return call && call->getCalledFunction() == &launder;
  });
}

/// No constant is the distance between two objects.
bool mayGetVariableOffset(const llvm::Value *pointer) {
  return llvm::any_of(pointer->users(), [](const llvm::User *user) {
    if (const auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(user))
      return !step->hasAllConstantIndices() || mayGetVariableOffset(step);
    return llvm::isa<llvm::PHINode, llvm::SelectInst>(user);
  });
}

} // namespace

llvm::PreservedAnalyses SimplifyLaunderingPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  llvm::Function *launder = function.getParent()->getFunction(launderName);
  if (!launder)
    return llvm::PreservedAnalyses::all();

  for (llvm::User *user : llvm::make_early_inc_range(launder->users())) {
    auto *call = llvm::cast<llvm::CallInst>(user);
    llvm::Value *pointer = call->getArgOperand(0);
    if (call->getFunction() == &function && (isLaundered(pointer, *launder) || !mayGetVariableOffset(call))) {
      call->replaceAllUsesWith(pointer);
      call->eraseFromParent();
    }
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

llvm::PreservedAnalyses LowerLaunderingPass::run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
  llvm::Function *launder = module.getFunction(launderName);
  if (!launder)
    return llvm::PreservedAnalyses::all();

  auto *identity = llvm::InlineAsm::get(launder->getFunctionType(), "", "=r,0", /*hasSideEffects=*/false);
  for (llvm::User *user : llvm::make_early_inc_range(launder->users())) {
    auto *call = llvm::cast<llvm::CallInst>(user);
    call->setCalledOperand(identity);
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    call->addParamAttr(0, launder->getParamAttribute(0, llvm::Attribute::Captures));
  }
  launder->eraseFromParent();
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
