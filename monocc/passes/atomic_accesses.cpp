#include "monocc/passes/atomic_accesses.h"

#include "monocc/passes/class_checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace monocc {
namespace {

/// Whether another thread may use the same memory, and counts on the access being whole.
template <class Access> bool mustBeWhole(Access &access) {
  const llvm::DataLayout &layout = access.getDataLayout();
  llvm::Type *type = llvm::getLoadStoreType(&access);
  if (!access.isSimple() || !(type->isIntOrPtrTy() || type->isFloatingPointTy()))
    return false;

  uint64_t bits = layout.getTypeSizeInBits(type);
  bool isWord = llvm::isPowerOf2_64(bits) && bits > 8 && bits <= layout.getPointerSizeInBits();
  return isWord && 8 * access.getAlign().value() >= bits &&
         !llvm::isa<llvm::AllocaInst>(llvm::getUnderlyingObject(access.getPointerOperand()));
}

} // namespace

llvm::PreservedAnalyses AtomicAccessPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store && mustBeWhole(*store))
      store->setAtomic(llvm::AtomicOrdering::Unordered);

    auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (load && readsClassState(*load))
      load->setAtomic(llvm::AtomicOrdering::Acquire);
    else if (load && mustBeWhole(*load) && !load->hasMetadata(llvm::LLVMContext::MD_invariant_load))
      load->setAtomic(llvm::AtomicOrdering::Unordered);
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

} // namespace monocc
