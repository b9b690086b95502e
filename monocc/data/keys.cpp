// Apart from symbols.cpp because an executable's reflection builds records too, and has no LLVM.
#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "monocc/symbols.h"
#include "runtime/records.h"

namespace monocc {

uint32_t keyHash(Method *declared) { return stableHash(declared->symbolName()); }

int64_t interfaceSlotOffset(Method *declared) {
  // Slot 0 is shared by all generic virtual methods. The methods of one interface get consecutive slots, whatever its
  // arguments, so they rarely collide, and a variant call uses the slot of the instantiation that the type has.
  uint64_t slot = 0;
  if (!declared->isGeneric())
    slot = 1 + (stableHash(declared->owner->definition->name.name) % runtime::interfaceSlotCount +
                declared->definition->token.row()) %
                   (runtime::interfaceSlotCount - 1);
  return -static_cast<int64_t>((slot + 1) * pointerSize);
}

} // namespace monocc
