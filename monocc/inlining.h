#pragma once

#include "monocc/target.h"

namespace monocc {

/// A callee whose body goes into its caller's module.
struct Inlinee {
  Method *method;
  /// Small enough to inline without asking; otherwise LLVM's cost model decides, call by call.
  bool isForced;
};

/// Chooses the bodies that the optimiser sees along with a method. Each method is compiled in a module of its own, so
/// every body listed is optimised once more: the plan is what keeps compile time in hand.
class InlinePlanner {
public:
  explicit InlinePlanner(BodyProvider &provider) : provider(provider) {}

  std::vector<Inlinee> plan(Method *root, OptLevel level);

private:
  struct Facts {
    bool canInline = false, isForced = false;
    size_t size = 0;
    std::vector<Method *> hotCallees;
  };
  const Facts &factsOf(Method *method);

  BodyProvider &provider;
  std::unordered_map<Method *, Facts> known;
};

} // namespace monocc
