#pragma once

#include "frontend/types/layout.h"

namespace monocc {

/// The bytes of an object on the heap, type pointer included: a struct's box, or an array without its elements.
inline uint32_t objectSizeOf(Type *type) {
  if (type->isArray())
    return arrayDataOffset(*type);
  return type->layout().size + (type->isValueType() ? objectDataOffset : 0);
}

} // namespace monocc
