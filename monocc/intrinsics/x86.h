// System.Runtime.Intrinsics.X86. A method's name and types say what it does, whichever class it is in, so the classes
// share their rules.
#pragma once

#include "monocc/intrinsics/intrinsic_table.h"

namespace monocc {

bool isInX86Class(Method *method);
/// AVX-512, and the other extensions that came with it or since.
bool isNewerThanAvx2(const TypeDefinition &type);
const IntrinsicRule *findX86Rule(Method *method);

/// Those that only move lanes, and those that load or store: x86_moves.cpp.
std::span<const IntrinsicRule> x86MoveRules();
/// Those that compute with lanes: x86_arithmetic.cpp.
std::span<const IntrinsicRule> x86ArithmeticRules();
/// Those on integers in general registers: x86_scalars.cpp.
std::span<const IntrinsicRule> x86ScalarRules();
/// Those that only the classes newer than AVX2 have, or that mean something else there: x86_avx512.cpp. A `*` in one's
/// name stands for any text.
std::span<const IntrinsicRule> x86Avx512Rules();

using Emit = llvm::Value *(*)(IntrinsicCall &);

/// Calls the llvm.x86 intrinsic whose name, after its extension's, fits the rule's pattern, and whose types fit best.
/// One of AVX-512 gets a full mask, and the current rounding unless the call has another.
llvm::Value *callInstruction(IntrinsicCall &call);

/// Emits with the last argument as a constant, of which only the bits of the mask count. If it is not one yet, there
/// is a case for each value, and inlining may later choose among them.
llvm::Value *emitWithImmediate(IntrinsicCall &call, Emit emit, unsigned mask);

template <Emit Inner, unsigned Mask = 0xFF> llvm::Value *withImmediate(IntrinsicCall &call) {
  return emitWithImmediate(call, Inner, Mask);
}

inline unsigned immediateOf(const IntrinsicCall &call) {
  return llvm::cast<llvm::ConstantInt>(call.arguments.back())->getZExtValue();
}

/// Calls the rule's intrinsic on the result's type.
inline llvm::Value *direct(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(call.rule.id, {call.resultType()}, call.arguments);
}

enum Negation : uint8_t { Product = 1, Addend = 2 };

/// For a fused multiplication and addition.
template <Emit Inner, unsigned Negated> llvm::Value *negating(IntrinsicCall &call) {
  if (Negated & Product)
    call.arguments[0] = call.builder.CreateFNeg(call.arguments[0]);
  if (Negated & Addend)
    call.arguments[2] = call.builder.CreateFNeg(call.arguments[2]);
  return Inner(call);
}

/// All ones in each lane of the result that is true.
llvm::Value *maskFromLanes(IntrinsicCall &call, llvm::Value *lanes);

constexpr IntrinsicRule instruction(std::string_view method, std::string_view pattern, Emit emit = callInstruction,
                                    bool (*accepts)(Method *) = always) {
  return {method, accepts, emit, 0, pattern};
}

/// The type of the first parameter's lanes, or of what it points to.
Type *firstElementOf(Method *method);

inline bool onReals(Method *method) { return ir::isReal(ir::kindOf(firstElementOf(method))); }
inline bool onIntegers(Method *method) { return !onReals(method); }
inline bool onSigned(Method *method) { return ir::isSigned(firstElementOf(method)); }
inline bool onScalar(Method *method) { return method->signature().parameters[0]->isPrimitive(); }
inline bool onPointer(Method *method) { return method->signature().parameters[0]->isPointer(); }
inline bool endsInScalar(Method *method) { return method->signature().parameters.back()->underlying()->isPrimitive(); }
template <size_t Count> bool takes(Method *method) { return method->signature().parameters.size() == Count; }

} // namespace monocc
