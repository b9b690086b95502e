#pragma once

#include "monocc/facts/indirect_calls.h"
#include "monocc/facts/unit_options.h"

#include <map>
#include <unordered_set>

namespace monocc {

/// Guesses where the indirect calls of a method without a profile go. A call can reach the classes and the delegates
/// that compiled code makes. If those are many, the guess is those of their methods that have run, or else those that
/// are hot. A wrong guess costs only its guard.
class ObservedCalls {
public:
  /// The body is about to run, alone or inlined.
  void noteRunning(const ir::Function &body);
  void noteHot(Method *method) { hot.insert(method); }

  CallTargets guess(const ir::Function &body, const ir::Instruction &call);

private:
  using Candidates = std::vector<CallTargets::Candidate>;

  void noteConstructed(Type *type);
  const Candidates &implementationsOf(Method *declared);
  CallTargets choose(Candidates candidates) const;

  std::unordered_set<Method *> running, hot;
  std::unordered_set<Type *> constructed;
  std::vector<Type *> unsorted; ///< Not yet among the receivers. Most runs never ask.
  /// By each base class and interface.
  std::unordered_map<TypeDefinition *, std::vector<Type *>> receivers;
  struct Implementations {
    Candidates found;
    size_t receiversSeen = 0;
  };
  std::unordered_map<Method *, Implementations> implementations;
  std::map<DelegateKind, std::vector<Method *>> delegateTargets;
};

} // namespace monocc
