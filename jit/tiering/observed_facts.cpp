#include "jit/tiering/observed_facts.h"

#include "frontend/types/dispatch.h"
#include "monocc/facts/call_samples.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {
namespace {

/// Whether the guard's direct call does what the indirect one would. A stored profile may be of another version of a
/// callee.
bool isSound(const ir::Function &body, const ir::Instruction &call, const CallTargets::Candidate &candidate) {
  if (call.op == ir::Op::Call)
    return candidate.receiver && candidate.target == call.symbol.method();
  if (call.op == ir::Op::CallIndirect)
    return !candidate.receiver && delegateCalledBy(body, call).value().canCallDirectly(candidate.target);
  if (candidate.receiver)
    return candidateOf(candidate.receiver, call.symbol.method()).target == candidate.target;
  return !isDispatchedByKey(call.symbol.method()) && isPassedAlike(*call.signature, candidate.target->flatSignature());
}

} // namespace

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
