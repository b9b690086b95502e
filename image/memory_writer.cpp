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

void MemoryWriter::publish() {
  while (!image.pointers.empty()) {
    auto [place, target, addend] = image.pointers.back();
    image.pointers.pop_back();
    assert(place.offset >= publishedSizes[static_cast<size_t>(place.segment)] && "the place is in memory already");
    try {
      image.set(place, static_cast<const char *>(addressOf(target)) + addend);
    } catch (const UnboundToken &) {
      image.point(place, target, addend); // The next call can finish it.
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
