// The parts of the heap that no object and no thread has, and the sweep that finds them.
#pragma once

#include "runtime/gc/mapped_vector.h"
#include "runtime/gc/objects.h"

#include <array>
#include <optional>
#include <span>

namespace monocc::runtime {

/// What a thread is given to allocate in. It starts with a hole, and may have old objects and more holes after that.
struct Grant {
  Extent range;
  size_t freeBytes;
  char *zeroFrom; ///< The range is known to be zero from here on.
};

class FreeSpace {
public:
  /// What a thread usually takes at once. An extent of this size or more is wide.
  static constexpr size_t chunkSize = size_t{32} << 10;

  struct Request {
    size_t size;    ///< The grant has a hole of at least so many bytes.
    size_t wanted;  ///< How much to take of a wide extent.
    bool isExact;   ///< It has only `size` bytes, which must be enough for a hole that is a group by itself.
    bool isThrifty; ///< Holes are used however small they are, which is slow.
    uint64_t spare; ///< How much of the space's capacity must be left.
  };
  std::optional<Grant> take(const Request &request);

  /// Finds the holes in `areas`, which are sorted. What was free before stays free.
  void sweep(std::span<const Extent> areas, bool poisons);
  /// Before a sweep of the whole space.
  void forget();

  /// Returns free pages to the kernel, until the heap has at most `goal` bytes or no more can go.
  void release(uint64_t goal);

  /// In holes that are not wide.
  uint64_t narrowBytes() const { return bytesInBins; }
  /// In holes that only a thrifty request takes.
  uint64_t crumbBytes() const { return bytesInCrumbs; }

private:
  class Sweeper;

  /// Narrow holes that are handed out together. This lies in the first of them.
  struct Group {
    Group *next;
    uint32_t size, freeBytes;
  };

  /// A bin's groups have holes of about one size, on average. There are four bins to each power of two.
  static constexpr size_t binCount = 64;

  void addGroup(Extent range, size_t freeBytes, size_t holes);
  std::optional<Grant> takeGroup(size_t meanHole);
  std::optional<Grant> takeWide(const Request &request);

  MappedVector<Extent> wide, sweptWide; ///< By address. A sweep fills the second, and swaps the two.
  /// For each power of two, an index before which no extent of `wide` is as large.
  std::array<size_t, 64> rovers{};
  std::array<Group *, binCount> bins{};
  uint64_t filledBins = 0; ///< A bit for each.
  uint64_t bytesInBins = 0, bytesInCrumbs = 0;
};

} // namespace monocc::runtime
