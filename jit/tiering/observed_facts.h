#pragma once

#include "jit/tiering/observed_calls.h"
#include "jit/tiering/profiler.h"

namespace monocc {

/// What the JIT knows for one unit: its methods' profiles, or else guesses. They must not change between its planning
/// and its linking.
class ObservedFacts final : public ProgramFacts {
public:
  ObservedFacts(ObservedCalls &observed, Profiler &profiler) : observed(observed), profiler(profiler) {}

  const CallTargets &targetsOf(const ir::Function &body, const ir::Instruction &call) override;
  std::span<const uint64_t> countsOf(Method *method) override;
  bool isHot(Method *) override { return false; }
  std::optional<uint64_t> hotCallCount() override { return std::nullopt; }

private:
  const MethodProfile *profileOf(Method *method);

  ObservedCalls &observed;
  Profiler &profiler;
  std::unordered_map<Method *, const MethodProfile *> profiles;
  std::unordered_map<const ir::Instruction *, CallTargets> answers;
};

} // namespace monocc
