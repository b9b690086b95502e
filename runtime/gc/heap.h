// All that the rest of the runtime knows of the collector. It finds references conservatively and moves nothing.
#pragma once

#include "contract/helpers.h"

#include <pthread.h>

namespace monocc::runtime {

/// The collector's part of a thread's state.
struct ThreadHeap {
  AllocationCache cache{};
  uint64_t bytesTaken = 0; ///< From the heap, with what is still in `cache`.
  bool countsListsExactly = false;
};

/// It must lie in a root. Null on a thread that has run no managed code.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local ThreadHeap *
    threadHeap asm(MONOCC_ALLOCATION_CACHE_SYMBOL);
/// The distance of `threadHeap` from the thread pointer, which is the same on every thread.
int64_t threadHeapOffset();

void startHeap();
/// Memory that may hold references for the life of the process.
void addRoots(void *begin, void *end);

/// Zeroed memory that may hold references: collected when unreachable, or else kept until it is freed.
void *allocateCollected(size_t size);
void *allocateRoot(size_t size);
void freeRoot(void *memory);
/// Like `allocateCollected`, for callers that must not throw: it draws on a reserve, and then ends the process.
void *allocateOrDie(size_t size);

/// Must precede the first call from a thread that C code made.
void allowForeignThreads();
/// Makes the calling thread's stack a root. Gives false if it already was one.
bool registerStack();
void unregisterStack();
/// pthread_create, for a thread whose stack is a root from the start.
int createThread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument);

/// `notify` is called, on any thread, when a collection has found objects to finalize.
void setFinalizationNotifier(void (*notify)());
void registerFinalizer(Object *object);
/// Calls `wait`, with no old reference in the thread's registers counting as a root, and then runs the finalizers that
/// are due.
void runFinalizersAfter(void (*wait)(void *), void *argument);

// Only in a shared or static library, of which a process may have several, each with its own collector.

/// Calls `start`, which calls `startHeap`, in such a way that the collectors stay out of each other's way.
void startBesideOtherCollectors(void (*start)());
/// Servers often block every signal in their workers, which could then never be stopped.
void unblockCollectorSignals();

} // namespace monocc::runtime
