#include "jit/tiering/observed_calls.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "monocc/facts/call_samples.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {

using Candidate = CallTargets::Candidate;

void ObservedCalls::noteRunning(const ir::Function &body) {
  // A dynamic method may be freed, and its number used again.
  if (body.method->isTransient() || !running.insert(body.method).second)
    return;
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    if (instruction.allocates())
      noteConstructed(instruction.symbol.type());
  });
  for (auto [kind, target, allocation, isVirtual] : delegatesMadeBy(body))
    if (std::vector<Method *> &targets = delegateTargets[kind]; !isVirtual && !llvm::is_contained(targets, target))
      targets.push_back(target);
}

void ObservedCalls::noteConstructed(Type *type) {
  if (!type->isNullable() && constructed.insert(type).second)
    unsorted.push_back(type);
}

const ObservedCalls::Candidates &ObservedCalls::implementationsOf(Method *declared) {
  for (Type *type : std::exchange(unsorted, {})) {
    auto listUnder = [&](Type *supertype) {
      if (std::vector<Type *> &list = receivers[supertype->definition]; list.empty() || list.back() != type)
        list.push_back(type);
    };
    for (Type *ancestor = type; ancestor; ancestor = ancestor->base())
      listUnder(ancestor);
    std::ranges::for_each(type->interfaces(), listUnder);
  }

  auto &[found, seen] = implementations[declared];
  for (const std::vector<Type *> &all = receivers[declared->owner->definition]; seen < all.size(); ++seen)
    if (Candidate candidate = candidateOf(all[seen], declared); candidate.target)
      found.push_back(candidate);
  return found;
}

CallTargets ObservedCalls::choose(Candidates candidates) const {
  for (const std::unordered_set<Method *> *likelier : {&running, &hot})
    if (candidates.size() > maxGuards)
      std::erase_if(candidates, [&](const Candidate &candidate) { return !likelier->contains(candidate.target); });
  if (candidates.size() > maxGuards)
    return {};
  // The order is part of the code, which the cache should find again in the next run.
  std::ranges::sort(candidates, std::greater(), [&](const Candidate &candidate) {
    return std::tuple(running.contains(candidate.target), std::string_view(candidate.target->symbolName()),
                      candidate.receiver ? std::string_view(candidate.receiver->name()) : "");
  });
  return {std::move(candidates)};
}

CallTargets ObservedCalls::guess(const ir::Function &body, const ir::Instruction &call) {
  Candidates candidates;
  if (call.op == ir::Op::Call)
    return {}; // Only a profile shows what a cast is given.
  if (call.op == ir::Op::CallVirtual) {
    Type *receiver = staticTypeOf(body, call.operands[0]);
    for (const Candidate &candidate : implementationsOf(call.symbol.method()))
      if (!receiver || isAssignable(candidate.receiver, receiver))
        candidates.push_back(candidate);
  } else if (std::optional<DelegateKind> kind = delegateCalledBy(body, call)) {
    for (Method *target : delegateTargets[*kind])
      if (kind->canCallDirectly(target))
        candidates.push_back({target});
  }
  return choose(std::move(candidates));
}

} // namespace monocc
