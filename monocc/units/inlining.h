#pragma once

#include "frontend/import/body_provider.h"
#include "monocc/facts/unit_options.h"
#include "monocc/target/target.h"
#include "monocc/units/borrowing.h"

#include <llvm/ADT/AddressRanges.h>

namespace monocc {

/// A callee whose body goes into its caller's module.
struct Inlinee {
  Method *method;
  /// Small enough to inline without asking; otherwise LLVM's cost model decides, call by call.
  bool isForced;
};

/// One method, and how to compile it. A unit becomes one LLVM module and one object file.
struct Unit {
  Method *method;
  OptLevel level;
  std::vector<Inlinee> inlinees;
  UnitOptions options = {};
  std::vector<Borrower> borrowers = {};
};

/// The IL offsets between each backward branch and its target, as a compiler lays out a loop.
llvm::AddressRanges loopRangesOf(const ir::Function &body);

/// Those that the unit's code may call.
std::vector<Method *> continuationsOf(const Unit &unit, BodyProvider &provider);

/// Chooses the bodies that the optimiser sees along with a method. Each method is compiled in a module of its own, so
/// every body listed is optimised once more: the plan is what keeps compile time in hand.
class InlinePlanner {
public:
  explicit InlinePlanner(BodyProvider &provider) : provider(provider), borrowing(provider) {}

  /// The level is lowered for a huge method, on which LLVM would take more than linear time.
  Unit unitFor(Method *root, OptLevel level, UnitOptions options = {});
  /// For a method whose body has been replaced.
  void forget(Method *method) { known.erase(method); }

private:
  struct Summary {
    bool canInline = false, hasCleanup = false, isForced = false, allocates = false;
    size_t size = 0;
    std::vector<std::pair<ir::BlockId, ir::ValueId>> hotCalls;
  };
  const Summary &summaryOf(Method *method);
  std::vector<Method *> hotCalleesOf(Method *caller, ProgramFacts *facts, const SideExits &exits = {});
  std::vector<Inlinee> plan(Method *root, OptLevel level, const UnitOptions &options);
  std::vector<Borrower> borrowersIn(const Unit &unit);

  BodyProvider &provider;
  BorrowAnalysis borrowing;
  std::unordered_map<Method *, Summary> known;
};

} // namespace monocc
