#include "monocc/facts/call_samples.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "monocc/facts/indirect_calls.h"

namespace monocc {

using Candidate = CallTargets::Candidate;

std::vector<const ir::Instruction *> sampledCallsOf(const ir::Function &body) {
  std::vector<const ir::Instruction *> calls;
  body.forEachInstruction([&](const ir::Instruction &call) {
    if (call.op == ir::Op::CallIndirect ? delegateCalledBy(body, call).has_value() : canBeGuarded(body, call))
      calls.push_back(&call);
  });
  return calls;
}

bool isWorthInstrumenting(const ir::Function &body) {
  constexpr size_t maxSize = 12000; // A larger method would get too little optimisation to use a profile.
  // The framework's own code is shared between programs, and has its usual weights.
  if (body.method->isProgramIndependent() || body.size() > maxSize)
    return false;
  return body.contains(ir::Op::Branch) || body.contains(ir::Op::Switch) || !sampledCallsOf(body).empty();
}

Candidate candidateOf(Type *receiver, Method *declared) try {
  Method *target = isAssignable(receiver, declared->owner) ? resolveVirtual(receiver, declared) : nullptr;
  return {target ? entryForObjects(target) : nullptr, receiver};
} catch (const Error &) {
  return {};
}

Candidate candidateFor(const ir::Instruction &call, const ir::Symbol &sample) {
  bool isReceiver = sample.kind() == ir::Symbol::Kind::Type;
  if (isReceiver && call.op == ir::Op::Call)
    return {call.symbol.method(), sample.type()};
  if (isReceiver && call.op == ir::Op::CallVirtual)
    return candidateOf(sample.type(), call.symbol.method());
  return {sample.kind() == ir::Symbol::Kind::Code ? sample.method() : nullptr};
}

bool isSound(const ir::Function &body, const ir::Instruction &call, const Candidate &candidate) {
  if (call.op == ir::Op::Call)
    return candidate.receiver && candidate.target == call.symbol.method();
  if (call.op == ir::Op::CallIndirect)
    return !candidate.receiver && delegateCalledBy(body, call).value().canCallDirectly(candidate.target);
  if (candidate.receiver)
    return candidateOf(candidate.receiver, call.symbol.method()).target == candidate.target;
  return !isDispatchedByKey(call.symbol.method()) && isPassedAlike(*call.signature, candidate.target->flatSignature());
}

void keepLikeliest(CallTargets &targets) {
  constexpr uint64_t rarestTarget = 6; // It has one in so many of the calls.
  std::erase_if(targets.candidates, [&](const Candidate &candidate) {
    return !candidate.target || candidate.timesReached == 0 ||
           candidate.timesReached < targets.timesCalled / rarestTarget;
  });
  std::ranges::sort(targets.candidates, std::greater(), &Candidate::timesReached);
  targets.candidates.resize(std::min(targets.candidates.size(), maxGuards));
}

} // namespace monocc
