#include "image/memory_writer.h"

#include "frontend/types/assembly.h"

#include <cassert>
#include <utility>

namespace monocc {

const void *MemoryWriter::addressOf(const Referent &target) const {
  if (const auto *location = std::get_if<Location>(&target))
    return addresses.ofLocation(*location);
  if (const auto *symbol = std::get_if<ir::Symbol>(&target))
    return addresses.ofSymbol(*symbol);
  if (const auto *live = std::get_if<LiveAddress>(&target))
    return live->value;
  return addresses.ofFunction(std::get<std::string_view>(target));
}

void MemoryWriter::store(const DataImage::Pointer &pointer) {
  const auto &[place, target, addend, isRelative] = pointer;
  assert(place.offset >= publishedSizes[static_cast<size_t>(place.segment)] && "the place is in memory already");
  const char *address = static_cast<const char *>(addressOf(target)) + addend;
  if (!isRelative)
    return image.set(place, address);
  ptrdiff_t distance = address - addresses.ofLocation(place);
  assert(std::in_range<int32_t>(distance) && "a relative pointer stays within the image");
  image.set(place, static_cast<int32_t>(distance));
}

void MemoryWriter::publish() {
  while (!image.pointers.empty()) {
    DataImage::Pointer pointer = image.pointers.back();
    image.pointers.pop_back();
    try {
      store(pointer);
    } catch (const UnboundToken &) {
      image.pointers.push_back(pointer); // The next call can finish it.
      throw;
    }
  }

  for (size_t index = 0; index < segmentCount; ++index) {
    const DataImage::Contents &contents = image.segments[index];
    // Asking for the end lets the map refuse a segment that has outgrown its room.
    char *end = addresses.ofLocation({static_cast<Segment>(index), contents.size});
    uint64_t added = contents.size - std::exchange(publishedSizes[index], contents.size);
    if (!contents.bytes.empty())
      contents.bytes.copy(end - added, added, contents.size - added);
  }
}

} // namespace monocc
