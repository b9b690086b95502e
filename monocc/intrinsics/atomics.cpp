#include "monocc/intrinsics/intrinsic_table.h"

#include <llvm/IR/InlineAsm.h>

namespace monocc {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;
using llvm::Value;

/// Floats and generic arguments reach these overloads through their IL.
bool onWord(Method *method) {
  Type *type = method->signature().result;
  return !method->isGeneric() && (type->isReference() || ir::isInteger(ir::kindOf(type)));
}

Value *location(IntrinsicCall &call) {
  call.fn.throwIf(call.builder.CreateIsNull(call.arguments[0]), managed::Faults::NullReference);
  return call.arguments[0];
}

/// .NET makes each Interlocked method a full fence. LLVM's `seq_cst` orders it so only against other such accesses.
Value *asFullFence(IntrinsicCall &call, Value *atomic) {
  if (call.fn.module.options.hasWeakAtomics)
    call.builder.CreateFence(AtomicOrdering::SequentiallyConsistent);
  return atomic;
}

Value *update(IntrinsicCall &call) {
  return asFullFence(call, call.builder.CreateAtomicRMW(static_cast<AtomicRMWInst::BinOp>(call.rule.id), location(call),
                                                        call.arguments[1], {}, AtomicOrdering::SequentiallyConsistent));
}

bool onInteger(Method *method) { return isPlainInteger(method->signature().result); }

/// Monocc.Atomic. The rule has the operation for signed integers.
Value *fetchAndUpdate(IntrinsicCall &call) {
  // By Monocc.MemoryOrder.
  constexpr AtomicOrdering orders[] = {AtomicOrdering::Monotonic, AtomicOrdering::Acquire, AtomicOrdering::Release,
                                       AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};
  constexpr uint32_t strongest = std::size(orders) - 1;
  auto &builder = call.builder;
  auto operation = static_cast<AtomicRMWInst::BinOp>(call.rule.id);
  if (!ir::isSigned(call.parameter(1)))
    operation = operation == AtomicRMWInst::Min   ? AtomicRMWInst::UMin
                : operation == AtomicRMWInst::Max ? AtomicRMWInst::UMax
                                                  : operation;
  Value *address = location(call), *order = call.arguments[2];
  auto emit = [&](uint64_t index) {
    return builder.CreateAtomicRMW(operation, address, call.arguments[1], {}, orders[index]);
  };
  if (auto *known = llvm::dyn_cast<llvm::ConstantInt>(order))
    return emit(known->getLimitedValue(strongest));
  if (!call.fn.module.options.isOptimized)
    return emit(strongest);

  // Inlining may yet make the order a constant. If not, the strongest serves, so one case is left either way.
  Value *isKnown = builder.CreateIntrinsic(llvm::Intrinsic::is_constant, {order->getType()}, {order});
  llvm::SwitchInst *choice =
      builder.CreateSwitch(builder.CreateSelect(isKnown, order, builder.getInt32(strongest)), nullptr);
  llvm::BasicBlock *done = call.fn.newBlock("updated");
  llvm::PHINode *old = llvm::PHINode::Create(call.resultType(), std::size(orders), "old", done);
  for (uint32_t index = 0; index <= strongest; ++index) {
    builder.SetInsertPoint(call.fn.newBlock("order"));
    if (index == strongest)
      choice->setDefaultDest(builder.GetInsertBlock());
    else
      choice->addCase(builder.getInt32(index), builder.GetInsertBlock());
    old->addIncoming(emit(index), builder.GetInsertBlock());
    builder.CreateBr(done);
  }
  builder.SetInsertPoint(done);
  return old;
}

Value *compareExchange(IntrinsicCall &call) {
  Value *pair =
      call.builder.CreateAtomicCmpXchg(location(call), call.arguments[2], call.arguments[1], {},
                                       AtomicOrdering::SequentiallyConsistent, AtomicOrdering::SequentiallyConsistent);
  return call.builder.CreateExtractValue(asFullFence(call, pair), 0);
}

Value *fence(IntrinsicCall &call) { return call.builder.CreateFence(static_cast<AtomicOrdering>(call.rule.id)); }

/// A use that no optimisation can see through keeps the reference where the collector finds it.
Value *keepAlive(IntrinsicCall &call) {
  auto *type = llvm::FunctionType::get(call.builder.getVoidTy(), {call.fn.module.pointerType}, false);
  llvm::CallInst *use =
      call.builder.CreateCall(llvm::InlineAsm::get(type, "", "r", /*hasSideEffects=*/true), call.arguments);
  use->setDoesNotThrow();
  return use;
}

constexpr IntrinsicRule interlockedRules[] = {
    {"Exchange", onWord, update, AtomicRMWInst::Xchg},
    {"ExchangeAdd", onWord, update, AtomicRMWInst::Add}, // Add, Increment and Decrement call this.
    {"And", onWord, update, AtomicRMWInst::And},
    {"Or", onWord, update, AtomicRMWInst::Or},
    {"CompareExchange", onWord, compareExchange},
    {"MemoryBarrier", always, fence, static_cast<unsigned>(AtomicOrdering::SequentiallyConsistent)},
};

constexpr IntrinsicRule fetchRules[] = {
    {"FetchAdd", onInteger, fetchAndUpdate, AtomicRMWInst::Add},
    {"FetchSub", onInteger, fetchAndUpdate, AtomicRMWInst::Sub},
    {"FetchMin", onInteger, fetchAndUpdate, AtomicRMWInst::Min},
    {"FetchMax", onInteger, fetchAndUpdate, AtomicRMWInst::Max},
    {"FetchAnd", onInteger, fetchAndUpdate, AtomicRMWInst::And},
    {"FetchOr", onInteger, fetchAndUpdate, AtomicRMWInst::Or},
    {"FetchXor", onInteger, fetchAndUpdate, AtomicRMWInst::Xor},
};

constexpr IntrinsicRule volatileRules[] = {
    {"ReadBarrier", always, fence, static_cast<unsigned>(AtomicOrdering::Acquire)},
    {"WriteBarrier", always, fence, static_cast<unsigned>(AtomicOrdering::Release)},
};

constexpr IntrinsicRule collectorRules[] = {{"KeepAlive", always, keepAlive}};

} // namespace

std::vector<IntrinsicGroup> atomicIntrinsics() {
  return {{{"Interlocked"}, interlockedRules},
          {{"Monocc.Atomic"}, fetchRules},
          {{"Volatile"}, volatileRules},
          {{"GC"}, collectorRules}};
}

} // namespace monocc
