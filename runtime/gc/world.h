// The threads that run managed code, and how a collection stops them.
#pragma once

#include "runtime/gc/heap.h"

#include <mutex>

namespace monocc::runtime {

/// Guards the heap's space and the list of threads. A collection holds it, so no holder is ever stopped.
class HeapLock {
public:
  HeapLock();
  HeapLock(const HeapLock &) = delete;
  ~HeapLock();

  /// Lets the threads that wait for the lock go first, so that a loop of collections starves nobody.
  static void yieldToWaiters();
};

template <class Work> auto locked(Work work) {
  HeapLock lock;
  return work();
}

/// Waits for the collection that has asked the calling thread to stop.
void park();

/// No collection starts while one of these exists. They do not nest, and what they cover must be brief.
class Uninterruptible {
public:
  Uninterruptible() { set(true); }
  Uninterruptible(const Uninterruptible &) = delete;

  ~Uninterruptible() {
    set(false);
    if (thread.requests.load(std::memory_order_relaxed) & ThreadHeap::Stop) [[unlikely]]
      park();
  }

private:
  void set(bool value) {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    thread.isUninterruptible.store(value, std::memory_order_relaxed);
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }

  ThreadHeap &thread = *threadHeap;
};

/// Holds a mutex that is free whenever the world is stopped, so a collection uses what it guards without it.
class TableLock {
public:
  explicit TableLock(std::mutex &mutex) : held(mutex) {}

private:
  Uninterruptible scope;
  std::scoped_lock<std::mutex> held;
};

/// Wipes the scratch registers, and the stack below the caller's frame. Old references there would show through the
/// gaps in later frames.
void clearDeadFrames();

/// Before any thread is added.
void prepareToStopThreads(bool ownsProcess);

// These need the heap's lock.

void addThread(ThreadHeap &thread);
void removeThread(ThreadHeap &thread);
ThreadHeap *firstThread();

/// The caller is in native code. Gives how many threads were in managed code.
unsigned stopWorld();
void resumeWorld();

} // namespace monocc::runtime
