// Overriding (ECMA-335 II.10.3) is worked out once per definition, on its open type, so that two methods which only
// become alike when instantiated keep their own slots. Interface methods (II.12.2) are resolved on demand: from the
// receiver up through its base classes, and then among the default bodies of its interfaces.
#include "frontend/types/dispatch.h"

#include "frontend/types/casting.h"
#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

bool contains(const std::vector<Type *> &types, Type *type) { return std::ranges::find(types, type) != types.end(); }

/// The nearest virtual method with the name and signature. One with other modifiers is the last resort, because a
/// generic argument has lost its own.
MethodDefinition *findVirtual(Type *type, std::string_view name, const Signature &signature, bool onlyPublic) {
  MethodDefinition *similar = nullptr;
  for (; type; type = type->base())
    for (MethodDefinition *method : type->definition->methods()) {
      if (!method->isVirtual() || method->name != name || (onlyPublic && !method->isPublic()))
        continue;
      Signature own = method->signatureIn(type->arguments);
      if (own == signature && own.modifiers == signature.modifiers)
        return method;
      if (own == signature && !similar)
        similar = method;
    }
  return similar;
}

/// Calls `visit(declaration, body)` for the type's explicit overrides of methods with the name, or of all if it is
/// empty.
template <class Visit> void forEachOverride(Type *type, std::string_view name, Visit visit) {
  Assembly &assembly = type->definition->assembly;
  const Metadata &metadata = assembly.metadata;
  for (uint32_t row : metadata.rowsOwnedBy(col::overrideOwner, type->definition->token)) {
    Token declaration = metadata.token(col::overrideDeclaration, row);
    Column nameColumn = declaration.table() == Table::MethodDef ? col::methodName : col::memberName;
    if (!name.empty() && metadata.string(nameColumn, declaration.row()) != name)
      continue;
    Method *body = assembly.resolveMethod(metadata.token(col::overrideBody, row), type->context());
    Method *overridden = assembly.resolveMethod(declaration, type->context());
    if (!body->definition || !overridden->isVirtual() || !type->ancestor(&body->definition->owner))
      metadata.fail(fmt::format("'{}' has a bad explicit override", type->name()));
    visit(overridden, body->definition);
  }
}

bool overridesClassMethods(Type *type) {
  // Most overrides are of interface methods, and can be passed over without loading their signatures.
  Assembly &assembly = type->definition->assembly;
  for (uint32_t row : assembly.metadata.rowsOwnedBy(col::overrideOwner, type->definition->token)) {
    Token declaration = assembly.metadata.token(col::overrideDeclaration, row);
    Type *owner =
        declaration.table() == Table::MethodDef
            ? assembly.methodDefinition(declaration.row()).owner.openType()
            : assembly.resolveType(assembly.metadata.token(col::memberParent, declaration.row()), type->context());
    if (!owner->isInterface())
      return true;
  }
  return false;
}

std::vector<MethodDefinition *> buildVtable(TypeDefinition &definition) {
  Type *type = definition.openType();
  std::vector<MethodDefinition *> table = type->base() ? vtableOf(type->base()) : std::vector<MethodDefinition *>();
  for (MethodDefinition *method : definition.methods()) {
    if (!method->isVirtual() || method->isStatic())
      continue;
    bool isNew = method->flags & MethodFlags::newSlot;
    MethodDefinition *overridden =
        isNew ? nullptr : findVirtual(type->base(), method->name, method->formalSignature(), false);
    if (overridden && overridden->slot) {
      table[*(method->slot = overridden->slot)] = method;
    } else if (!(method->flags & MethodFlags::final) && !type->isSealed()) {
      // A new method that nothing can override, as most interface methods' bodies are, needs no slot.
      method->slot = table.size();
      table.push_back(method);
    }
  }
  if (overridesClassMethods(type))
    forEachOverride(type, "", [&](Method *declaration, MethodDefinition *body) {
      if (!declaration->owner->isInterface() && type->ancestor(&declaration->definition->owner))
        table[declaration->definition->slot.value_or(0)] = body;
    });
  // A slot that an explicit override filled follows later overrides of that body.
  for (MethodDefinition *&entry : table)
    for (size_t steps = 0; entry->slot && table[*entry->slot] != entry && steps < table.size(); ++steps)
      entry = table[*entry->slot];
  return table;
}

/// The override, in the receiver, of a method of one of its base classes.
Method *finalOverride(Type *receiver, MethodDefinition *method, TypeList arguments) {
  const auto &table = vtableOf(receiver);
  Type *declaring = receiver->ancestor(&method->owner);
  if (!declaring)
    return nullptr;
  MethodDefinition *target = method->slot ? table[*method->slot] : method;
  return target->isAbstract() ? nullptr
                              : receiver->system.method(receiver->ancestor(&target->owner), *target, arguments);
}

MethodDefinition *findExplicit(Type *type, Type *interface, MethodDefinition *method) {
  MethodDefinition *found = nullptr;
  forEachOverride(type, method->name, [&](Method *declaration, MethodDefinition *body) {
    if (declaration->owner == interface && declaration->definition == method && !found)
      found = body;
  });
  return found;
}

bool declares(Type *type, Type *interface) {
  return std::ranges::any_of(type->declaredInterfaces(), [&](Type *declared) {
    return declared == interface || contains(declared->interfaces(), interface);
  });
}

MethodDefinition *findInClasses(Type *type, Type *interface, MethodDefinition *method);

/// What this class, and not a base class, makes of the method of an interface that it has.
MethodDefinition *findInClass(Type *type, Type *interface, MethodDefinition *method) {
  if (MethodDefinition *body = findExplicit(type, interface, method))
    return body;
  if (method->isStatic() || !declares(type, interface))
    return nullptr;
  Type *open = type->definition->openType();
  for (Type *formal : open->interfaces()) {
    if (formal->definition != interface->definition || type->system.substitute(formal, type->arguments) != interface)
      continue;
    MethodDefinition *body = findVirtual(open, method->name, method->signatureIn(formal->arguments), true);
    if (body && (&body->owner == type->definition || !findInClasses(type->base(), interface, method)))
      return body;
  }
  return nullptr;
}

MethodDefinition *findInClasses(Type *type, Type *interface, MethodDefinition *method) {
  for (; type && contains(type->interfaces(), interface); type = type->base())
    if (MethodDefinition *body = findInClass(type, interface, method))
      return body;
  return nullptr;
}

/// The instantiations of the interface that the type has and that convert to it, the exact one first.
std::vector<Type *> compatibleInterfaces(Type *type, Type *interface) {
  std::vector<Type *> found;
  if (type->isInterface() && isVariantOf(type, interface))
    found.push_back(type);
  for (Type *own : type->interfaces())
    if (isVariantOf(own, interface))
      found.insert(own == interface ? found.begin() : found.end(), own);
  return found;
}

/// The default body in the most specific interface that gives one.
Method *findDefault(Type *receiver, Type *interface, Method *declared) {
  std::vector<std::pair<Type *, MethodDefinition *>> bodies{{interface, declared->definition}};
  std::vector<Type *> candidates = receiver->interfaces();
  if (receiver->isInterface())
    candidates.push_back(receiver);
  for (Type *own : candidates)
    if (contains(own->interfaces(), interface))
      if (MethodDefinition *body = findExplicit(own, interface, declared->definition))
        bodies.emplace_back(own, body);
  for (auto [owner, body] : bodies)
    if (std::ranges::all_of(bodies, [most = owner](auto other) {
          return other.first == most || contains(most->interfaces(), other.first);
        }))
      return body->isAbstract() ? nullptr : receiver->system.method(owner, *body, declared->arguments);
  return nullptr;
}

Method *resolveInterface(Type *receiver, Method *declared) {
  TypeSystem &system = receiver->system;
  Type *interface = declared->owner;
  if (receiver->isVector() && interface->arguments.size() == 1) {
    Type *helper = system.core("System", "SZArrayHelper");
    return isAssignable(receiver, interface)
               ? system.method(helper, *helper->method(declared->name())->definition, interface->arguments)
               : nullptr;
  }
  for (Type *type = receiver; type && !type->isInterface(); type = type->base())
    if (type->isNamed())
      for (Type *compatible : compatibleInterfaces(type, interface))
        if (MethodDefinition *body = findInClass(type, compatible, declared->definition))
          return finalOverride(receiver, body, declared->arguments);
  for (Type *compatible : compatibleInterfaces(receiver, interface))
    if (Method *body = findDefault(receiver, compatible, declared))
      return body;
  bool asksObject = !declared->isStatic() && castsDynamically(receiver) && !isAssignable(receiver, interface);
  return asksObject ? declared->as(Method::Role::DynamicThunk) : nullptr;
}

} // namespace

const std::vector<MethodDefinition *> &vtableOf(Type *type) {
  TypeDefinition &definition = *(type->isNamed() ? type : type->system.core("System", "Array"))->definition;
  if (!definition.vtable)
    definition.vtable = buildVtable(definition);
  return *definition.vtable;
}

uint32_t vtableSlot(Method *method) {
  vtableOf(method->owner);
  if (!method->definition->slot)
    method->definition->metadata().fail(fmt::format("'{}' has no virtual slot", method->symbolName()));
  return *method->definition->slot;
}

Method *resolveVirtual(Type *receiver, Method *declared) {
  if (!declared->isVirtual())
    return declared;
  if (declared->owner->isInterface())
    return resolveInterface(receiver, declared);
  return finalOverride(receiver, declared->definition, declared->arguments);
}

Method *entryForObjects(Method *method) {
  return method->owner->isValueType() && !method->isStatic() ? method->as(Method::Role::UnboxThunk) : method;
}

Method *finalizerOf(Type *type) {
  if (type->code != ElementType::Class || type->isInterface())
    return nullptr;
  Method *base = type->system.primitive(ElementType::Object)->method("Finalize");
  Method *finalizer = resolveVirtual(type, base);
  return finalizer == base ? nullptr : finalizer;
}

} // namespace monocc
