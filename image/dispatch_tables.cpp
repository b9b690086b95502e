#include "image/dispatch_tables.h"

#include "contract/records.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/method.h"

#include <bit>
#include <cassert>

namespace monocc {

using runtime::DispatchEntry;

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

Location addDispatchTable(DataImage &image, std::span<const DispatchBinding> bindings) {
  // A search ends at an empty entry, so there is always one.
  size_t capacity = std::bit_ceil(bindings.size() * 3 / 2 + 1);
  Location table = image.add(Segment::Constant, runtime::DispatchTable{(capacity - 1) * sizeof(DispatchEntry)});
  Location entries = image.allocate(Segment::Constant, capacity * sizeof(DispatchEntry));
  assert(entries.offset == table.offset + sizeof(runtime::DispatchTable) && "the entries follow their header");

  std::vector<bool> isTaken(capacity);
  for (const DispatchBinding &binding : bindings) {
    size_t index = binding.hash % capacity;
    while (isTaken[index])
      index = (index + 1) % capacity;
    isTaken[index] = true;

    Location entry = entries + static_cast<int64_t>(index * sizeof(DispatchEntry));
    image.point(entry + offsetof(DispatchEntry, key), binding.key);
    image.point(entry + offsetof(DispatchEntry, code), binding.code);
  }
  return table;
}

} // namespace monocc
