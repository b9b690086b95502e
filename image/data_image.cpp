#include "image/data_image.h"

#include "frontend/support/text.h"
#include "frontend/types/layout.h"

#include <cassert>

namespace monocc {

Location DataImage::allocate(Segment segment, uint64_t size, uint32_t alignment) {
  Contents &contents = segments[static_cast<size_t>(segment)];
  Location start{segment, alignUp(contents.size, alignment)};
  contents.size = start.offset + size;
  if (segment == Segment::Constant || segment == Segment::Mutable)
    contents.bytes.resize(contents.size);
  return start;
}

Location DataImage::copy(Segment segment, Bytes bytes, uint32_t alignment) {
  Location start = allocate(segment, bytes.size(), alignment);
  write(start, bytes);
  return start;
}

Location DataImage::text(std::string_view text) {
  auto [entry, isNew] = texts.try_emplace(std::string(text));
  if (isNew)
    write(entry->second = allocate(Segment::Constant, text.size() + 1, 1), asBytes(text));
  return entry->second;
}

Location DataImage::list(std::span<const Referent> targets) {
  Location start = allocate(Segment::Constant, (targets.size() + 1) * pointerSize);
  for (int64_t offset = 0; const Referent &target : targets)
    point(start + std::exchange(offset, offset + pointerSize), target);
  return start;
}

void DataImage::write(Location place, Bytes bytes) {
  std::string &stored = segments[static_cast<size_t>(place.segment)].bytes;
  assert(place.offset + bytes.size() <= stored.size() && "the place is allocated, in a segment that has bytes");
  stored.replace(place.offset, bytes.size(), asText(bytes));
}

} // namespace monocc
