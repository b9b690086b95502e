#include "monocc/passes/allocation.h"

#include "contract/helper_table.h"
#include "contract/object_layout.h"
#include "monocc/markers/markers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/Local.h>

namespace monocc {
namespace {

using llvm::Value;

/// In bytes. A larger frame would bring recursion to the end of the stack much sooner than under dotnet.
constexpr uint64_t maxStackObject = 272, maxFrame = 1024;

bool writesBlock(llvm::User *user) {
  auto *call = llvm::dyn_cast<llvm::CallInst>(user);
  std::string_view name = call ? call->getCalledOperand()->getName() : "";
  return name == native::monocc_move_references.name || name == native::monocc_clear_references.name;
}

bool isArgumentWith(const llvm::Use &use, const char *attribute) {
  auto *call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
  llvm::Function *callee =
      call && !call->isTailCall() && call->isArgOperand(&use) ? call->getCalledFunction() : nullptr;
  return callee && callee->getAttributes().hasParamAttr(call->getArgOperandNo(&use), attribute);
}

bool borrowsReceiver(const llvm::Function &method) {
  unsigned receiver = method.hasParamAttribute(0, llvm::Attribute::StructRet) ? 1 : 0;
  return method.getAttributes().hasParamAttr(receiver, borrowedAttribute);
}

/// Whether the store sets the target of a delegate on the stack which is only called, and whose method borrows it.
bool lendsThroughDelegate(llvm::StoreInst &target) {
  using namespace llvm::PatternMatch;
  auto *delegate = llvm::dyn_cast<llvm::AllocaInst>(target.getPointerOperand()->stripInBoundsConstantOffsets());
  if (!delegate)
    return false;
  for (llvm::SmallVector<Value *> addresses{delegate}; !addresses.empty();) {
    for (llvm::Use &use : addresses.pop_back_val()->uses()) {
      llvm::User *user = use.getUser();
      Value *stored = nullptr;
      if (llvm::isa<llvm::GetElementPtrInst>(user)) {
        addresses.push_back(user);
      } else if (match(user, m_Store(m_CombineOr(m_PtrToInt(m_Value(stored)), m_Value(stored)), m_Value()))) {
        // The others are of its type's record, and of its code.
        auto *method = llvm::dyn_cast<llvm::Function>(stored);
        bool isHarmless =
            method ? borrowsReceiver(*method) : llvm::isa<llvm::GlobalVariable>(stored) && use.get() == delegate;
        if (use.getOperandNo() != llvm::StoreInst::getPointerOperandIndex() || (user != &target && !isHarmless))
          return false;
      } else if (!llvm::isa<llvm::MemSetInst>(user) && !isArgumentWith(use, invokedAttribute)) {
        return false;
      }
    }
  }
  return true;
}

bool isLent(const llvm::Use &use) {
  auto *store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
  return store ? lendsThroughDelegate(*store) : isArgumentWith(use, borrowedAttribute);
}

/// The object's loads, unless its address can outlive the call or meet another's. With no phi among its uses, each time
/// that the allocation runs, the object from the time before is dead, so one slot serves a loop.
std::optional<llvm::SmallVector<llvm::LoadInst *>> loadsUnlessItEscapes(Value *object, bool lendsToCallees) {
  llvm::SmallVector<llvm::LoadInst *> loads;
  for (llvm::SmallVector<Value *> addresses{object}; !addresses.empty();) {
    for (llvm::Use &use : addresses.pop_back_val()->uses()) {
      llvm::User *user = use.getUser();
      bool isStoredTo =
          llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex();
      if (auto *load = llvm::dyn_cast<llvm::LoadInst>(user))
        loads.push_back(load);
      else if (llvm::isa<llvm::GetElementPtrInst>(user))
        addresses.push_back(user);
      else if (!isStoredTo && !llvm::isa<llvm::ICmpInst, llvm::MemIntrinsic>(user) && !writesBlock(user) &&
               !(lendsToCallees && isLent(use)))
        return std::nullopt;
    }
  }
  return loads;
}

uint64_t frameSizeOf(llvm::Function &function) {
  uint64_t size = 0;
  for (llvm::Instruction &instruction : function.getEntryBlock())
    if (auto *slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      size += slot->getAllocationSize(function.getDataLayout()).value_or(llvm::TypeSize::getZero());
  return size;
}

llvm::SmallVector<llvm::LoadInst *> loadsOfLength(Value *array) {
  using namespace llvm::PatternMatch;
  llvm::SmallVector<llvm::LoadInst *> loads;
  for (llvm::User *address : array->users())
    if (match(address, m_PtrAdd(m_Specific(array), m_SpecificInt(arrayLengthOffset))))
      for (llvm::User *user : address->users())
        if (auto *load = llvm::dyn_cast<llvm::LoadInst>(user); load && load->getType()->isIntegerTy(32))
          loads.push_back(load);
  return loads;
}

bool moveToStack(const Allocation &allocation, bool lendsToCallees) {
  llvm::Function &function = *allocation.call->getFunction();
  std::optional<uint64_t> size = allocation.constantSize();
  auto loads = size && *size <= maxStackObject ? loadsUnlessItEscapes(allocation.call, lendsToCallees) : std::nullopt;
  if (!loads || frameSizeOf(function) + *size > maxFrame)
    return false;
  // An array's length is now something that this function visibly writes.
  for (llvm::LoadInst *load : *loads)
    load->setMetadata(llvm::LLVMContext::MD_invariant_load, nullptr);

  auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(allocation.call);
  llvm::CallBase *call = invoke ? llvm::changeToCall(invoke) : allocation.call;
  llvm::IRBuilder<> builder(call);
  uint64_t rounded = llvm::alignTo(*size, granuleSize);
  auto *slot = new llvm::AllocaInst(llvm::ArrayType::get(builder.getInt8Ty(), rounded), 0, nullptr,
                                    llvm::Align(granuleSize), "object", function.getEntryBlock().begin());
  builder.CreateMemSet(slot, builder.getInt8(0), rounded, slot->getAlign());
  Allocation{call, allocation.fixedSize, allocation.elementSize}.storeHeader(builder, slot);
  call->replaceAllUsesWith(slot);
  call->eraseFromParent();
  return true;
}

} // namespace

std::optional<uint64_t> Allocation::constantSize() const {
  if (elementSize == 0)
    return fixedSize;
  auto *count = llvm::dyn_cast<llvm::ConstantInt>(length());
  if (!count || count->getValue().ugt(maxArrayLength))
    return std::nullopt;
  return fixedSize + elementSize * count->getZExtValue();
}

void Allocation::storeHeader(llvm::IRBuilder<> &builder, Value *object) const {
  builder.CreateStore(call->getArgOperand(0), object);
  if (elementSize != 0)
    builder.CreateStore(builder.CreateTrunc(length(), builder.getInt32Ty()),
                        builder.CreateInBoundsPtrAdd(object, builder.getInt64(arrayLengthOffset)));
}

std::vector<Allocation> Allocation::allIn(llvm::Function &function) {
  std::vector<Allocation> found;
  for (std::string_view name : {native::monocc_new.name, native::monocc_new_array.name}) {
    llvm::Function *allocator = function.getParent()->getFunction(name);
    if (!allocator)
      continue;
    for (llvm::User *user : allocator->users()) {
      auto *call = llvm::dyn_cast<llvm::CallBase>(user);
      Allocation allocation{call, 0, 0};
      if (call && call->getFunction() == &function && call->hasFnAttr(fixedSizeAttribute) &&
          llvm::to_integer(call->getFnAttr(fixedSizeAttribute).getValueAsString(), allocation.fixedSize) &&
          llvm::to_integer(call->getFnAttr(elementSizeAttribute).getValueAsString(), allocation.elementSize))
        found.push_back(allocation);
    }
  }
  return found;
}

llvm::PreservedAnalyses KnownLengthPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  bool changed = false;
  for (const Allocation &allocation : Allocation::allIn(function)) {
    if (allocation.elementSize == 0)
      continue;
    for (llvm::LoadInst *load : loadsOfLength(allocation.call)) {
      load->replaceAllUsesWith(llvm::IRBuilder<>(load).CreateTrunc(allocation.length(), load->getType()));
      load->eraseFromParent();
      changed = true;
    }
  }
  return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
}

llvm::PreservedAnalyses StackAllocationPass::run(llvm::Function &function,
                                                 llvm::FunctionAnalysisManager &analyses) const {
  auto move = [&](const Allocation &allocation) { return moveToStack(allocation, lendsToCallees); };
  // Once an object's fields are values, what it referred to may no longer escape: a delegate's closure, for one.
  bool changed = false;
  while (llvm::count_if(Allocation::allIn(function), move) > 0) {
    changed = true;
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::FunctionPassManager passes;
    passes.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    passes.addPass(llvm::InstCombinePass());
    passes.run(function, analyses);
  }
  return changed ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace monocc
