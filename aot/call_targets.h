#pragma once

#include "aot/reachability.h"
#include "monocc/unit_options.h"

namespace monocc {

/// Says where the indirect calls of a whole program can go, from the types that it allocates and the delegates that it
/// makes.
class CallTargetFinder {
public:
  /// `timesCalled` gives a method's count in a profile. Without a profile it is empty.
  CallTargetFinder(BodyProvider &provider, const Reachability &reachable,
                   std::function<uint64_t(Method *)> timesCalled);

  const CallTargets &targetsOf(const ir::Function &body, const ir::Instruction &call);

private:
  using Candidates = std::vector<CallTargets::Guess>;

  void noteDelegates(const ir::Function &body);
  const Candidates &implementationsOf(Method *declared);
  CallTargets ofVirtualCall(Method *declared, Type *receiver);
  CallTargets ofDelegate(Type *type, bool isOpen);
  /// From the methods that a call can reach, those that are worth a test.
  CallTargets choose(Candidates candidates) const;

  const Reachability &reachable;
  std::function<uint64_t(Method *)> timesCalled;
  boost::unordered_flat_set<ir::Symbol> named;
  std::unordered_map<Type *, std::vector<Type *>> descendants; ///< Constructed, and with the class itself.
  std::unordered_map<Method *, Candidates> implementations;
  /// By a delegate's type, and whether it is the code that an open delegate's thunk calls.
  std::map<std::pair<Type *, bool>, std::vector<Method *>> delegateTargets;
  std::map<std::pair<Method *, Type *>, CallTargets> answers;
};

} // namespace monocc
