// A thread is in managed code or in native code, and says which in its state word. A collection sets a bit in each
// word. A thread in native code has saved its registers, and runs on until it finds the bit on its way back. One in
// managed code is sent a signal, whose handler goes into native code and straight back. So compiled code never polls,
// and no system call of the user's is interrupted.
#include "runtime/gc/world.h"

#include "runtime/host/futex.h"
#include "runtime/host/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <sched.h>
#include <utility>

namespace monocc::runtime {

constinit thread_local ThreadHeap *threadHeap = nullptr;

namespace {

static_assert(offsetof(ThreadHeap, state) == 0 && offsetof(ThreadHeap, small.cursor) == allocationCursorOffset &&
                  offsetof(ThreadHeap, small.limit) == allocationLimitOffset,
              "compiled code and monocc_call_native count on these");

constinit std::mutex heapMutex;
std::atomic<unsigned> lockWaiters;

ThreadHeap *threads;
int stopSignal;

/// Futexes, which change when a thread stops and when the world resumes.
std::atomic<uint32_t> stops, resumptions;
/// The threads that wait for a collection to end, or have not yet noticed that it has.
std::atomic<unsigned> heldThreads;

bool isInManagedCode(const ThreadHeap &thread) { return (thread.state & ~stopRequested) == 0; }

void awaitResumption(const ThreadHeap &thread) {
  ++heldThreads;
  for (uint32_t seen = resumptions; thread.state & stopRequested; seen = resumptions)
    futexWait(&resumptions, seen);
  --heldThreads;
}

/// Its frame lies below the registers that its caller saved.
[[gnu::noinline]] void runBelowSavedRegisters(void (*work)(void *), void *argument) {
  resumeNative(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  work(argument);
  resumeManaged();
  std::atomic_signal_fence(std::memory_order_seq_cst); // Not a tail call.
}

/// The kernel has put the thread's registers on its stack.
void onStopSignal(int /*number*/) {
  // The signal may come after the thread has stopped by itself.
  if (ThreadHeap *thread = threadHeap; thread && thread->state == stopRequested && !thread->isUninterruptible)
    park();
}

/// Gives false if something else handles the signal.
bool claimSignal(int number, const struct sigaction &action) {
  struct sigaction old{};
  if (sigaction(number, nullptr, &old) != 0 || old.sa_handler != SIG_DFL || sigaction(number, &action, &old) != 0)
    return false;
  // Another library, with a collector of its own, may be starting on another thread.
  if (old.sa_handler != SIG_DFL)
    sigaction(number, &old, nullptr);
  return old.sa_handler == SIG_DFL;
}

/// Gives the others a turn, but does not count on their taking it.
void yieldWhileAny(const std::atomic<unsigned> &count) {
  constexpr int mostTurns = 100;
  for (int turn = 0; turn < mostTurns && count != 0; ++turn)
    sched_yield();
}

} // namespace

HeapLock::HeapLock() {
  if (heapMutex.try_lock())
    return;
  ++lockWaiters;
  whileNative([] { heapMutex.lock(); });
  --lockWaiters;
}

HeapLock::~HeapLock() { heapMutex.unlock(); }

void HeapLock::yieldToWaiters() {
  yieldWhileAny(lockWaiters);
  yieldWhileAny(heldThreads);
}

int64_t threadHeapOffset() {
  return reinterpret_cast<char *>(&threadHeap) - static_cast<char *>(__builtin_thread_pointer());
}

uintptr_t resumeManaged() {
  ThreadHeap &thread = *threadHeap;
  uintptr_t native = thread.state & ~stopRequested;
  for (uintptr_t expected = native; native && !thread.state.compare_exchange_strong(expected, 0); expected = native)
    awaitResumption(thread);
  return native;
}

void resumeNative(uintptr_t state) {
  if (state && threadHeap->state.fetch_add(state) == stopRequested) {
    ++stops;
    futexWake(&stops);
  }
}

[[gnu::noinline]] void callWhileNative(void (*work)(void *), void *argument) {
  if (!threadHeap || !isInManagedCode(*threadHeap))
    return work(argument);
  __builtin_unwind_init();
  runBelowSavedRegisters(work, argument);
  std::atomic_signal_fence(std::memory_order_seq_cst); // Not a tail call.
}

void park() {
  whileNative([] {});
}

[[gnu::noinline, gnu::zero_call_used_regs("all-gpr")]] void clearDeadFrames() {
  std::array<char, 16384> frames;
  explicit_bzero(frames.data(), frames.size());
}

void installStopSignal(bool ownsProcess) {
  struct sigaction action{};
  action.sa_handler = onStopSignal;
  action.sa_flags = SA_RESTART;
  // Another handler could otherwise run managed code on a thread that counts as stopped.
  sigfillset(&action.sa_mask);
  if (ownsProcess) {
    sigaction(stopSignal = SIGPWR, &action, nullptr);
    return;
  }
  for (stopSignal = SIGRTMAX - 1; !claimSignal(stopSignal, action); --stopSignal)
    if (stopSignal == SIGRTMIN)
      fatal("no real-time signal is free for the collector");
}

void addThread(ThreadHeap &thread) {
  // Servers often block every signal in their workers, which could then never be stopped.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, stopSignal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);

  thread.id = pthread_self();
  thread.next = std::exchange(threads, &thread);
  if (thread.next)
    thread.next->previous = &thread;
}

void removeThread(ThreadHeap &thread) {
  (thread.previous ? thread.previous->next : threads) = thread.next;
  if (thread.next)
    thread.next->previous = thread.previous;
}

ThreadHeap *firstThread() { return threads; }

unsigned stopWorld() {
  unsigned signalled = 0;
  for (ThreadHeap *thread = threads; thread; thread = thread->next) {
    if (thread->state.fetch_or(stopRequested) != 0)
      continue;
    ++signalled;
    // The queue of real-time signals may be full for a moment.
    while (pthread_kill(thread->id, stopSignal) == EAGAIN)
      sched_yield();
  }
  for (ThreadHeap *thread = threads; signalled && thread; thread = thread->next)
    for (uint32_t seen = stops; isInManagedCode(*thread); seen = stops)
      futexWait(&stops, seen);
  return signalled;
}

void resumeWorld() {
  for (ThreadHeap *thread = threads; thread; thread = thread->next)
    thread->state &= ~stopRequested;
  ++resumptions;
  if (heldThreads != 0)
    futexWake(&resumptions);
}

extern "C" {

// `monocc_call_native` calls these, with the arguments or the results of a C function in registers.
// On Arm64 `preserve_all` leaves those registers to the caller.
// NOLINTBEGIN(readability-identifier-naming)
[[gnu::visibility("hidden"), clang::preserve_all]] void monocc_before_native();
[[gnu::visibility("hidden"), clang::preserve_all]] void monocc_after_native();
// NOLINTEND(readability-identifier-naming)

/// The signal is on its way, and must arrive before the C function starts.
[[clang::preserve_all]] void monocc_before_native() { park(); }
[[clang::preserve_all]] void monocc_after_native() { awaitResumption(*threadHeap); }
}

} // namespace monocc::runtime
