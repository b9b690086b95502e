#pragma once

#include "monocc/lower/function_context.h"

namespace monocc {

struct IntrinsicRule;

/// A call being lowered. Its arguments and its result have their own width: a byte is an i8.
struct IntrinsicCall {
  FunctionContext &fn;
  llvm::IRBuilder<> &builder;
  const IntrinsicRule &rule;
  Method *method;
  llvm::SmallVector<llvm::Value *, 4> arguments;

  Type *parameter(size_t index) const { return method->flatSignature().parameters[index]; }
  llvm::Type *resultType() const { return fn.module.shapeOf(method->signature().result).pieces[0].type; }
};

/// Methods of one shape share an emitter, and differ in the number that it is given.
struct IntrinsicRule {
  std::string_view method;
  /// Tells the overloads that the rule is for from the rest.
  bool (*accepts)(Method *);
  llvm::Value *(*emit)(IntrinsicCall &);
  unsigned id = 0;
};

/// Rules that apply to the methods of each of some types of CoreLib.
struct IntrinsicGroup {
  std::vector<std::string_view> types;
  std::span<const IntrinsicRule> rules;
};

std::vector<IntrinsicGroup> mathIntrinsics();
std::vector<IntrinsicGroup> atomicIntrinsics();
std::vector<IntrinsicGroup> vectorIntrinsics();

/// For scalars and vectors alike.
llvm::Value *multiplyAddEstimate(IntrinsicCall &call);

} // namespace monocc
