// An interface method or a generic virtual method has no place in a vtable, so a call names it by a *key*. The call
// jumps through one of the *shortcut* slots before the receiver's type record. Where several methods share that slot,
// it leads to `monocc_dispatch`, which looks the key up in the type's hash table.
#pragma once

#include "image/data_image.h"

namespace monocc {

/// The hash by which dispatch finds a keyed method.
uint32_t keyHash(Method *declared);

/// Where a type's record has the shortcut for a keyed method: a negative offset.
int64_t interfaceSlotOffset(Method *declared);

struct DispatchBinding {
  uint32_t hash; ///< Of the key.
  Referent key, code;
};

/// Lays out a DispatchTable with these entries.
Location addDispatchTable(DataImage &image, std::span<const DispatchBinding> bindings);

} // namespace monocc
