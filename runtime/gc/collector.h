// The heap as a whole: it hands out space, and collects to get it back.
#pragma once

#include "runtime/gc/free_space.h"
#include "runtime/gc/policy.h"
#include "runtime/gc/roots.h"

namespace monocc::runtime {

/// As System.GC numbers them. Objects are young or old, so the middle one is collected as the oldest is.
enum class Generation : uint8_t { Young, Middle, Oldest };

/// Every member needs the heap's lock. For one that may collect, the caller is in native code.
class Collector {
public:
  void start(uint64_t limit);

  /// Gives the run a new range, and says how much of its first hole is not yet zero. Nothing means there is no memory.
  std::optional<size_t> refill(Run &run, size_t size, bool isExact);
  /// Takes back all that the thread has, as it ends.
  void retire(ThreadHeap &thread);

  void collect(Generation generation);
  /// Returns all free pages to the kernel.
  void shrink() { freeSpace.release(0); }
  /// For MONOCC_GC_STRESS: counts an allocation, and collects if that is due.
  void stress();

  /// Puts off collections until so many bytes have been allocated. Gives false if there is no room for them.
  bool startNoGcRegion(uint64_t size);
  bool endNoGcRegion() { return std::exchange(regionBudget, 0) != 0; }
  bool isInNoGcRegion() const { return regionBudget != 0; }

  bool isHalfwayToCollection() const { return bytesGranted >= policy.youngBudget() / 2; }
  /// Since the process started. It may count what other threads have taken and not yet used, unless they are stopped.
  uint64_t bytesAllocated(bool areOthersStopped) const;
  uint64_t bytesInUse() const;

  uint64_t limit = 0;
  uint64_t stressInterval = 0; ///< In allocations; 0 for the usual schedule.
  CollectionRecord lastYoung{}, lastFull{};

  // These may be read without the lock.
  std::array<std::atomic<int64_t>, 3> counts{}; ///< Of the collections of each generation or an older one.
  std::atomic<int64_t> nanosecondsPaused = 0;

private:
  std::optional<Grant> findSpace(size_t size, size_t wanted, bool isExact);
  void retire(ThreadHeap &thread, Run &run);
  void gatherAreas();
  void mark(bool isFull, CollectionRecord &record);
  void sweep(bool isFull);
  unsigned busyProcessors(unsigned stoppedThreads);

  FreeSpace freeSpace;
  Policy policy;
  unsigned processorCount = 0; ///< 0 until it is needed.
  Roots roots;
  MappedVector<YoungArea> youngAreas;
  MappedVector<Extent> keptHoles, areasToSweep;
  MappedVector<char *> dirtyCards;

  uint64_t oldBytes = 0;
  uint64_t bytesGranted = 0; ///< Since the last collection.
  uint64_t allocatedByEndedThreads = 0, allocatedAtLastCollection = 0;
  uint64_t regionBudget = 0, reserveSize = 0, reserve = 0, stressCount = 0;
  int64_t startTime = 0;
  bool verifies = false;
};

[[gnu::visibility("hidden")]] extern constinit Collector collector;

/// What the thread has allocated. It is the calling thread, or a stopped one.
inline uint64_t bytesAllocatedBy(const ThreadHeap &thread) {
  return thread.bytesTaken.load(std::memory_order_relaxed) - thread.small.room() - thread.medium.room() -
         thread.large.room();
}

/// How far a hole of the run may reach, if it starts at `begin`.
inline char *reachOfHole(const ThreadHeap &thread, const Run &run, char *begin) {
  return &run == &thread.small && run.end - begin > zeroingStep ? begin + zeroingStep : run.end;
}

/// Makes a hole the run's current one. Only the thread itself does this.
inline void enterHole(ThreadHeap &thread, Run &run, Extent hole) {
  thread.bytesTaken.store(thread.bytesTaken.load(std::memory_order_relaxed) - run.room() + hole.size(),
                          std::memory_order_relaxed);
  run.cursor = hole.begin;
  run.limit = hole.end;
}

} // namespace monocc::runtime
