// Which objects are marked. Marks last until the next full collection, so between collections they mean "old".
//
// Each 32 granules of the heap have one word. Its low half has a bit for each granule that starts a marked object, and
// its high half one for each that such an object covers. A word that lies wholly inside an object, after its first, has
// no high half, and its low half is the distance back to that first word. So any address leads to its object in a few
// steps, and free space is found without reading the heap.
#pragma once

#include "runtime/gc/objects.h"

#include <atomic>

namespace monocc::runtime {

class MarkTable {
public:
  static constexpr size_t granulesPerWord = 32, bytesPerWord = granulesPerWord * granuleSize;

  /// `table` describes the heap from `heap` on.
  void place(char *heap, char *table) {
    base = heap;
    words = reinterpret_cast<uint64_t *>(table);
  }

  bool isMarked(const Object *object) const {
    size_t granule = granuleOf(object);
    uint64_t word = load(granule / granulesPerWord);
    return word >> granule % granulesPerWord & 1;
  }

  /// Gives false if it was marked already. `isShared` says that other threads are marking too.
  bool mark(Object *object, size_t size, bool isShared) {
    size_t granule = granuleOf(object), index = granule / granulesPerWord, first = granule % granulesPerWord;
    size_t end = first + size / granuleSize;
    uint64_t start = uint64_t{1} << first;
    uint64_t bits = start | ((uint64_t{1} << std::min(end, granulesPerWord)) - start) << granulesPerWord;
    if (addBits(index, bits, isShared) & start)
      return false;
    if (end > granulesPerWord)
      markRest(index, end, isShared);
    return true;
  }

  /// The marked object that covers the address, or null.
  Object *objectAround(const char *address) const;

  /// The first granule of the extent that no marked object covers, or else its end.
  char *firstFree(Extent extent) const { return firstWhere(extent, UINT32_MAX); }
  char *firstUsed(Extent extent) const { return firstWhere(extent, 0); }

  /// Calls `visit` with each marked object that overlaps the extent.
  template <class Visit> void forEachObject(Extent extent, Visit visit) const {
    for (char *next = extent.begin; next < extent.end && (next = firstUsed({next, extent.end})) != extent.end;) {
      Object *object = objectAround(next);
      visit(object);
      next = bytesOf(object) + sizeOf(object);
    }
  }

  void clearUpTo(const char *end);

private:
  size_t granuleOf(const void *address) const { return (static_cast<const char *>(address) - base) / granuleSize; }
  uint64_t load(size_t index) const { return std::atomic_ref(words[index]).load(std::memory_order_acquire); }

  /// Gives the word as it was.
  uint64_t addBits(size_t index, uint64_t bits, bool isShared) {
    if (isShared)
      return std::atomic_ref(words[index]).fetch_or(bits, std::memory_order_release);
    uint64_t old = words[index];
    words[index] = old | bits;
    return old;
  }

  void markRest(size_t firstIndex, size_t end, bool isShared);
  size_t firstNonZero(size_t index, size_t end) const;
  char *firstWhere(Extent extent, uint32_t skipped) const;

  char *base = nullptr;
  uint64_t *words = nullptr;
};

} // namespace monocc::runtime
