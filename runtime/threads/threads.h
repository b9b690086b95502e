#pragma once

#include "runtime/gc/heap.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace monocc::runtime {

/// What the runtime keeps for each thread that runs managed code. It is a root of the heap.
struct ThreadState : ThreadHeap {
  void **statics = nullptr; ///< By ThreadStaticRecord::index.
  uint32_t staticCapacity = 0;
  FilterFrame *filterFrames = nullptr;
  ClassState *awaitedClass = nullptr;
  char *stackLimit = nullptr;
  void *signalStack = nullptr;
  bool ownsStackRegistration = false;

  /// The lowest address of the stack.
  const char *findStackLimit();
  /// For the calling thread only.
  ptrdiff_t stackLeft() { return static_cast<const char *>(__builtin_frame_address(0)) - findStackLimit(); }
  /// For a thread that the runtime did not start: it leaves the collector when it ends.
  void detachOnExit();
  bool isNearStackLimit(const void *address);
};

/// Null until the thread is attached.
inline ThreadState *currentThread() { return static_cast<ThreadState *>(threadHeap); }

/// The calling thread's state, which is made on first use and released when the thread ends.
ThreadState &attachThread();

/// A detached thread that the collector knows. A stack size of 0 is the default. Gives false on failure.
bool startNativeThread(void (*run)(void *), void *argument, size_t stackSize);

} // namespace monocc::runtime
