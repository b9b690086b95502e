// When to collect, and how much free memory to keep.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace monocc::runtime {

class Policy {
public:
  /// What a collection found, in bytes.
  struct Outcome {
    bool isFull;
    uint64_t allocated;      ///< Since the one before.
    uint64_t work;           ///< What it marked and scanned.
    uint64_t occupied;       ///< By old objects, and by holes too small to use.
    unsigned busyProcessors; ///< How many other threads can have been running when it stopped them.
  };

  void start(uint64_t heapCapacity) {
    capacity = heapCapacity;
    budget = std::min(smallestBudget, capacity / 8);
  }

  /// How much may be allocated before the next collection.
  uint64_t youngBudget() const { return budget; }
  bool isFullDue() const { return occupied > fullThreshold || allocatedSinceFull > allocationPerFullWork * fullWork; }
  /// How much free memory the program is likely to use again before long.
  uint64_t freeBytesToKeep() const {
    return 2 * std::max(budget, lastAllocated) + (fullThreshold - std::min(occupied, fullThreshold));
  }

  /// Small objects leave this much of the capacity while a full collection may find them room. Otherwise a few
  /// survivors could come to pin every page, and a large object would not fit in a heap that is mostly free.
  uint64_t roomForLargeObjects(uint64_t allocatedSinceLast) const {
    return allocatedSinceFull + allocatedSinceLast >= capacity / 8 ? capacity / 8 : 0;
  }

  void learn(const Outcome &outcome) {
    occupied = outcome.occupied;
    lastAllocated = outcome.allocated;
    allocatedSinceFull += outcome.allocated;
    if (outcome.isFull) {
      allocatedSinceFull = 0;
      fullWork = outcome.work;
      fullThreshold = occupied + std::max(occupied / 4 * 3, smallestGrowth);
      return;
    }
    uint64_t wanted = std::max(smallestBudget * (1 + outcome.busyProcessors), allocationPerWork * outcome.work);
    // The memory that one unusual collection asked for would stay resident, so the budget moves only as far as two in
    // a row agree, and by steps.
    uint64_t before = lastWanted.value_or(wanted);
    uint64_t agreed = std::clamp(budget, std::min(before, wanted), std::max(before, wanted));
    budget = std::min({std::clamp(agreed, budget / 2, budget * 2), largestBudget, capacity / 8});
    lastWanted = wanted;
  }

private:
  static constexpr uint64_t megabyte = uint64_t{1} << 20;
  /// A small nursery stays in the cache. A large one gives objects time to die, and spreads a collection's cost.
  static constexpr uint64_t smallestBudget = 4 * megabyte, largestBudget = 64 * megabyte, allocationPerWork = 16;
  static constexpr uint64_t smallestGrowth = 24 * megabyte;
  /// Old garbage cuts the nursery into small holes. A small heap is cheap enough to rid of it often.
  static constexpr uint64_t allocationPerFullWork = 256;

  uint64_t capacity = 0, budget = 0, lastAllocated = 0, occupied = 0, fullThreshold = smallestGrowth;
  uint64_t allocatedSinceFull = 0, fullWork = megabyte;
  std::optional<uint64_t> lastWanted;
};

} // namespace monocc::runtime
