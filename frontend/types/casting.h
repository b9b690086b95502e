#pragma once

#include "frontend/types/type.h"

namespace monocc {

/// Whether an object whose exact type is `source` (boxed, if a value type) is a `target`. See ECMA-335 I.8.7.
bool isAssignable(Type *source, Type *target);

/// Whether two instantiations of one interface or delegate are the same, or convert by variance.
bool isVariantOf(Type *source, Type *target);

/// Whether only objects of exactly this type can be cast to it.
bool hasNoSubtypes(Type *type);

} // namespace monocc
