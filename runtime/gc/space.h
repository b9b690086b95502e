// The heap's addresses, which are one reservation, and the tables beside them. It counts the pages that hold memory,
// since those, and not the addresses, are what a limit is for.
#pragma once

#include "runtime/gc/mark_table.h"

#include <optional>

namespace monocc::runtime {

class Space {
public:
  /// The unit in which memory is counted and given back.
  static constexpr size_t pageSize = size_t{64} << 10;

  /// `limit` is in bytes, or 0 for none.
  void reserve(uint64_t limit);

  Extent all() const { return {base, base + reserved}; }
  /// No object lies outside this.
  Extent used() const { return {base, top}; }
  bool holds(const void *address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(base) < reserved;
  }

  /// The most that the pages may come to, in bytes.
  uint64_t capacity() const { return pageLimit * pageSize; }
  uint64_t residentBytes() const { return residentPages * pageSize; }

  /// Gives the extent memory, leaving at least `spare` bytes of the capacity. The result is the address from which it
  /// is known to be zero, or nothing if there is no room.
  std::optional<char *> populate(Extent extent, uint64_t spare);
  /// Returns to the kernel the pages that lie within a free extent, from the last, until at most `goal` bytes are left
  /// in all.
  void release(Extent extent, uint64_t goal);
  /// Fills what has memory in a free extent with a pattern that is no address.
  void poison(Extent extent) const;

  /// One bit for each granule, which says that the finalizer of the object there is suppressed.
  bool isSuppressed(const Object *object) const;
  void setSuppressed(const Object *object, bool value);

  MarkTable marks;

private:
  bool commit(size_t size);
  void avoidHugePagesIfSlow(char *freshPage);
  void adviseHugePages(int advice);
  size_t pageOf(const char *address) const { return (address - base) / pageSize; }

  char *base = nullptr, *top = nullptr;
  size_t reserved = 0, committed = 0;
  char *markWords = nullptr;
  uint8_t *suppressed = nullptr;
  bool *isResident = nullptr; ///< By page.
  size_t residentPages = 0, pageLimit = 0;
  enum class Pages : uint8_t { HugeOnTrial, SmallForNow, Huge } pages = Pages::HugeOnTrial;
  int64_t smallPagesEnd = 0; ///< In monotonic nanoseconds.
};

[[gnu::visibility("hidden")]] extern constinit Space space;

/// Null, literals and types are outside the heap, and never die.
inline bool isLive(const Object *object) { return !space.holds(object) || space.marks.isMarked(object); }

} // namespace monocc::runtime
