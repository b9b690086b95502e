// A thread is in managed code or in native code, and says which in its state word. A collection asks each to stop. A
// thread in native code has saved its registers, and runs on until it finds the request on its way back. One in managed
// code is sent a signal, whose handler goes into native code and straight back. So compiled code never polls, and no
// system call of the user's is interrupted.
//
// A thread writes its state and then reads its requests, and a collection does the opposite, so each needs a fence in
// between. One in `monocc_call_native` would be most of the cost of a call to C. So the collection has the kernel fence
// every thread, and only where the kernel cannot do that are the threads asked to fence themselves.
#include "runtime/gc/world.h"

#include "runtime/host/futex.h"
#include "runtime/host/process.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <linux/membarrier.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace monocc::runtime {

constinit thread_local ThreadHeap *threadHeap = nullptr;

namespace {

static_assert(offsetof(ThreadHeap, state) == 0 && offsetof(ThreadHeap, requests) == 104 &&
                  offsetof(ThreadHeap, small.cursor) == allocationCursorOffset &&
                  offsetof(ThreadHeap, small.limit) == allocationLimitOffset,
              "compiled code and monocc_call_native count on these");

constinit std::mutex heapMutex;
std::atomic<unsigned> lockWaiters;

ThreadHeap *threads;
int stopSignal;
bool hasQuickFence;

/// Futexes, which change when a thread stops and when the world resumes.
std::atomic<uint32_t> stops, resumptions;
/// The threads that wait for a collection to end, or have not yet noticed that it has.
std::atomic<unsigned> heldThreads;

bool isInManagedCode(const ThreadHeap &thread) { return thread.state == 0; }
bool mustStop(const ThreadHeap &thread) { return thread.requests & ThreadHeap::Stop; }
bool membarrier(int command) { return syscall(SYS_membarrier, command, 0, 0) == 0; }

void awaitResumption(const ThreadHeap &thread) {
  ++heldThreads;
  for (uint32_t seen = resumptions; mustStop(thread); seen = resumptions)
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
  if (ThreadHeap *thread = threadHeap;
      thread && isInManagedCode(*thread) && mustStop(*thread) && !thread->isUninterruptible)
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
  uintptr_t native = thread.state;
  // A collection that has seen the thread in native code may be running, so nothing is touched until it is known that
  // none is.
  while (native) {
    thread.state = 0;
    if (!mustStop(thread))
      break;
    resumeNative(native);
    awaitResumption(thread);
  }
  return native;
}

void resumeNative(uintptr_t state) {
  if (!state)
    return;
  threadHeap->state = state;
  if (mustStop(*threadHeap)) {
    ++stops;
    futexWake(&stops);
  }
}

void fenceAllThreads() {
  if (!membarrier(hasQuickFence ? MEMBARRIER_CMD_PRIVATE_EXPEDITED : MEMBARRIER_CMD_GLOBAL))
    fatal("this kernel has no membarrier system call");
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

void prepareToStopThreads(bool ownsProcess) {
  hasQuickFence = membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED);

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
  thread.requests = hasQuickFence ? 0 : ThreadHeap::Fence;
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
  for (ThreadHeap *thread = threads; thread; thread = thread->next)
    thread->requests |= ThreadHeap::Stop;
  if (hasQuickFence && threads && (threads != threadHeap || threads->next))
    fenceAllThreads();

  unsigned signalled = 0;
  for (ThreadHeap *thread = threads; thread; thread = thread->next) {
    thread->stoppedAt = thread->state;
    if (thread->stoppedAt != 0)
      continue;
    ++signalled;
    // The queue of real-time signals may be full for a moment.
    while (pthread_kill(thread->id, stopSignal) == EAGAIN)
      sched_yield();
  }
  for (ThreadHeap *thread = threads; signalled && thread; thread = thread->next)
    while (thread->stoppedAt == 0) {
      uint32_t seen = stops;
      thread->stoppedAt = thread->state;
      if (thread->stoppedAt == 0)
        futexWait(&stops, seen);
    }
  return signalled;
}

void resumeWorld() {
  for (ThreadHeap *thread = threads; thread; thread = thread->next)
    thread->requests &= ~ThreadHeap::Stop;
  ++resumptions;
  if (heldThreads != 0)
    futexWake(&resumptions);
}

extern "C" {

// `monocc_call_native` calls these if it finds a request, with the state set for native code, and with the arguments or
// the results of a C function in registers.
// On Arm64 `preserve_all` leaves those registers to the caller.
// NOLINTBEGIN(readability-identifier-naming)
[[gnu::visibility("hidden"), clang::preserve_all]] void monocc_before_native();
[[gnu::visibility("hidden"), clang::preserve_all]] void monocc_after_native();
// NOLINTEND(readability-identifier-naming)

/// A signal may be on its way, and must arrive before the C function starts.
[[clang::preserve_all]] void monocc_before_native() {
  resumeNative(threadHeap->state);
  if (mustStop(*threadHeap))
    awaitResumption(*threadHeap);
}

[[clang::preserve_all]] void monocc_after_native() { resumeManaged(); }
}

} // namespace monocc::runtime
