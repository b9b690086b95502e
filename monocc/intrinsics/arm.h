// System.Runtime.Intrinsics.Arm. A method's name says what it does, whichever class it is in.
#pragma once

#include "monocc/intrinsics/intrinsic_table.h"

namespace monocc {

bool isInArmClass(Method *method);
const IntrinsicRule *findArmRule(Method *method);

namespace arm {

/// An intrinsic, an opcode or a predicate for each kind of lane. One that is zero is the same as the first.
struct ByLane {
  unsigned forSigned = 0, forUnsigned = 0, forReals = 0;
};

struct Operation {
  IntrinsicCall &call;
  llvm::IRBuilder<> &builder;
  /// The vectors of a tuple stand one by one.
  llvm::SmallVector<llvm::Value *, 6> operands;
  /// A tuple of vectors is an array.
  llvm::Type *result;
  /// Of the first operand's lanes, or for reals the result's.
  bool isSigned;
  ByLane ids;

  /// The one of `ids` that is for the first operand.
  unsigned id() const;
  /// Removes an operand that .NET wants as a constant, and throws unless it is one of `count` values from `first`.
  /// No emitter needs it to be constant: LLVM finds the instruction once it is.
  llvm::Value *takeImmediate(size_t index, unsigned count, unsigned first = 0);
};

using Emit = llvm::Value *(*)(Operation &);

struct Rule {
  /// A glob.
  std::string_view method;
  Emit emit;
  ByLane ids = {};
};

/// For the whole names of methods that move lanes or combine them all, and of those on scalars: arm_moves.cpp.
std::span<const Rule> moveRules();
/// For names without the words that only choose lanes, such as Upper and ByScalar: arm_arithmetic.cpp.
std::span<const Rule> arithmeticRules();

/// Whether the parameter's lanes are signed.
bool isSigned(Type *type);

inline unsigned laneBitsOf(llvm::Value *vector) { return vector->getType()->getScalarSizeInBits(); }

/// A vector whose other lanes are zero.
inline llvm::Value *inLowestLane(Operation &op, llvm::Type *vector, llvm::Value *lane) {
  return op.builder.CreateInsertElement(llvm::Constant::getNullValue(vector), lane, uint64_t{0});
}

inline llvm::Value *callIntrinsic(Operation &op) { return op.builder.CreateIntrinsic(op.result, op.id(), op.operands); }

} // namespace arm
} // namespace monocc
