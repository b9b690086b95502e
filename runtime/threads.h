#pragma once

#include "runtime/heap.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace monocc::runtime {

/// The locals that a method shares with its exception filters start with this link.
struct FilterFrame {
  FilterFrame *previous;
};

/// What the runtime keeps for each thread that runs managed code. It is a root of the heap.
struct ThreadState {
  AllocationCache cache{};
  void **statics = nullptr; ///< By ThreadStaticRecord::index.
  uint32_t staticCapacity = 0;
  FilterFrame *filterFrames = nullptr;
  ClassState *awaitedClass = nullptr;
  char *stackLimit = nullptr;
  void *signalStack = nullptr;
  uint64_t bytesTaken = 0; ///< From the heap, with what is still in `cache`.
  bool countsListsExactly = false;
  bool ownsStackRegistration = false;

  /// The lowest address of the stack.
  const char *findStackLimit();
  /// For the calling thread only.
  ptrdiff_t stackLeft() { return static_cast<const char *>(__builtin_frame_address(0)) - findStackLimit(); }
  /// For a thread that the runtime did not start: it leaves the collector when it ends.
  void detachOnExit();
  bool isNearStackLimit(const void *address);
};

[[gnu::tls_model("initial-exec")]] extern constinit thread_local ThreadState *
    currentThread asm(MONOCC_CURRENT_THREAD_SYMBOL);

/// The calling thread's state, which is made on first use and released when the thread ends.
ThreadState &attachThread();

/// Returns once the threads that Join would not wait for are gone, and with them the old references on their stacks.
void awaitEndingThreads();

/// A detached thread that the collector knows. A stack size of 0 is the default. Gives false on failure.
bool startNativeThread(void (*run)(void *), void *argument, size_t stackSize);

} // namespace monocc::runtime
