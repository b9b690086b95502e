// The heap's start, and threads' coming and going.
#include "runtime/gc/heap.h"

#include "runtime/gc/collector.h"
#include "runtime/gc/world.h"

namespace monocc::runtime {

void startHeap(uint64_t limit, bool ownsProcess) {
  prepareToStopThreads(ownsProcess);
  HeapLock lock;
  collector.start(limit);
}

void joinHeap(ThreadHeap &thread) {
  HeapLock lock;
  addThread(thread);
  threadHeap = &thread;
}

void leaveHeap() {
  ThreadHeap &thread = *threadHeap;
  {
    HeapLock lock;
    collector.retire(thread);
    removeThread(thread);
    threadHeap = nullptr;
  }
  freeThreadRoots(thread);
}

} // namespace monocc::runtime
