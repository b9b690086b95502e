#include "aot/call_targets.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {
namespace {

using ir::Op;
using Guess = CallTargets::Guess;

/// More tests than this cost more than the indirect call that they would save.
constexpr size_t maxTests = 3;

/// The type that the IR gives a reference. Unsafe code can belie it, so it only narrows guesses.
Type *staticTypeOf(const ir::Function &body, const ir::Instruction &value) {
  if (value.op == Op::LoadLocal)
    return body.locals[value.number].type;
  if (value.op == Op::Load || value.op == Op::Extract)
    return value.type;
  return value.signature ? value.signature->result : nullptr;
}

/// A target of another shape is reached through a conversion that only the calling convention makes.
bool hasShape(Method *target, const Signature &expected) {
  auto isAlike = [](Type *left, Type *right) { return left == right || (left->isReference() && right->isReference()); };
  const Signature &own = target->flatSignature();
  return own.kind == expected.kind && isAlike(own.result, expected.result) &&
         std::ranges::equal(own.parameters, expected.parameters, isAlike);
}

void addOnce(std::vector<Guess> &guesses, Guess added) {
  auto isSame = [&](const Guess &guess) { return guess.target == added.target && guess.receiver == added.receiver; };
  if (added.target && std::ranges::none_of(guesses, isSame))
    guesses.push_back(added);
}

} // namespace

CallTargetFinder::CallTargetFinder(BodyProvider &provider, const Reachability &reachable,
                                   std::function<uint64_t(Method *)> timesCalled)
    : reachable(reachable), timesCalled(std::move(timesCalled)),
      named(reachable.symbols().begin(), reachable.symbols().end()),
      origins(provider, reachable.methods(), std::bind_front(&CallTargetFinder::implementationFor, this)) {
  for (Type *type : reachable.constructedTypes()) {
    for (Type *ancestor = type; ancestor; ancestor = ancestor->base())
      descendants[ancestor].push_back(type);
    for (auto [declared, target] : reachable.useOf(type).keyed)
      implementations[declared].push_back({target, type});
  }
  for (Method *method : reachable.methods())
    noteDelegates(provider.bodyOf(method));
}

void CallTargetFinder::noteDelegates(const ir::Function &body) {
  body.forEachInstruction([&](const ir::Instruction &store) {
    if (store.op != Op::Store || body[store.operands[0]].op != Op::FieldAddress)
      return;
    const ir::Instruction &field = body[store.operands[0]], &object = body[field.operands[0]];
    const ir::Instruction *code = &body[store.operands[1]];
    if (code->op == Op::Convert)
      code = &body[code->operands[0]];
    if (object.op != Op::NewObject || code->op != Op::Address || code->symbol.kind() != ir::Symbol::Kind::Code ||
        !object.symbol.type()->isDelegate())
      return;
    Type *type = object.symbol.type();
    bool isOpen = field.number == type->field("_methodPtrAux")->offset();
    if (!isOpen)
      targetOfNewDelegate[&object] = code->symbol.method();
    std::vector<Method *> &targets = delegateTargets[{type, isOpen}];
    if (!llvm::is_contained(targets, code->symbol.method()))
      targets.push_back(code->symbol.method());
  });
}

const CallTargetFinder::Candidates &CallTargetFinder::implementationsOf(Method *declared) {
  auto [entry, isNew] = implementations.try_emplace(declared);
  if (isNew && !isDispatchedByKey(declared))
    for (Type *type : descendants[declared->owner]) {
      const std::vector<Method *> &slots = reachable.useOf(type).slots;
      entry->second.push_back({vtableSlot(declared) < slots.size() ? slots[vtableSlot(declared)] : nullptr, type});
    }
  return entry->second;
}

CallTargets CallTargetFinder::choose(Candidates candidates) const {
  size_t possible = candidates.size();
  // Only a record that code names can be linked to.
  std::erase_if(candidates, [&](const Guess &guess) {
    return !guess.target || (guess.receiver && !named.contains(ir::Symbol::record(guess.receiver)));
  });
  auto timesOf = [&](const Guess &guess) { return timesCalled ? timesCalled(guess.target) : 0; };
  std::ranges::sort(candidates, std::greater(), [&](const Guess &guess) {
    return std::tuple(timesOf(guess), std::string_view(guess.target->symbolName()),
                      guess.receiver ? std::string_view(guess.receiver->name()) : "");
  });
  if (candidates.size() == possible && possible <= maxTests)
    return {std::move(candidates), true};

  // A profile does not say where the calls came from, so a guess must stand out among them all.
  constexpr uint64_t smallestShare = 4;
  uint64_t total = 0;
  for (const Guess &guess : candidates)
    total += timesOf(guess);
  std::erase_if(candidates, [&](const Guess &guess) { return timesOf(guess) <= total / smallestShare; });
  return {std::move(candidates), false};
}

CallTargets CallTargetFinder::ofVirtualCall(Method *declared, Type *receiver) {
  const Candidates &all = implementationsOf(declared);
  auto leadsOnlyTo = [](const Candidates &some) {
    return !some.empty() && some[0].target &&
           std::ranges::all_of(some, [&](const Guess &guess) { return guess.target == some[0].target; });
  };
  if (leadsOnlyTo(all))
    return {{{all[0].target}}, true};

  Candidates candidates;
  std::ranges::copy_if(all, std::back_inserter(candidates),
                       [&](const Guess &guess) { return !receiver || isAssignable(guess.receiver, receiver); });
  bool isNarrowed = candidates.size() < all.size();
  if (candidates.size() > maxTests) {
    // Many types may inherit few methods. Then it is the method's address that is tested.
    boost::unordered_flat_map<Method *, size_t> heirs;
    for (const Guess &guess : candidates)
      ++heirs[guess.target];
    Candidates byMethod;
    for (const Guess &guess : candidates)
      if (size_t count = std::exchange(heirs[guess.target], 0))
        byMethod.push_back({guess.target, count == 1 ? guess.receiver : nullptr});
    candidates = std::move(byMethod);
  }
  CallTargets targets = choose(std::move(candidates));
  // A keyed call's slot may hold the dispatch stub, so a test of the address can miss its own method.
  bool testsCanMiss = isDispatchedByKey(declared) && !std::ranges::all_of(targets.guesses, &Guess::receiver);
  targets.isComplete &= !isNarrowed && !testsCanMiss;
  return targets;
}

CallTargets CallTargetFinder::ofDelegate(Type *type, bool isOpen) {
  const Signature &expected = isOpen ? type->method("Invoke")->signature() : type->method("Invoke")->flatSignature();
  Candidates candidates;
  for (Method *target : delegateTargets[{type, isOpen}])
    candidates.push_back({hasShape(target, expected) ? target : nullptr});
  // Combine, variance and reflection make delegates that no method names.
  return {choose(std::move(candidates)).guesses, false};
}

Method *CallTargetFinder::implementationFor(Type *receiver, Method *declared) const {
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

CallTargets CallTargetFinder::byReceiverOrigins(const ir::Function &body, const ir::Instruction &call) {
  Candidates candidates;
  for (const ir::Instruction *allocation : origins.allocationsOf(body, call.operands[0]))
    addOnce(candidates,
            {implementationFor(allocation->symbol.type(), call.symbol.method()), allocation->symbol.type()});
  return {choose(std::move(candidates)).guesses, false};
}

CallTargets CallTargetFinder::byDelegateOrigins(const ir::Function &body, const ir::Instruction &call, Type *type) {
  const ir::Instruction &code = body[call.operands[0]];
  if (code.op != Op::Load || body[code.operands[0]].op != Op::FieldAddress)
    return {};
  Candidates candidates;
  for (const ir::Instruction *allocation : origins.allocationsOf(body, body[code.operands[0]].operands[0]))
    if (auto made = targetOfNewDelegate.find(allocation); made != targetOfNewDelegate.end() &&
                                                          allocation->symbol.type() == type &&
                                                          hasShape(made->second, *call.signature))
      addOnce(candidates, {made->second});
  return {choose(std::move(candidates)).guesses, false};
}

const CallTargets &CallTargetFinder::targetsOf(const ir::Function &body, const ir::Instruction &call) {
  static const CallTargets unknown;
  auto remembered = [&](Method *method, Type *type, auto find) -> const CallTargets & {
    auto known = answers.find({method, type});
    return known != answers.end() ? known->second : answers[{method, type}] = find();
  };
  auto refined = [&](Method *method, Type *type, auto findGeneral, auto findOwn) -> const CallTargets & {
    const CallTargets &general = remembered(method, type, findGeneral);
    // Guesses from a profile are for the whole program, so a call's own are better.
    if (general.isComplete || (!general.guesses.empty() && !timesCalled))
      return general;
    auto known = answersBySite.find(&call);
    const CallTargets &own = known != answersBySite.end() ? known->second : answersBySite[&call] = findOwn();
    return own.guesses.empty() ? general : own;
  };
  if (call.op == Op::CallVirtual) {
    Type *receiver = staticTypeOf(body, body[call.operands[0]]);
    receiver = receiver && receiver->isReference() ? receiver : nullptr;
    return refined(
        call.symbol.method(), receiver, [&] { return ofVirtualCall(call.symbol.method(), receiver); },
        [&] { return byReceiverOrigins(body, call); });
  }
  if (body.method->role == Method::Role::DelegateOpen)
    return remembered(body.method, nullptr, [&] { return ofDelegate(body.method->owner, true); });
  Type *first = call.signature->parameters.empty() ? nullptr : call.signature->parameters[0];
  if (!first || !delegateTargets.contains({first, false}))
    return unknown;
  const Signature &invoke = first->method("Invoke")->flatSignature();
  if (call.signature->kind != invoke.kind || call.signature->result != invoke.result ||
      call.signature->parameters != invoke.parameters)
    return unknown;
  return refined(
      nullptr, first, [&] { return ofDelegate(first, false); }, [&] { return byDelegateOrigins(body, call, first); });
}

} // namespace monocc
