#pragma once

#include "monocc/lower/function_context.h"
#include "monocc/target/target.h"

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
  const llvm::Triple &triple() const { return fn.module.module.getTargetTriple(); }
  /// That of its one piece, or of a Vector512 as a whole.
  llvm::Type *resultType() const;
};

/// Methods of one shape share an emitter, and differ in the number that it is given.
struct IntrinsicRule {
  std::string_view method;
  /// Tells the overloads that the rule is for from the rest.
  bool (*accepts)(Method *);
  llvm::Value *(*emit)(IntrinsicCall &);
  unsigned id = 0;
  /// For an emitter that is given a name instead.
  std::string_view pattern = {};
};

/// Rules that apply to the methods of each of some types of CoreLib. A type of Monocc.dll is named with its namespace.
struct IntrinsicGroup {
  std::vector<std::string_view> types;
  std::span<const IntrinsicRule> rules;
  /// Elsewhere the methods run their own IL.
  bool (*isFor)(const Target &) = [](const Target &) { return true; };
};

std::vector<IntrinsicGroup> mathIntrinsics();
std::vector<IntrinsicGroup> atomicIntrinsics();
std::vector<IntrinsicGroup> vectorIntrinsics();
std::vector<IntrinsicGroup> kernelIntrinsics();

/// SPIR-V has no 128-bit integer, and its back end takes every minimum and maximum of reals for OpenCL's fmin and fmax.
inline bool isNotSpirv(const Target &target) { return !target.triple().isSPIRV(); }

inline bool always(Method *) { return true; }

inline unsigned countOf(llvm::Type *vector) { return llvm::cast<llvm::FixedVectorType>(vector)->getNumElements(); }

/// One of the eight integer types, or a native one.
bool isPlainInteger(Type *type);

/// For scalars and vectors alike.
llvm::Value *multiplyAddEstimate(IntrinsicCall &call);
/// The top bit of each lane, as an integer.
llvm::Value *signBits(IntrinsicCall &call);

} // namespace monocc
