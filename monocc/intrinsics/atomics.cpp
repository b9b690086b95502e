#include "monocc/intrinsics/intrinsic_table.h"

#include <llvm/IR/InlineAsm.h>

namespace monocc {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;
using llvm::Value;

bool always(Method *) { return true; }

/// Floats and generic arguments reach these overloads through their IL.
bool onWord(Method *method) {
  Type *type = method->signature().result;
  return !method->isGeneric() && (type->isReference() || ir::isInteger(ir::kindOf(type)));
}

Value *location(IntrinsicCall &call) {
  call.fn.throwIf(call.builder.CreateIsNull(call.arguments[0]), Fault::NullReference);
  return call.arguments[0];
}

Value *update(IntrinsicCall &call) {
  return call.builder.CreateAtomicRMW(static_cast<AtomicRMWInst::BinOp>(call.rule.id), location(call),
                                      call.arguments[1], {}, AtomicOrdering::SequentiallyConsistent);
}

Value *compareExchange(IntrinsicCall &call) {
  Value *pair =
      call.builder.CreateAtomicCmpXchg(location(call), call.arguments[2], call.arguments[1], {},
                                       AtomicOrdering::SequentiallyConsistent, AtomicOrdering::SequentiallyConsistent);
  return call.builder.CreateExtractValue(pair, 0);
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

constexpr IntrinsicRule volatileRules[] = {
    {"ReadBarrier", always, fence, static_cast<unsigned>(AtomicOrdering::Acquire)},
    {"WriteBarrier", always, fence, static_cast<unsigned>(AtomicOrdering::Release)},
};

constexpr IntrinsicRule collectorRules[] = {{"KeepAlive", always, keepAlive}};

} // namespace

std::vector<IntrinsicGroup> atomicIntrinsics() {
  return {{{"Interlocked"}, interlockedRules}, {{"Volatile"}, volatileRules}, {{"GC"}, collectorRules}};
}

} // namespace monocc
