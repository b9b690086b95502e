#include "aot/analysis/reachability.h"

#include "aot/analysis/likely_code.h"
#include "aot/analysis/source_position.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"
#include "frontend/types/native_layout.h"

namespace monocc {
namespace {

using ir::Op;
using Kind = ir::Symbol::Kind;

/// Generic recursion, as when `F<T>` calls `F<List<T>>`, has infinitely many instantiations. A definition gets each
/// level of it that fits one of these budgets: a few levels for any, and more while its instantiations are few.
struct ExpansionBudget {
  unsigned levels, instantiations;
};
constexpr ExpansionBudget expansionBudgets[] = {{2, 1000}, {8, 64}};

/// Few programs run deeper levels than this, so those are not worth optimising.
constexpr unsigned likelyLevels = 3;

/// Whether a program could come to hold a boxed value of the type without a `box` instruction that names it.
bool isWorthBoxing(Type *type) {
  if (!type->isValueType() || type->isOpen || type->isVoid() || type->isByRefLike())
    return false;
  uint32_t visibility = type->definition->flags & TypeFlags::visibilityMask;
  return type->isEnum() || !type->definition->assembly.inFramework || visibility == TypeFlags::publicType;
}

} // namespace

Reachability::Reachability(BodyProvider &provider)
    : provider(provider), types(provider.types),
      activator(types.helper(managed::RuntimeTypePatches::CreateInstanceDefaultCtor)) {}

void Reachability::addRoot(Method *method, const char *reason) {
  current = nullptr;
  reach(method, reason);
}

void Reachability::addRoot(const ir::Symbol &symbol, const char *reason) {
  current = nullptr;
  if (isNamed.insert(symbol).second)
    named.push_back(symbol);
  if (symbol.kind() == Kind::Code)
    reach(symbol.method(), reason);
  else if (symbol.kind() == Kind::ClassState)
    initializeClass(symbol.type());
}

void Reachability::addConstructed(Type *type) {
  current = nullptr;
  construct(type);
}

void Reachability::allowActivation(Type *type) {
  uses[type].canBeActivated = true;
  if (Method *constructor = type->defaultConstructor())
    reach(entryForObjects(constructor), "lets Activator call");
}

void Reachability::allowMarshalling(Type *type) {
  uses[type].isMarshalled = true;
  reach(marshallerFor(type), "lets Marshal call");
}

void Reachability::reach(Method *method, const char *reason, bool isDirect) {
  if (!nodes.try_emplace(method, Node{current, reason}).second)
    return;
  bool isTooDeep = exceedsExpansionBudget(method);
  if (likelyCode && (isTooDeep || !(knownToRun.contains(method) || likelyCode->admits(method, current, isDirect)))) {
    provider.leaveToJit(method);
    return leftToJit.push_back(method);
  }
  order.push_back(method);
  if (isTooDeep)
    provider.refuse(method, endlessExpansion);
}

bool Reachability::exceedsExpansionBudget(Method *method) {
  unsigned level = 0;
  uint32_t nesting = method->nesting();
  for (Method *earlier = current; earlier && nesting > 1; earlier = nodes.at(earlier).requester) {
    if (earlier->definition == method->definition && earlier->role == method->role && earlier->nesting() < nesting) {
      nesting = earlier->nesting();
      ++level;
    }
  }
  if (level == 0)
    return false;

  if (level > likelyLevels)
    deeplyExpanded.insert(method);
  if (knownToRun.contains(method->as(Method::Role::Declared)))
    return false;

  unsigned count = ++recursiveInstantiations[method->definition];
  return std::ranges::none_of(expansionBudgets, [&](ExpansionBudget budget) {
    return level <= budget.levels && count <= budget.instantiations;
  });
}

void Reachability::run() {
  current = nullptr;
  construct(types.core("System", "RuntimeType"));
  construct(types.primitive(ElementType::String));
  while (scanned < order.size()) {
    current = order[scanned++];
    try {
      scan(current);
      activate();
    } catch (Error &error) {
      if (!std::ranges::any_of(errors,
                               [&](const Error &known) { return std::string_view(known.what()) == error.what(); }))
        errors.push_back(std::move(error).note(describePath(current)));
    }
    if (onScanned)
      onScanned(order[scanned - 1], scanned);
  }
}

void Reachability::import(Method *method) {
  try {
    provider.bodyOf(method);
  } catch (const Error &error) {
    // The framework refers to packages that need not be installed, which matters only if the code runs. With a JIT the
    // same goes for a package, since the program can still supply what is missing.
    bool isOwn = method->definition && &method->definition->owner.assembly == &types.entryAssembly();
    if (!method->isProgramIndependent() && !toleratesErrors && (!likelyCode || isOwn))
      throw;
    provider.refuse(method, error.what());
    if (likelyCode)
      provider.leaveToJit(method);
  }
}

void Reachability::scan(Method *method) {
  import(method);
  const ir::Function &body = provider.bodyOf(method);
  if (!body.unsupported.empty() && method->isUserCode() && !toleratesErrors &&
      warnedOf.insert(method->definition).second)
    warnings.push_back(Error("{}: '{}' will throw if it is called: {}",
                             sourcePositionOf(method).value_or(method->definition->owner.assembly.path()),
                             method->traceName(), body.unsupported)
                           .note(describePath(method)));

  body.forEachInstruction([&](const ir::Instruction &instruction) { scan(instruction); });
  for (const ir::Clause &clause : body.clauses)
    if (ir::Symbol type =
            ir::Symbol::record(clause.catchType ? clause.catchType : types.primitive(ElementType::Object));
        isNamed.insert(type).second)
      named.push_back(type);
}

void Reachability::scan(const ir::Instruction &instruction) {
  const ir::Symbol &symbol = instruction.symbol;
  if (!symbol || instruction.op == Op::Intrinsic)
    return;
  if (isNamed.insert(symbol).second)
    named.push_back(symbol);
  switch (symbol.kind()) {
  case Kind::Code:
    return reach(symbol.method(), instruction.op == Op::Call ? "calls" : "takes the address of", /*isDirect=*/true);
  case Kind::Key: return callVirtual(symbol.method());
  case Kind::ClassState: return initializeClass(symbol.type());
  case Kind::Singleton: return construct(symbol.type());
  case Kind::Type:
    // A cast to an array type may follow Array.CreateInstance.
    if (instruction.allocates())
      construct(symbol.type());
    else if (instruction.op == Op::TypeObject || (symbol.type()->isArray() && current->isUserCode()))
      reflect(symbol.type());
    return;
  default: return;
  }
}

void Reachability::initializeClass(Type *type) {
  uses[type].runsStaticConstructor = true;
  reach(type->staticConstructor(), "initialises a class with");
}

/// Prepares what the class library can do with a Type alone: box a value, make an array, run a static constructor.
void Reachability::reflect(Type *type) {
  if (!type->isOpen && isDynamicImplementation(type))
    return construct(type); // Calls are looked up in its dispatch table.
  if (type->isNamed() && !type->isOpen && !type->isAbstract() && !type->isByRefLike() &&
      (current->isUserCode() || !type->definition->assembly.inFramework))
    activatable.push_back(type);
  if (type->isOpen || (!current->isUserCode() && !type->isEnum()))
    return;
  if (isWorthBoxing(type) || type->isArray())
    construct(type);
  if (!current->isUserCode())
    return;
  if (type->isReference() || (isWorthBoxing(type) && type->layout().size <= UINT16_MAX))
    construct(types.vector(type));
  if (type->staticConstructor() && !type->definition->assembly.inFramework)
    initializeClass(type);
}

/// Activator can make any of those types, once it is reachable.
void Reachability::activate() {
  if (!nodes.contains(activator))
    return;
  for (Type *type : std::exchange(activatable, {})) {
    construct(type);
    allowActivation(type);
  }
}

void Reachability::construct(Type *type) {
  if (type->isNullable())
    return construct(type->arguments[0]);
  if (std::exchange(uses[type].isConstructed, true))
    return;
  constructed.push_back(type);
  type->layout();

  for (const Family &family : familiesOfReceiver(type)) {
    Hierarchy &hierarchy = hierarchies[family];
    hierarchy.receivers.push_back(type);
    for (Method *declared : hierarchy.calls)
      dispatch(type, declared);
  }
  if (castsDynamically(type)) {
    dynamicHierarchy.receivers.push_back(type);
    for (Method *declared : dynamicHierarchy.calls)
      dispatch(type, declared, /*isDynamic=*/true);
  }

  if (Method *finalizer = finalizerOf(type))
    reach(finalizer, "allocates an object with the finalizer");
  if (type->isDelegate())
    reach(type->method("Invoke")->as(Method::Role::DelegateMulticast), "makes a delegate with");
  if (type->isVector())
    uses[type->element].hasVector = true;
  // Array.GetValue, Array.Copy and enumeration through Array box the elements.
  if (type->isArray() && isWorthBoxing(type->element) &&
      (type->element->underlying()->isPrimitive() || (current && current->isUserCode())))
    construct(type->element);
  if (type->code == ElementType::ValueType && !type->isEnum())
    describeFields(type);
}

void Reachability::describeFields(Type *type) {
  Type *object = types.primitive(ElementType::Object);
  bool usesDefault = !type->definition->assembly.inFramework ||
                     resolveVirtual(type, object->method("Equals", 1))->owner != type ||
                     resolveVirtual(type, object->method("GetHashCode"))->owner != type;
  if (!usesDefault || hasComparableBits(type) || repeatCount(*type) > 1)
    return;
  uses[type].describesFields = true;
  for (Field *field : type->instanceFields())
    if (field->type()->isValueType() || field->type()->isPointer())
      construct(field->type()->isPointer() ? types.primitive(ElementType::I) : field->type());
}

void Reachability::callVirtual(Method *declared) {
  if (!targetsOfCall.try_emplace(declared).second)
    return;
  Hierarchy &hierarchy = hierarchies[familyOfCall(declared->owner)];
  hierarchy.calls.push_back(declared);
  for (Type *receiver : hierarchy.receivers)
    dispatch(receiver, declared);
  if (!declared->owner->isInterface())
    return;
  dynamicHierarchy.calls.push_back(declared);
  for (Type *receiver : dynamicHierarchy.receivers)
    dispatch(receiver, declared, /*isDynamic=*/true);
}

void Reachability::dispatch(Type *receiver, Method *declared, bool isDynamic) {
  if (isAssignable(receiver, declared->owner) == isDynamic)
    return;
  Method *target = resolveVirtual(receiver, declared);
  target = target ? entryForObjects(target) : nullptr;

  TypeUse &use = uses[receiver];
  if (isDispatchedByKey(declared)) {
    use.keyed.push_back({declared, target});
  } else if (target) {
    use.slots.resize(std::max<size_t>(use.slots.size(), vtableSlot(declared) + 1));
    use.slots[vtableSlot(declared)] = target;
  } else {
    throw Error("{}: '{}' does not implement '{}'", receiver->definition->assembly.path(), receiver->name(),
                declared->symbolName());
  }

  if (target) {
    targetsOfCall[declared].push_back(target);
    reach(target, "can dispatch to");
  }
}

const TypeUse &Reachability::useOf(Type *type) const {
  static const TypeUse unused;
  auto found = uses.find(type);
  return found == uses.end() ? unused : found->second;
}

std::span<Type *const> Reachability::constructedInFamilyOf(Type *type) const {
  auto found = hierarchies.find(familyOfCall(type));
  return found == hierarchies.end() ? std::span<Type *const>() : found->second.receivers;
}

std::span<Method *const> Reachability::targetsOf(Method *declared) const {
  auto found = targetsOfCall.find(declared);
  return found == targetsOfCall.end() ? std::span<Method *const>() : found->second;
}

std::string Reachability::describePath(Method *method) const {
  constexpr size_t maxSteps = 8, maxNameLength = 160;
  std::deque<std::string> steps;
  for (; method; method = nodes.at(method).requester)
    steps.push_front(fmt::format("{} '{:.{}}'", nodes.at(method).reason, method->symbolName(), maxNameLength));
  if (steps.size() > maxSteps)
    *steps.erase(steps.begin() + maxSteps / 2, steps.end() - maxSteps / 2) = "...";
  return fmt::format("reached from {}", fmt::join(steps, ", which "));
}

} // namespace monocc
