#pragma once

#include "monocc/facts/side_exits.h"

#include <optional>
#include <span>

namespace monocc {

/// Where a virtual, interface or delegate call is likely to go, for guarded devirtualisation: each candidate is tested
/// in turn, and called directly.
struct CallTargets {
  struct Candidate {
    Method *target;
    Type *receiver = nullptr; ///< The test is for this exact type; without one, for the target's address.
    uint64_t timesReached = 0;
  };

  std::vector<Candidate> candidates;
  bool isComplete = false;  ///< The call can go nowhere else, so the last candidate needs no test.
  uint64_t timesCalled = 0; ///< 0, like the candidates' counts, unless this very call has been sampled.
};

/// What is known of a method from outside it: from the whole program, or from a profile.
class ProgramFacts {
public:
  /// For an instruction that `canBeGuarded`. Each candidate of a cast has the cast's own helper for its target.
  virtual const CallTargets &targetsOf(const ir::Function &body, const ir::Instruction &call) = 0;
  /// As CounterLayout arranges them. Empty if no profile has seen the method run.
  virtual std::span<const uint64_t> countsOf(Method *method) = 0;
  /// Whether a profile shows that the method does a fair share of the program's work.
  virtual bool isHot(Method *method) = 0;
  /// A call that the counts show to have been made so often is worth a large callee's body. Nothing if none is.
  virtual std::optional<uint64_t> hotCallCount() = 0;

protected:
  ~ProgramFacts() = default;
};

/// How optimised code finds its thread's state.
struct ThreadAccess {
  /// Of the runtime's `threadHeap` from the thread pointer. Without it, the linker supplies it.
  std::optional<int64_t> offset;
};

/// Unoptimised code that serves several instantiations. Each has a thunk, which passes its table as the hidden
/// argument.
struct SharedCode {
  std::string name;
  /// One instantiation's own symbols. The running program has each as a distance from the table's start, in 32 bits.
  std::vector<ir::Symbol> table;
};

/// What a unit's code depends on, besides its methods and its level.
struct UnitOptions {
  /// A unit that has any belongs to one program, so it is never cached by name.
  ProgramFacts *facts = nullptr;
  /// Without it, every allocation and every use of a thread's static is a call.
  std::optional<ThreadAccess> threadAccess;
  bool emitsDwarf = false;
  bool countsBranches = false;
  /// For the JIT: it counts branches and samples calls, as call_samples.h describes.
  bool isInstrumented = false;
  /// For quick code in a program with a JIT: a loop that runs long goes on in its loop entry.
  bool leavesLongLoops = false;
  /// For the JIT's optimised code: those of the unit's own method.
  SideExits sideExits = {};
  /// If it is set, the unit defines this, and not its method.
  std::optional<SharedCode> shared = {};
};

} // namespace monocc
