#pragma once

#include "frontend/types/method.h"

namespace monocc::reflection {

/// The virtual methods of a type as reflection numbers them. Unlike a vtable, it has a slot for every virtual method,
/// even one that nothing can override, and an interface has one too.
const std::vector<MethodDefinition *> &slotsOf(Type *type);

/// Empty unless the method is virtual.
std::optional<uint32_t> slotOf(MethodDefinition &method);

} // namespace monocc::reflection
