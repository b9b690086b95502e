#include "monocc/facts/call_samples.h"

#include "monocc/facts/indirect_calls.h"

namespace monocc {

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

} // namespace monocc
