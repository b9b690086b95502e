#include "aot/analysis/call_targets.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {
namespace {

using ir::Op;
using Candidate = CallTargets::Candidate;

void addOnce(std::vector<Candidate> &candidates, Candidate added) {
  auto isSame = [&](const Candidate &candidate) {
    return candidate.target == added.target && candidate.receiver == added.receiver;
  };
  if (added.target && std::ranges::none_of(candidates, isSame))
    candidates.push_back(added);
}

size_t countVirtualCalls(const ir::Function &body, Method *declared) {
  size_t count = 0;
  body.forEachInstruction(
      [&](const ir::Instruction &call) { count += call.op == Op::CallVirtual && call.symbol.method() == declared; });
  return count;
}

} // namespace

Devirtualizer::Devirtualizer(BodyProvider &provider, const Reachability &reachable,
                             std::function<uint64_t(Method *)> timesCalled)
    : provider(provider), reachable(reachable), hasJit(provider.options.features.hasJit),
      timesCalled(std::move(timesCalled)), named(reachable.symbols().begin(), reachable.symbols().end()),
      origins(provider, reachable.methods(), std::bind_front(&Devirtualizer::implementationFor, this)) {
  for (Type *type : reachable.constructedTypes()) {
    for (Type *ancestor = type; ancestor; ancestor = ancestor->base())
      descendants[ancestor].push_back(type);
    for (auto [declared, target] : reachable.useOf(type).keyed)
      implementations[declared].push_back({target, type});
  }
  for (Method *method : reachable.methods())
    noteDelegates(provider.bodyOf(method));
}

void Devirtualizer::noteDelegates(const ir::Function &body) {
  for (auto [kind, method, allocation, isVirtual] : delegatesMadeBy(body)) {
    std::span<Method *const> targets = isVirtual ? reachable.targetsOf(method) : std::span(&method, 1);
    if (targets.size() > maxGuards) // They would only crowd out the delegates whose method is known.
      continue;
    if (!kind.isOpen)
      targetsOfNewDelegate[allocation].assign(targets.begin(), targets.end());
    delegateTargets[kind].insert(targets.begin(), targets.end());
  }
}

const Devirtualizer::Candidates &Devirtualizer::implementationsOf(Method *declared) {
  auto [entry, isNew] = implementations.try_emplace(declared);
  if (isNew && !isDispatchedByKey(declared))
    for (Type *type : descendants[declared->owner]) {
      const std::vector<Method *> &slots = reachable.useOf(type).slots;
      entry->second.push_back({vtableSlot(declared) < slots.size() ? slots[vtableSlot(declared)] : nullptr, type});
    }
  return entry->second;
}

CallTargets Devirtualizer::choose(Candidates candidates) const {
  size_t possible = candidates.size();
  if (possible > maxGuards && !timesCalled)
    return {};
  // Only a record that code names can be linked to.
  std::erase_if(candidates, [&](const Candidate &candidate) {
    return !candidate.target || (candidate.receiver && !named.contains(ir::Symbol::record(candidate.receiver)));
  });

  auto timesOf = [&](const Candidate &candidate) { return timesCalled ? timesCalled(candidate.target) : 0; };
  std::ranges::sort(candidates, std::greater(), [&](const Candidate &candidate) {
    return std::tuple(timesOf(candidate), candidate.target->isUserCode(),
                      std::string_view(candidate.target->symbolName()),
                      candidate.receiver ? std::string_view(candidate.receiver->name()) : "");
  });
  if (candidates.size() == possible && possible <= maxGuards)
    return {std::move(candidates), true};

  // A profile does not say where the calls came from, so a target is worth a guard only if it has most of them.
  uint64_t total = 0;
  for (const Candidate &candidate : candidates)
    total += timesOf(candidate);
  std::erase_if(candidates, [&](const Candidate &candidate) { return timesOf(candidate) <= total / 2; });
  return {std::move(candidates), false};
}

Devirtualizer::Candidates Devirtualizer::withReceivers(const Candidates &all, Type *receiver) const {
  // `Dispose` has thousands of candidates, of which few are in the family of any one enumerator's interface.
  std::span<Type *const> family = reachable.constructedInFamilyOf(receiver);
  boost::unordered_flat_set<Type *> few;
  bool hasFew = family.size() < all.size();
  if (hasFew)
    few.insert(family.begin(), family.end());
  Candidates candidates;
  std::ranges::copy_if(all, std::back_inserter(candidates), [&](const Candidate &candidate) {
    return (!hasFew || few.contains(candidate.receiver)) && isAssignable(candidate.receiver, receiver);
  });
  return candidates;
}

CallTargets Devirtualizer::ofVirtualCall(Method *declared, Type *receiver) {
  const Candidates &all = implementationsOf(declared);
  auto hasOneTarget = [](const Candidates &some) {
    return !some.empty() && some[0].target &&
           std::ranges::all_of(some, [&](const Candidate &candidate) { return candidate.target == some[0].target; });
  };
  if (hasOneTarget(all) && (!hasJit || all.size() > maxGuards))
    return {{{all[0].target}}, !hasJit};

  Candidates candidates = receiver ? withReceivers(all, receiver) : all;
  bool isNarrowed = candidates.size() < all.size();
  if (candidates.size() > maxGuards) {
    // Many types may inherit few methods. Then it is the method's address that is tested.
    boost::unordered_flat_map<Method *, size_t> inheritors;
    for (const Candidate &candidate : candidates)
      ++inheritors[candidate.target];
    Candidates byMethod;
    for (const Candidate &candidate : candidates)
      if (size_t count = std::exchange(inheritors[candidate.target], 0))
        byMethod.push_back({candidate.target, count == 1 ? candidate.receiver : nullptr});
    candidates = std::move(byMethod);
  }

  CallTargets targets = choose(std::move(candidates));
  // A keyed call's slot may hold the dispatch stub, so a test of the address can miss its own method.
  bool guardsCanMiss = isDispatchedByKey(declared) && !std::ranges::all_of(targets.candidates, &Candidate::receiver);
  // With a JIT, a class that the build never saw may arrive.
  targets.isComplete &= !isNarrowed && !guardsCanMiss && !hasJit;
  return targets;
}

CallTargets Devirtualizer::ofTreeWalk(Method *declared) {
  // Where nodes have two children or more, over half of them are leaves, however many kinds of node there are.
  Candidates leaves;
  bool forks = false; // A chain of decorators has one leaf, however long it is.
  for (const Candidate &candidate : implementationsOf(declared)) {
    if (!candidate.target)
      continue;
    if (provider.isLeftToJit(candidate.target))
      return {};
    size_t children = countVirtualCalls(provider.bodyOf(candidate.target), declared);
    forks |= children >= 2;
    if (children == 0)
      leaves.push_back(candidate);
    if (leaves.size() > maxGuards)
      return {};
  }
  return {forks ? choose(std::move(leaves)).candidates : Candidates(), false};
}

CallTargets Devirtualizer::ofCast(Method *helper, Type *tested) const {
  Candidates candidates;
  for (Type *type : reachable.constructedInFamilyOf(tested)) {
    if (isAssignable(type, tested))
      candidates.push_back({helper, type});
    if (candidates.size() > maxGuards)
      return {};
  }
  return {choose(std::move(candidates)).candidates, false};
}

CallTargets Devirtualizer::ofDelegate(DelegateKind kind) {
  Candidates candidates;
  for (Method *target : delegateTargets[kind])
    candidates.push_back({kind.canCallDirectly(target) ? target : nullptr});
  // Combine, variance and reflection make delegates that no method names.
  return {choose(std::move(candidates)).candidates, false};
}

Method *Devirtualizer::implementationFor(Type *receiver, Method *declared) const {
  if (!isAssignable(receiver, declared->owner))
    return nullptr;
  const TypeUse &use = reachable.useOf(receiver);
  if (!isDispatchedByKey(declared))
    return vtableSlot(declared) < use.slots.size() ? use.slots[vtableSlot(declared)] : nullptr;
  for (auto [key, target] : use.keyed)
    if (key == declared)
      return target;
  return nullptr;
}

CallTargets Devirtualizer::byReceiverOrigins(const ir::Function &body, const ir::Instruction &call) {
  Candidates candidates;
  for (const ir::Instruction *allocation : origins.allocationsOf(body, call.operands[0]))
    addOnce(candidates,
            {implementationFor(allocation->symbol.type(), call.symbol.method()), allocation->symbol.type()});
  return {choose(std::move(candidates)).candidates, false};
}

CallTargets Devirtualizer::byDelegateOrigins(const ir::Function &body, const ir::Instruction &call, DelegateKind kind) {
  const ir::Instruction &code = body[call.operands[0]];
  Candidates candidates;
  for (const ir::Instruction *allocation : origins.allocationsOf(body, body[code.operands[0]].operands[0]))
    if (auto made = targetsOfNewDelegate.find(allocation);
        made != targetsOfNewDelegate.end() && allocation->symbol.type() == kind.type)
      for (Method *target : made->second)
        addOnce(candidates, {kind.canCallDirectly(target) ? target : nullptr});
  return {choose(std::move(candidates)).candidates, false};
}

const CallTargets &Devirtualizer::targetsOf(const ir::Function &body, const ir::Instruction &call) {
  static const CallTargets unknown;
  auto remembered = [&](Method *method, Type *type, auto find) -> const CallTargets & {
    auto known = answers.find({method, type});
    return known != answers.end() ? known->second : answers[{method, type}] = find();
  };
  auto refined = [&](Method *method, Type *type, auto findGeneral, auto findForSite) -> const CallTargets & {
    const CallTargets &general = remembered(method, type, findGeneral);
    // Those that were traced to this call site are fewer, and a profile ranks targets only over the whole program.
    if (general.isComplete || (general.candidates.size() == 1 && !timesCalled))
      return general;
    auto known = answersBySite.find(&call);
    const CallTargets &forSite = known != answersBySite.end() ? known->second : answersBySite[&call] = findForSite();
    // The search misses some, so it is believed against a short list only if it finds a single one.
    bool isBetter =
        forSite.candidates.size() == 1 || (!forSite.candidates.empty() && (general.candidates.empty() || timesCalled));
    return isBetter ? forSite : general;
  };

  if (Type *tested = typeTestedBy(body, call))
    return tested->isNamed()
               ? remembered(call.symbol.method(), tested, [&] { return ofCast(call.symbol.method(), tested); })
               : unknown;

  if (call.op == Op::CallVirtual) {
    Method *declared = call.symbol.method();
    Type *receiver = staticTypeOf(body, call.operands[0]);
    const CallTargets &targets = refined(
        declared, receiver, [&] { return ofVirtualCall(declared, receiver); },
        [&] { return byReceiverOrigins(body, call); });
    if (!targets.candidates.empty() || timesCalled)
      return targets;
    auto known = leavesByWalk.find(declared);
    return known != leavesByWalk.end() ? known->second : leavesByWalk[declared] = ofTreeWalk(declared);
  }

  std::optional<DelegateKind> called = delegateCalledBy(body, call);
  if (!called || !delegateTargets.contains(*called))
    return unknown;
  auto ofAll = [&, kind = *called] { return ofDelegate(kind); };
  if (called->isOpen)
    return remembered(body.method, nullptr, ofAll);
  return refined(nullptr, called->type, ofAll, [&, kind = *called] { return byDelegateOrigins(body, call, kind); });
}

} // namespace monocc
