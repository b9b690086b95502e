// System.Runtime.Intrinsics.X86. A method's name and types say what it does, whichever class it is in, so the classes
// share their rules.
#pragma once

#include "monocc/intrinsics/intrinsic_table.h"

namespace monocc {

bool isInX86Class(Method *method);
const IntrinsicRule *findX86Rule(Method *method);

/// Those that only move lanes, and those that load or store: x86_moves.cpp.
std::span<const IntrinsicRule> x86MoveRules();
/// Those that compute with lanes: x86_arithmetic.cpp.
std::span<const IntrinsicRule> x86ArithmeticRules();
/// Those on integers in general registers: x86_scalars.cpp.
std::span<const IntrinsicRule> x86ScalarRules();

using Emit = llvm::Value *(*)(IntrinsicCall &);

/// Calls the llvm.x86 intrinsic whose name, after its extension's, fits the rule's pattern, and whose types fit best.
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

constexpr IntrinsicRule instruction(std::string_view method, std::string_view pattern, Emit emit = callInstruction,
                                    bool (*accepts)(Method *) = always) {
  return {method, accepts, emit, 0, pattern};
}

/// The type of the first parameter's lanes, or of what it points to.
Type *firstElementOf(Method *method);

inline bool onReals(Method *method) { return ir::isReal(ir::kindOf(firstElementOf(method))); }
inline bool onSigned(Method *method) { return ir::isSigned(firstElementOf(method)); }
inline bool onScalar(Method *method) { return method->signature().parameters[0]->isPrimitive(); }
inline bool onPointer(Method *method) { return method->signature().parameters[0]->isPointer(); }
inline bool endsInScalar(Method *method) { return method->signature().parameters.back()->underlying()->isPrimitive(); }
template <size_t Count> bool takes(Method *method) { return method->signature().parameters.size() == Count; }

} // namespace monocc
