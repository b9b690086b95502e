#pragma once

#include "aot/analysis/object_origins.h"
#include "aot/analysis/reachability.h"
#include "monocc/facts/indirect_calls.h"
#include "monocc/facts/unit_options.h"

#include <llvm/ADT/SetVector.h>

namespace monocc {

/// Devirtualises a whole program's indirect calls, from the types that it allocates and the delegates that it makes. A
/// call with one possible target becomes direct. With a few, each gets a guard: a test, then a direct call. With many,
/// only the likeliest do, as a profile, the allocations that reach the call or its recursion suggest.
class Devirtualizer {
public:
  /// `timesCalled` gives a method's count in a profile. Without a profile it is empty.
  Devirtualizer(BodyProvider &provider, const Reachability &reachable, std::function<uint64_t(Method *)> timesCalled);

  const CallTargets &targetsOf(const ir::Function &body, const ir::Instruction &call);

private:
  using Candidates = std::vector<CallTargets::Candidate>;

  void noteDelegates(const ir::Function &body);
  const Candidates &implementationsOf(Method *declared);
  Candidates withReceivers(const Candidates &all, Type *receiver) const;
  CallTargets ofVirtualCall(Method *declared, Type *receiver);
  /// If the method walks a tree, the kinds of leaf, provided that they are few.
  CallTargets ofTreeWalk(Method *declared);
  /// The types that pass it, if they are few.
  CallTargets ofCast(Method *helper, Type *tested) const;
  CallTargets ofDelegate(DelegateKind kind);
  CallTargets byReceiverOrigins(const ir::Function &body, const ir::Instruction &call);
  CallTargets byDelegateOrigins(const ir::Function &body, const ir::Instruction &call, DelegateKind kind);
  Method *implementationFor(Type *receiver, Method *declared) const;
  /// From the methods that a call can reach, those that are worth a guard.
  CallTargets choose(Candidates candidates) const;

  BodyProvider &provider;
  const Reachability &reachable;
  const bool hasJit;
  std::function<uint64_t(Method *)> timesCalled;
  boost::unordered_flat_set<ir::Symbol> named;
  std::unordered_map<Type *, std::vector<Type *>> descendants; ///< Constructed, and with the class itself.
  std::unordered_map<Method *, Candidates> implementations;
  std::map<DelegateKind, llvm::SetVector<Method *>> delegateTargets;
  std::unordered_map<const ir::Instruction *, llvm::SmallVector<Method *, 1>> targetsOfNewDelegate;
  ObjectOrigins origins;
  std::map<std::pair<Method *, Type *>, CallTargets> answers;
  std::unordered_map<const ir::Instruction *, CallTargets> answersBySite;
  std::unordered_map<Method *, CallTargets> leavesByWalk;
};

} // namespace monocc
