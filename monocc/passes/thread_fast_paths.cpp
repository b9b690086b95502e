#include "monocc/passes/thread_fast_paths.h"

#include "contract/helper_table.h"
#include "contract/records.h"
#include "monocc/markers/markers.h"
#include "monocc/markers/memory_order.h"
#include "monocc/passes/allocation.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::Value;

/// Code that goes before a call, and makes the call only if one of its tests fails.
class FastPath {
public:
  FastPath(llvm::CallBase *call, int64_t threadOffset) : builder(call), call(call), threadOffset(threadOffset) {
    BasicBlock *start = call->getParent();
    slow = llvm::SplitBlock(start, call);
    if (auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(call)) {
      BasicBlock *next = invoke->getNormalDest();
      done = BasicBlock::Create(call->getContext(), "done", call->getFunction(), next);
      llvm::BranchInst::Create(next, done);
      next->replacePhiUsesWith(slow, done);
      invoke->setNormalDest(done);
    } else {
      done = llvm::SplitBlock(slow, call->getNextNode());
    }
    start->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(start);
  }

  void goOnIf(Value *condition) {
    BasicBlock *next = BasicBlock::Create(call->getContext(), "", call->getFunction(), slow);
    builder.CreateCondBr(condition, next, slow, llvm::MDBuilder(call->getContext()).createLikelyBranchWeights());
    builder.SetInsertPoint(next);
  }

  void finishWith(Value *value) {
    builder.CreateBr(done);
    llvm::PHINode *result = llvm::PHINode::Create(call->getType(), 2, "", done->begin());
    call->replaceAllUsesWith(result);
    result->addIncoming(value, builder.GetInsertBlock());
    result->addIncoming(call, slow);
  }

  Value *threadState() {
    if (threadOffset != 0)
      return builder.CreateLoad(builder.getPtrTy(), atThreadOffset());
    llvm::GlobalVariable *thread = call->getModule()->getOrInsertGlobal(MONOCC_THREAD_SYMBOL, builder.getPtrTy());
    thread->setThreadLocalMode(llvm::GlobalValue::InitialExecTLSModel);
    return builder.CreateLoad(builder.getPtrTy(), builder.CreateThreadLocalAddress(thread));
  }

  llvm::IRBuilder<> builder;

private:
  Value *atThreadOffset() {
    Value *offset = builder.getInt64(threadOffset);
    if (constexpr unsigned fsSegment = 257; call->getModule()->getTargetTriple().isX86())
      return builder.CreateIntToPtr(offset, builder.getPtrTy(fsSegment));
    return builder.CreatePtrAdd(builder.CreateIntrinsic(builder.getPtrTy(), llvm::Intrinsic::thread_pointer, {}),
                                offset);
  }

  llvm::CallBase *call;
  int64_t threadOffset;
  BasicBlock *slow = nullptr, *done = nullptr;
};

/// Lowering wrote the type once more, only to tell the optimiser.
void dropTypeStores(llvm::CallBase *object) {
  for (llvm::User *user : llvm::to_vector(object->users()))
    if (auto *store = llvm::dyn_cast<llvm::StoreInst>(user);
        store && store->getValueOperand() == object->getArgOperand(0) && store->getPointerOperand() == object)
      store->eraseFromParent();
}

/// Does what `allocate` in runtime/gc/allocation.cpp does when there is room.
void allocateInLine(const Allocation &allocation, int64_t threadOffset) {
  FastPath path(allocation.call, threadOffset);
  auto &builder = path.builder;
  Value *size = builder.getInt64(llvm::alignTo(allocation.fixedSize, granuleSize));
  if (allocation.elementSize != 0) {
    path.goOnIf(
        builder.CreateICmpULT(allocation.length(), builder.getInt64(alignedArraySize / allocation.elementSize)));
    size = builder.CreateAdd(builder.CreateMul(allocation.length(), builder.getInt64(allocation.elementSize)),
                             builder.getInt64(allocation.fixedSize + spareBytes + granuleSize - 1));
    size = builder.CreateAnd(size, -uint64_t{granuleSize}, "size");
  }
  Value *thread = path.threadState();
  Value *cursor = builder.CreateInBoundsPtrAdd(thread, builder.getInt64(allocationCursorOffset), "cursor");
  Value *object = builder.CreateLoad(builder.getPtrTy(), cursor, "object");
  Value *end = builder.CreatePtrAdd(object, size, "end");
  Value *limit = builder.CreateInBoundsPtrAdd(thread, builder.getInt64(allocationLimitOffset), "limit");
  path.goOnIf(builder.CreateICmpULE(end, builder.CreateLoad(builder.getPtrTy(), limit)));

  constexpr uint32_t forReading = 0, nearestCache = 3, ofData = 1;
  builder.CreateIntrinsic(llvm::Intrinsic::prefetch, {builder.getPtrTy()},
                          {builder.CreatePtrAdd(end, builder.getInt64(zeroingStep)), builder.getInt32(forReading),
                           builder.getInt32(nearestCache), builder.getInt32(ofData)});

  // Once the cursor has moved, a collection reads the object's size, and not before then its fields.
  allocation.storeHeader(builder, object);
  keepInProgramOrder(*builder.CreateStore(end, cursor));
  builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, llvm::SyncScope::SingleThread);
  path.finishWith(object);
}

void findStaticInLine(llvm::CallBase *call, int64_t threadOffset) {
  static_assert(offsetof(runtime::ThreadStaticRecord, offset) == 0);
  FastPath path(call, threadOffset);
  auto &builder = path.builder;
  llvm::LoadInst *offset = builder.CreateLoad(builder.getInt32Ty(), call->getArgOperand(0), "offset");
  offset->setAtomic(llvm::AtomicOrdering::Unordered);
  path.goOnIf(builder.CreateIsNotNull(offset));
  path.finishWith(builder.CreateInBoundsPtrAdd(path.threadState(), builder.CreateZExt(offset, builder.getInt64Ty())));
}

} // namespace

llvm::PreservedAnalyses ThreadFastPathPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  llvm::Module &module = *function.getParent();
  auto *offset = llvm::mdconst::extract_or_null<llvm::ConstantInt>(module.getModuleFlag(threadAccessFlag));
  if (!offset)
    return llvm::PreservedAnalyses::all();

  bool storesLengths = false;
  for (const Allocation &allocation : Allocation::allIn(function)) {
    dropTypeStores(allocation.call);
    bool isForThrow = llvm::isa<llvm::UnreachableInst>(allocation.call->getParent()->getTerminator());
    if (isForThrow)
      continue;
    allocateInLine(allocation, offset->getSExtValue());
    storesLengths |= allocation.elementSize != 0;
  }

  // A length is invariant only while the allocator alone writes it. Any load here may be of a new array.
  if (storesLengths)
    for (llvm::Instruction &instruction : llvm::instructions(function))
      if (instruction.getType()->isIntegerTy(32))
        instruction.setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);

  if (llvm::Function *finder = module.getFunction(native::monocc_thread_static.name))
    for (llvm::User *user : finder->users())
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(user); call && call->getFunction() == &function)
        findStaticInLine(call, offset->getSExtValue());
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
