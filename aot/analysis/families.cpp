#include "aot/analysis/families.h"

#include <llvm/ADT/SetVector.h>

namespace monocc {
namespace {

/// Whether an instantiation converts to another only if its first argument converts to the other's.
bool followsFirstArgument(Type *type) {
  return type->isNamed() && !type->arguments.empty() &&
         type->definition->varianceOf(0) != TypeDefinition::Variance::Contravariant;
}

/// Integers and enums have none, since their arrays convert to each other.
const TypeDefinition *distinguishingDefinitionOf(Type *argument) {
  return argument->isNamed() && !argument->underlying()->isPrimitive() ? argument->definition : nullptr;
}

template <class Visit> void forItselfAndSupertypes(Type *type, Visit visit) {
  for (Type *ancestor = type; ancestor; ancestor = ancestor->base())
    visit(ancestor);
  std::ranges::for_each(type->interfaces(), visit);
}

} // namespace

Family familyOfCall(Type *owner) {
  return {owner->definition, followsFirstArgument(owner) ? distinguishingDefinitionOf(owner->arguments[0]) : nullptr};
}

std::vector<Family> familiesOfReceiver(Type *type) {
  llvm::SetVector<Family, std::vector<Family>> families;
  forItselfAndSupertypes(type, [&](Type *supertype) {
    families.insert(familyOfCall(supertype));
    bool mayVary = followsFirstArgument(supertype) && (type->isVector() || supertype->definition->hasVariance());
    if (!mayVary || !supertype->arguments[0]->isReference())
      return;
    auto widenTo = [&](Type *wider) { families.insert({supertype->definition, distinguishingDefinitionOf(wider)}); };
    forItselfAndSupertypes(supertype->arguments[0], widenTo);
    widenTo(type->system.primitive(ElementType::Object)); // An interface has no base, but converts to it.
  });
  return families.takeVector();
}

} // namespace monocc
