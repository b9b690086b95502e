// Decides which thread runs a static constructor (ECMA-335 II.10.5.3.3). A thread that would wait for itself, directly
// or through other waiting threads, goes on instead and may see the class half initialised.
#include "runtime/threads/threads.h"

namespace monocc::runtime {
namespace {

struct Coordinator {
  std::mutex mutex;
  std::condition_variable finished;
};

Coordinator &coordinator() {
  // Never destroyed: background threads may still wait on it while the process exits.
  static auto *instance = new Coordinator;
  return *instance;
}

bool wouldDeadlock(const ClassState *state) {
  while (state && state->runningThread && state->runningThread != currentThread())
    state = static_cast<ThreadState *>(state->runningThread)->awaitedClass;
  return state && state->runningThread == currentThread();
}

} // namespace

extern "C" {

/// Whether the caller is to run the constructor.
int32_t monocc_class_begin(ClassState *state) {
  std::unique_lock lock(coordinator().mutex);
  while (state->runningThread) {
    if (wouldDeadlock(state))
      return false;
    currentThread()->awaitedClass = state;
    coordinator().finished.wait(lock);
    currentThread()->awaitedClass = nullptr;
  }
  if (state->isInitialized || state->failure)
    return false;
  state->runningThread = currentThread();
  return true;
}

void monocc_class_end(ClassState *state, void *failure) {
  std::scoped_lock lock(coordinator().mutex);
  state->failure = failure;
  state->runningThread = nullptr;
  std::atomic_ref(state->isInitialized).store(!failure, std::memory_order_release);
  coordinator().finished.notify_all();
}
}

} // namespace monocc::runtime
