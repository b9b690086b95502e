// What a method's IR says of its virtual, interface and delegate calls, for those who guess where they go.
#pragma once

#include "frontend/ir/function.h"

#include <optional>

namespace monocc {

/// More guards than this cost more than the indirect call that they would save.
constexpr size_t maxGuards = 3;

/// The type that the IR gives a reference, or null. Unsafe code can make it untrue, so it may remove candidates, but
/// never a guard.
Type *staticTypeOf(const ir::Function &body, ir::ValueId reference);

/// If the instruction is a cast's call that goes out of line, the type that it tests for. Otherwise null.
Type *typeTestedBy(const ir::Function &body, const ir::Instruction &call);

/// Whether `ProgramFacts::targetsOf` takes the instruction: it is a virtual or an indirect call, or such a cast.
bool canBeGuarded(const ir::Function &body, const ir::Instruction &call);

/// Whether a call with the one signature can go to a method with the other.
bool isPassedAlike(const Signature &call, const Signature &target);

/// The delegates of one type that hold their method in the same field, and so are called from the same place.
struct DelegateKind {
  Type *type;
  bool isOpen; ///< A thunk calls the method, without the delegate's target.

  /// Whether the method takes its arguments exactly as that call passes them, so that a direct call can replace it.
  bool canCallDirectly(Method *target) const;
  auto operator<=>(const DelegateKind &) const = default;
};

/// For a CallIndirect.
std::optional<DelegateKind> delegateCalledBy(const ir::Function &body, const ir::Instruction &call);

struct NewDelegate {
  DelegateKind kind;
  Method *target;
  const ir::Instruction *allocation;
  bool isVirtual; ///< It holds the receiver's implementation of `target`.
};

/// Those that the body makes from a method that it names.
std::vector<NewDelegate> delegatesMadeBy(const ir::Function &body);

} // namespace monocc
