#include "jit/tiering/observed_facts.h"

#include "monocc/facts/call_samples.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {

const MethodProfile *ObservedFacts::profileOf(Method *method) {
  auto known = profiles.find(method);
  return known != profiles.end() ? known->second : profiles[method] = profiler.profileOf(method);
}

std::span<const uint64_t> ObservedFacts::countsOf(Method *method) {
  const MethodProfile *profile = profileOf(method);
  return profile ? profile->counts : std::span<const uint64_t>();
}

const CallTargets &ObservedFacts::targetsOf(const ir::Function &body, const ir::Instruction &call) {
  if (auto known = answers.find(&call); known != answers.end())
    return known->second;
  const MethodProfile *profile = profileOf(body.method);
  if (!profile)
    return answers[&call] = observed.guess(body, call);

  for (auto [sampled, targets] : llvm::zip(sampledCallsOf(body), profile->calls))
    std::erase_if((answers[sampled] = targets).candidates,
                  [&](const CallTargets::Candidate &candidate) { return !isSound(body, *sampled, candidate); });
  return answers[&call];
}

} // namespace monocc
