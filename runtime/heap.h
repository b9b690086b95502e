// All that the rest of the runtime knows of the collector. It finds references conservatively and moves nothing.
#pragma once

#include "runtime/records.h"

#include <pthread.h>

/// The link name of `currentThread`, by which compiled code reaches the AllocationCache at the start of a ThreadState.
#define MONOCC_CURRENT_THREAD_SYMBOL "monocc_current_thread"

namespace monocc::runtime {

/// A thread's private lists of free small objects, by size in granules.
struct AllocationCache {
  static constexpr uint32_t maxGranules = 24;
  void *free[maxGranules + 1];
};

void startHeap();
/// The distance of `currentThread` from the thread pointer, which is the same on every thread.
int64_t currentThreadOffset();
/// In bytes: the heap's limit, or else the machine's memory.
uint64_t heapCapacity();
/// Memory that may hold references for the life of the process.
void addRoots(void *begin, void *end);

/// Zeroed memory that may hold references: collected when unreachable, or else kept until it is freed.
void *allocateCollected(size_t size);
void *allocateRoot(size_t size);
void freeRoot(void *memory);
/// Like `allocateCollected`, for callers that must not throw: it draws on a reserve, and then ends the process.
void *allocateOrDie(size_t size);

/// Gives up the calling thread's free objects, which a collection would take for survivors.
void emptyAllocationCache();
/// Wipes the scratch registers, and the stack below the caller's frame. Old references there would show through the
/// gaps in later frames.
void clearDeadFrames();

/// Must precede the first call from a thread that C code made.
void allowForeignThreads();
/// Makes the calling thread's stack a root. Gives false if it already was one.
bool registerStack();
void unregisterStack();
/// pthread_create, for a thread whose stack is a root from the start.
int createThread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument);

} // namespace monocc::runtime
