#include "frontend/types/casting.h"

#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

constexpr std::string_view interopServices = "System.Runtime.InteropServices";

/// Arrays of integers that differ only in sign, or in being enums, convert to each other.
ElementType reducedCode(Type *type) {
  using enum ElementType;
  switch (ElementType code = type->underlying()->code) {
  case U1: return I1;
  case U2: return I2;
  case U4: return I4;
  case U8: return I8;
  case U: return I;
  default: return code;
  }
}

bool convertsAsReference(Type *source, Type *target) {
  return source == target || (source->isReference() && isAssignable(source, target));
}

bool convertsAsElement(Type *source, Type *target) {
  return convertsAsReference(source, target) ||
         (source->underlying()->isPrimitive() && reducedCode(source) == reducedCode(target));
}

} // namespace

bool isVariantOf(Type *source, Type *target) {
  if (source == target)
    return true;
  if (source->definition != target->definition || !source->isNamed() || !target->isNamed())
    return false;
  TypeSystem::Recursion guard(*source);
  for (uint32_t i = 0; i < source->arguments.size(); ++i) {
    Type *from = source->arguments[i], *to = target->arguments[i];
    TypeDefinition::Variance variance = source->definition->varianceOf(i);
    if (variance == TypeDefinition::Variance::Contravariant)
      std::swap(from, to);
    if (variance == TypeDefinition::Variance::None ? from != to : !convertsAsReference(from, to))
      return false;
  }
  return true;
}

bool isAssignable(Type *source, Type *target) {
  if (source == target || (target->code == ElementType::Object && source->isInterface()))
    return true;
  if (target->isArray())
    return source->isArray() && source->number == target->number && (source->isVector() || !target->isVector()) &&
           convertsAsElement(source->element, target->element);
  if (target->isInterface()) {
    if (source->isVector() && target->arguments.size() == 1)
      return std::ranges::any_of(source->interfaces(), [&](Type *own) {
        return own->definition == target->definition && convertsAsElement(source->element, target->arguments[0]);
      });
    if (std::ranges::any_of(source->interfaces(), [&](Type *own) { return isVariantOf(own, target); }))
      return true;
  }
  for (Type *type = source; type; type = type->base())
    if (isVariantOf(type, target))
      return true;
  return false;
}

bool hasNoSubtypes(Type *type) {
  if (type->isArray())
    return type->isVector() && !type->element->underlying()->isPrimitive() && hasNoSubtypes(type->element);
  return type->isSealed() && !type->definition->hasVariance();
}

bool castsDynamically(Type *type) {
  return type->code == ElementType::Class && !type->isInterface() &&
         std::ranges::any_of(type->interfaces(),
                             [](Type *own) { return own->is(interopServices, "IDynamicInterfaceCastable"); });
}

bool isDynamicImplementation(Type *type) {
  return type->isInterface() &&
         type->definition->hasAttribute({interopServices, "DynamicInterfaceCastableImplementationAttribute"});
}

ManagedHelper storeCheckFor(Type *element) {
  bool mayBeInterface = !element || element->isInterface() || element->code == ElementType::Object;
  return mayBeInterface ? managed::Casts::CheckInterfaceStore : managed::Casts::CheckStore;
}

} // namespace monocc
