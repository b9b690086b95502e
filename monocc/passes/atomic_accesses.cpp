#include "monocc/passes/atomic_accesses.h"

#include "monocc/passes/class_checks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace monocc {
namespace {

/// A real that only arithmetic makes or uses has no bits in view to split. Left plain, it stays out of integer
/// registers.
bool isOnlyArithmetic(const llvm::StoreInst &store) { return llvm::isa<llvm::BinaryOperator>(store.getValueOperand()); }

bool isOnlyArithmetic(const llvm::LoadInst &load) {
  return llvm::all_of(load.users(),
                      llvm::IsaPred<llvm::BinaryOperator, llvm::FCmpInst, llvm::FPExtInst, llvm::InsertElementInst>);
}

/// Whether another thread may use the same memory, and counts on the access being whole.
template <class Access> bool mustBeWhole(Access &access) {
  const llvm::DataLayout &layout = access.getDataLayout();
  llvm::Type *type = llvm::getLoadStoreType(&access);
  if (!access.isSimple() || !(type->isIntOrPtrTy() || (type->isFloatingPointTy() && !isOnlyArithmetic(access))))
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
    if (store && mustBeWhole(*store)) {
      store->setAtomic(llvm::AtomicOrdering::Unordered);
      // CodeGenPrepare stores the two halves of an `or` apart, atomic or not, unless the store is volatile.
      store->setVolatile(llvm::Operator::getOpcode(store->getValueOperand()) == llvm::Instruction::Or);
    }

    auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    if (load && readsClassState(*load))
      load->setAtomic(llvm::AtomicOrdering::Acquire);
    else if (load && mustBeWhole(*load) && !load->hasMetadata(llvm::LLVMContext::MD_invariant_load))
      load->setAtomic(llvm::AtomicOrdering::Unordered);
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

} // namespace monocc
