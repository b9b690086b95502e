// The shape of objects, and what compiled code knows of the heap. CoreLib's own code counts on some of it too.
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

/// An object that ends with elements takes a byte more than it holds, so that a byref just past the last one still
/// keeps it alive.
constexpr uint32_t spareBytes = 1;

constexpr uint64_t granulesFor(uint64_t bytes) { return (bytes + granuleSize - 1) / granuleSize; }

/// The link name of a thread-local pointer to the thread's state. That has the bounds of zeroed memory, from the start
/// of which the thread may take objects.
#define MONOCC_THREAD_SYMBOL "monocc_current_thread"
constexpr uint32_t allocationCursorOffset = 8, allocationLimitOffset = 16;
/// A thread zeroes so many bytes at a time for its small objects. Each allocation prefetches what lies that far ahead,
/// so the next ones are in the cache by then.
constexpr uint32_t zeroingStep = 8192;

/// The elements of an array of at least so many bytes start a cache line, so that a loop's vectors do not straddle two.
/// Compiled code leaves those to the runtime.
constexpr uint32_t alignedArraySize = 1024;

/// Before a reference is stored at an address, `cards[address / cardSize & mask]` is set to 1.
struct CardTable {
  uint8_t *cards;
  uintptr_t mask;
};
#define MONOCC_CARD_TABLE_SYMBOL "monocc_card_table"
constexpr uint32_t cardSize = 256;

/// The method that makes an object of up to so many bytes need not mark its cards.
constexpr uint32_t maxBarrierFreeSize = 512;

} // namespace monocc
