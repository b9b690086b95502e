// All that the rest of the runtime knows of the collector. docs/architecture.md says how it works.
#pragma once

#include "contract/helpers.h"

#include <array>
#include <atomic>
#include <pthread.h>
#include <span>

namespace monocc::runtime {

/// A range of the heap in which one thread allocates. It fills the holes between the old objects there, in order.
struct Run {
  /// What is left of the current hole, which is all zeroes. No collection changes these two.
  char *cursor = nullptr, *limit = nullptr;
  char *begin = nullptr, *end = nullptr;

  size_t room() const { return limit - cursor; }
};

/// The collector's part of a thread's state.
struct ThreadHeap {
  enum Requests : uint8_t { Stop = 1, Fence = 2 };

  /// 0 in managed code. In native code, the address below which the stack holds no reference. Only the thread sets it.
  std::atomic<uintptr_t> state = 0;
  /// Compiled code uses the first. The others keep a larger object from making it skip small holes.
  Run small, medium, large;
  /// What the thread must do when it has changed its state. Only others set it.
  std::atomic<uint8_t> requests = 0;
  std::atomic<bool> isUninterruptible = false;
  uintptr_t stoppedAt = 0;              ///< Its state, as the collection that is running found it.
  std::atomic<uint64_t> bytesTaken = 0; ///< With the room that is still in the runs.
  const char *stackEnd = nullptr;       ///< The highest address of the stack.
  struct RootBlock *rootBlocks = nullptr;
  pthread_t id{};
  ThreadHeap *previous = nullptr, *next = nullptr;
  /// Roots at a fixed distance from `threadHeap`.
  alignas(pointerSize) std::array<char, 2048> nearRoots{};
};

/// Null on a thread that has run no managed code.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local ThreadHeap *threadHeap asm(MONOCC_THREAD_SYMBOL);
/// The distance of `threadHeap` from the thread pointer, which is the same on every thread.
int64_t threadHeapOffset();

[[gnu::visibility("hidden")]] extern constinit CardTable cardTable asm(MONOCC_CARD_TABLE_SYMBOL);

/// `limit` is in bytes, or 0 for none. In a process that others own, threads are stopped by a signal that none uses.
void startHeap(uint64_t limit, bool ownsProcess);

/// Memory that may hold references for the life of the process. Giving the same `begin` again extends it.
void addRoots(const void *begin, const void *end);
/// Zeroed memory that may hold references, and anything else, until the calling thread ends.
void *allocateThreadRoots(size_t size);

struct AddressRange {
  const char *begin, *end;
  bool isFound = false;
};
/// Stops every thread, and notes which ranges a stack or a register points into. They are sorted, and do not overlap.
void findOnStacks(std::span<AddressRange> ranges);

/// Sets `threadHeap`. The calling thread is then in managed code.
void joinHeap(ThreadHeap &thread);
void leaveHeap();

/// For a call from C. It waits for any collection to end, and gives what `resumeNative` takes.
uintptr_t resumeManaged();
void resumeNative(uintptr_t state);
/// Leaves managed code on a thread that has no managed frame.
inline void becomeIdle() { resumeNative(reinterpret_cast<uintptr_t>(threadHeap->stackEnd)); }

/// A full fence on every thread of the process.
void fenceAllThreads();

void callWhileNative(void (*work)(void *), void *argument);
/// Lets collections run without stopping the thread during `work`, which must neither read nor write a reference.
template <class Work> void whileNative(Work work) {
  callWhileNative([](void *argument) { (*static_cast<Work *>(argument))(); }, &work);
}

/// `notify` is called, on any thread, when a collection has found objects to finalize.
void setFinalizationNotifier(void (*notify)());
/// For a new object.
void registerFinalizer(Object *object);
/// Undoes a suppression, or else registers the object once more.
void registerFinalizerAgain(Object *object);
/// The next object whose finalizer is due, or null.
Object *takeFinalizable();

} // namespace monocc::runtime
