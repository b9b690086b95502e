// What System.GC asks of the collector: to run now, not to run for a while, and what it has done.
#include "runtime/gc/collection_control.h"

#include "runtime/gc/boehm.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"

#include <atomic>
#include <chrono>

namespace monocc::runtime {
namespace {

using Clock = std::chrono::steady_clock;

/// The total of allocated bytes at which the no-GC region ends, or 0 outside one.
std::atomic<uint64_t> regionEnd;
std::atomic<Clock::duration> timePaused;
std::atomic<void (*)()> markingExtension;

/// Threads that have finished for the program, but whose stacks the collector may still scan.
std::atomic<int> endingThreads;

/// Returns once the threads that Join would not wait for are gone, and with them the old references on their stacks.
void awaitEndingThreads() {
  while (int count = endingThreads)
    endingThreads.wait(count);
}

bool endRegion() {
  bool wasOpen = regionEnd.exchange(0) != 0;
  if (wasOpen)
    GC_enable();
  return wasOpen;
}

} // namespace

void endExhaustedRegion() {
  if (uint64_t end = regionEnd; end && GC_get_total_bytes() > end)
    endRegion();
}

void extendMarking(void (*extension)()) { markingExtension = extension; }

void watchCollections() {
  GC_set_on_collection_event([](GC_EventType event) {
    static Clock::time_point start;
    if (event == GC_EVENT_START)
      start = Clock::now();
    else if (event == GC_EVENT_END)
      timePaused = timePaused.load() + (Clock::now() - start);
    else if (auto *extend = markingExtension.load(); extend && event == GC_EVENT_MARK_END)
      extend();
  });
}

extern "C" {

void monocc_thread_will_end() {
  // A key's destructor runs after the collector has forgotten the thread.
  static pthread_key_t key = newThreadKey([](void *) {
    --endingThreads;
    endingThreads.notify_all();
  });
  if (pthread_setspecific(key, &endingThreads) == 0)
    ++endingThreads;
}

void monocc_heap_collect() {
  endRegion();
  awaitEndingThreads();
  emptyAllocationCache();
  clearDeadFrames();
  GC_gcollect();
}

/// Gives false if the heap has no room for that many bytes.
bool monocc_heap_start_region(int64_t size) {
  monocc_heap_collect();
  // Objects are rounded up, and taken from the heap a block at a time.
  constexpr uint64_t slack = 256 << 10;
  uint64_t needed = static_cast<uint64_t>(size) + static_cast<uint64_t>(size) / 8 + slack;
  if (needed + GC_get_memory_use() > heapCapacity())
    return false;
  if (regionEnd.exchange(GC_get_total_bytes() + needed) == 0)
    GC_disable();
  return true;
}

bool monocc_heap_end_region() { return endRegion(); }
bool monocc_heap_is_in_region() { return regionEnd != 0; }

/// Whether the object is small, and no collection has yet found it alive.
bool monocc_heap_is_young(Object *object) {
  constexpr size_t largeObjectSize = 85000;
  auto unlessMarked = [](void *base) { return GC_is_marked(base) ? nullptr : base; };
  return GC_base(object) && GC_size(object) < largeObjectSize && GC_call_with_alloc_lock(unlessMarked, object);
}

int64_t monocc_heap_paused_nanoseconds() { return std::chrono::nanoseconds(timePaused.load()).count(); }
int64_t monocc_heap_collections() { return static_cast<int64_t>(GC_get_gc_no()); }
int64_t monocc_heap_limit() { return static_cast<int64_t>(heapCapacity()); }
int64_t monocc_heap_size() { return static_cast<int64_t>(GC_get_heap_size()); }
int64_t monocc_heap_in_use() { return static_cast<int64_t>(GC_get_memory_use()); }
int64_t monocc_heap_allocated() { return static_cast<int64_t>(GC_get_total_bytes()); }
}

} // namespace monocc::runtime
