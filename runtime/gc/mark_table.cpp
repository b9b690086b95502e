#include "runtime/gc/mark_table.h"

#include <cstring>

namespace monocc::runtime {
namespace {

bool isInterior(uint64_t word) { return word != 0 && word <= UINT32_MAX; }
uint32_t startsIn(uint64_t word) { return isInterior(word) ? 0 : static_cast<uint32_t>(word); }
uint32_t usedIn(uint64_t word) { return isInterior(word) ? UINT32_MAX : word >> MarkTable::granulesPerWord; }

} // namespace

// The words are written in order, so a thread that sees one can follow it back to the object's start.
void MarkTable::markRest(size_t firstIndex, size_t end, bool isShared) {
  size_t last = end / granulesPerWord;
  for (size_t distance = 1; distance < last; ++distance)
    std::atomic_ref(words[firstIndex + distance]).store(distance, std::memory_order_release);
  if (size_t rest = end % granulesPerWord)
    addBits(firstIndex + last, ((uint64_t{1} << rest) - 1) << granulesPerWord, isShared);
}

Object *MarkTable::objectAround(const char *address) const {
  size_t granule = granuleOf(address), index = granule / granulesPerWord, bit = granule % granulesPerWord;
  uint64_t word = load(index);
  if (!(usedIn(word) >> bit & 1))
    return nullptr;
  uint32_t starts = startsIn(word) & (UINT32_MAX >> (granulesPerWord - 1 - bit));
  while (!starts) {
    index -= isInterior(word) ? word : 1;
    starts = startsIn(word = load(index));
  }
  return objectAt(base + index * bytesPerWord + size_t{granuleSize} * (std::bit_width(starts) - 1));
}

// Most of the nursery is empty, so this is much of a young collection's time.
size_t MarkTable::firstNonZero(size_t index, size_t end) const {
  auto four = [&](size_t first) { return load(first) | load(first + 1) | load(first + 2) | load(first + 3); };
  while (index + 8 <= end && (four(index) | four(index + 4)) == 0)
    index += 8;
  while (index < end && load(index) == 0)
    ++index;
  return index;
}

char *MarkTable::firstWhere(Extent extent, uint32_t skipped) const {
  size_t granule = granuleOf(extent.begin), end = granuleOf(extent.end);
  size_t endIndex = (end + granulesPerWord - 1) / granulesPerWord;
  for (size_t index = granule / granulesPerWord; granule < end; granule = index * granulesPerWord) {
    if (uint32_t found = (usedIn(load(index)) ^ skipped) >> granule % granulesPerWord)
      return base + std::min(granule + std::countr_zero(found), end) * granuleSize;
    index = skipped ? index + 1 : firstNonZero(index + 1, endIndex);
  }
  return extent.end;
}

void MarkTable::clearUpTo(const char *end) {
  std::memset(words, 0, (granuleOf(end) + granulesPerWord - 1) / granulesPerWord * sizeof *words);
}

} // namespace monocc::runtime
