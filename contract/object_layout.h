// The shape of objects and of a thread's free lists. Compiled code, the collector and CoreLib's own code all count on
// it.
#pragma once

#include <cstdint>

namespace monocc {

constexpr uint32_t pointerSize = 8;
constexpr uint32_t objectDataOffset = 8;  ///< After the type pointer.
constexpr uint32_t arrayLengthOffset = 8; ///< A string's too.
constexpr uint32_t stringDataOffset = 12;
constexpr uint32_t arrayBoundsOffset = 16; ///< A multi-dimensional array's lengths, then its lower bounds.
constexpr int64_t maxArrayLength = 0x7FFFFFC7;

/// CoreLib expects a type's `baseSize` to count CoreCLR's object header, which our objects lack.
constexpr uint32_t absentHeaderSize = 8;

/// The heap's unit of size and of alignment.
constexpr uint32_t granuleSize = 16;

/// An array takes a byte more than it holds, so that a byref just past its last element still keeps it alive.
constexpr uint32_t arraySpareBytes = 1;

constexpr uint64_t granulesFor(uint64_t bytes) { return (bytes + granuleSize - 1) / granuleSize; }

/// A thread's private lists of free small objects, by size in granules. An object's first word links it to the next.
struct AllocationCache {
  static constexpr uint32_t maxGranules = 24;
  void *free[maxGranules + 1];
};

/// The link name of a thread-local pointer to the thread's AllocationCache.
#define MONOCC_ALLOCATION_CACHE_SYMBOL "monocc_current_thread"

} // namespace monocc
