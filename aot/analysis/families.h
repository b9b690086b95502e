// A large program has thousands of calls of `IEnumerable<T>`'s methods, and thousands of receivers. So as not to try
// each with each, both are sorted into families, such that a call can reach only the receivers of its own.
#pragma once

#include "frontend/types/type_system.h"

namespace monocc {

/// The definition of a class or an interface, and that of its first type argument, or null.
using Family = std::pair<const TypeDefinition *, const TypeDefinition *>;

Family familyOfCall(Type *owner);
/// Each once.
std::vector<Family> familiesOfReceiver(Type *type);

} // namespace monocc
