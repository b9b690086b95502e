#include "monocc/passes/write_barriers.h"

#include "contract/helper_table.h"
#include "contract/object_layout.h"
#include "monocc/markers/markers.h"
#include "monocc/markers/memory_order.h"
#include "monocc/passes/allocation.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace monocc {
namespace {

using llvm::Value;

struct Write {
  Value *address, *value;
};

/// Some of these store unmanaged pointers, for which a card does no harm.
std::optional<Write> referenceWrittenBy(llvm::Instruction &instruction) {
  std::optional<Write> write;
  if (auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction); store && isReleaseOrStronger(store->getOrdering()))
    write = {store->getPointerOperand(), store->getValueOperand()};
  else if (auto *exchange = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
    write = {exchange->getPointerOperand(), exchange->getValOperand()};
  else if (auto *conditional = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
    write = {conditional->getPointerOperand(), conditional->getNewValOperand()};
  return write && write->value->getType()->isPointerTy() ? write : std::nullopt;
}

/// Every collection scans all of these.
bool isRoot(Value *base) {
  auto *call = llvm::dyn_cast<llvm::CallBase>(base);
  return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(base) ||
         (call && call->getCalledOperand()->getName() == llvm::StringRef(native::monocc_thread_static.name));
}

/// The function holds such an object until its last store to it. So the object is young, or the last collection found
/// it on a stack and left its cards marked.
llvm::SmallPtrSet<Value *, 8> smallNewObjectsIn(llvm::Function &function) {
  llvm::SmallPtrSet<Value *, 8> objects;
  for (const Allocation &allocation : Allocation::allIn(function))
    if (std::optional<uint64_t> size = allocation.constantSize(); size && *size + spareBytes <= maxBarrierFreeSize)
      objects.insert(allocation.call);
  return objects;
}

llvm::GlobalVariable *cardTableOf(llvm::Module &module) {
  llvm::GlobalVariable *table = module.getOrInsertGlobal(
      MONOCC_CARD_TABLE_SYMBOL, llvm::ArrayType::get(llvm::Type::getInt8Ty(module.getContext()), sizeof(CardTable)));
  table->setVisibility(llvm::GlobalValue::HiddenVisibility);
  table->setAlignment(llvm::Align(alignof(CardTable)));
  return table;
}

/// The card is marked first. A collection that comes between the two stores clears it, but finds the reference in a
/// register and makes its object old.
llvm::StoreInst *markCardBefore(llvm::Instruction &write, Value *address) {
  llvm::IRBuilder<> builder(&write);
  auto read = [&](llvm::Type *type, uint64_t offset, const char *name) {
    llvm::LoadInst *member = builder.CreateLoad(
        type, builder.CreateInBoundsPtrAdd(cardTableOf(*write.getModule()), builder.getInt64(offset)), name);
    member->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(write.getContext(), {}));
    return member;
  };
  Value *number = builder.CreateLShr(builder.CreatePtrToInt(address, builder.getInt64Ty()), llvm::Log2_32(cardSize));
  Value *index = builder.CreateAnd(number, read(builder.getInt64Ty(), offsetof(CardTable, mask), "mask"));
  Value *card = builder.CreatePtrAdd(read(builder.getPtrTy(), offsetof(CardTable, cards), "cards"), index, "card");
  return builder.CreateStore(builder.getInt8(1), card);
}

} // namespace

llvm::PreservedAnalyses WriteBarrierPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) const {
  if (!function.getParent()->getModuleFlag(writeBarrierFlag))
    return llvm::PreservedAnalyses::all();

  llvm::SmallPtrSet<Value *, 8> newObjects = smallNewObjectsIn(function);
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    std::optional<Write> write = referenceWrittenBy(instruction);
    if (!write)
      continue;
    Value *base = write->address->stripInBoundsOffsets();
    if (!llvm::isa<llvm::Constant>(write->value) && !isRoot(base) && !newObjects.contains(base)) {
      llvm::StoreInst *mark = markCardBefore(instruction, write->address);
      if (usesPlainStores)
        mark->setVolatile(true);
      else
        keepInProgramOrder(*mark);
    }
    auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store && usesPlainStores && !store->isVolatile() && !isWeaklyOrdered(*function.getParent())) {
      store->setAtomic(llvm::AtomicOrdering::NotAtomic);
      store->setVolatile(true);
    }
  }
  return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();
}

} // namespace monocc
