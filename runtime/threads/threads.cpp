#include "runtime/threads/threads.h"

#include "runtime/arch/processor.h"
#include "runtime/host/process.h"
#include "runtime/host/settings.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <linux/membarrier.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" void *__libc_stack_end; // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc::runtime {

namespace {

constexpr size_t signalStackSize = size_t{64} << 10, minimumStackSize = size_t{256} << 10;

void detachThread(void *state) {
  auto *thread = static_cast<ThreadState *>(state);
  stack_t none{.ss_flags = SS_DISABLE};
  sigaltstack(&none, nullptr);
  std::free(thread->signalStack);
  bool ownsRegistration = thread->ownsStackRegistration;
  threadHeap = nullptr;
  freeRoot(thread);
  if (ownsRegistration)
    unregisterStack();
}

[[gnu::noinline]] void *newThreadStatic(ThreadStaticRecord &field) {
  static std::atomic<uint32_t> nextIndex = 1;
  uint32_t index = 0, fresh = field.index ? 0 : nextIndex++;
  if (std::atomic_ref(field.index).compare_exchange_strong(index, fresh))
    index = fresh;
  ThreadState &thread = *currentThread();
  if (index >= thread.staticCapacity) {
    uint32_t capacity = 2 * index + 16;
    auto **larger = static_cast<void **>(allocateOrDie(capacity * sizeof(void *)));
    std::copy_n(thread.statics, thread.staticCapacity, larger);
    thread.statics = larger;
    thread.staticCapacity = capacity;
  }
  if (!thread.statics[index])
    thread.statics[index] = allocateOrDie(field.size);
  return thread.statics[index];
}

} // namespace

const char *ThreadState::findStackLimit() {
  if (stackLimit)
    return stackLimit;
  // For the first thread, pthread_getattr_np would read /proc, which is slow and not safe in a signal handler.
  if (rlimit limit{}; gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0)
    return stackLimit = static_cast<char *>(__libc_stack_end) - std::min<rlim_t>(limit.rlim_cur, rlim_t{1} << 40);
  pthread_attr_t attributes;
  void *base = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &base, &size);
  pthread_attr_destroy(&attributes);
  return stackLimit = static_cast<char *>(base);
}

bool ThreadState::isNearStackLimit(const void *address) {
  constexpr ptrdiff_t margin = 1 << 20;
  return std::abs(static_cast<const char *>(address) - findStackLimit()) < margin;
}

void ThreadState::detachOnExit() {
  ownsStackRegistration = true;
  static pthread_key_t key = newThreadKey(detachThread);
  pthread_setspecific(key, this);
}

ThreadState &attachThread() {
  if (currentThread())
    return *currentThread();
  bool isForeign = registerStack();
  auto *thread = new (allocateRoot(sizeof(ThreadState))) ThreadState;
  threadHeap = thread;
  thread->findStackLimit();
  // A stack overflow has to be reported from some other stack.
  stack_t signalStack{.ss_sp = thread->signalStack = std::malloc(signalStackSize), .ss_size = signalStackSize};
  sigaltstack(&signalStack, nullptr);
  if (isForeign)
    thread->detachOnExit();
  return *thread;
}

bool startNativeThread(void (*run)(void *), void *argument, size_t stackSize) {
  struct Start {
    void (*run)(void *);
    void *argument;
  };
  auto enter = [](void *root) -> void * {
    Start start = *static_cast<Start *>(root);
    freeRoot(root);
    ThreadState &thread = attachThread();
    start.run(start.argument);
    detachThread(&thread);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  if (!stackSize)
    stackSize = numericSetting(program().settings, "Thread_DefaultStackSize", "System.Threading.DefaultStackSize");
  if (stackSize)
    pthread_attr_setstacksize(&attributes, std::max(stackSize, minimumStackSize));
  auto *start = new (allocateRoot(sizeof(Start))) Start{run, argument};
  pthread_t thread{};
  bool started = createThread(&thread, &attributes, enter, start) == 0;
  pthread_attr_destroy(&attributes);
  if (!started)
    freeRoot(start);
  return started;
}

extern "C" {

void monocc_thread_attach() { attachThread(); }

int32_t monocc_thread_start(Object *thread, int32_t stackSize) {
  return startNativeThread([](void *object) { managed().runThread(static_cast<Object *>(object)); }, thread, stackSize);
}

int64_t monocc_thread_stack_left() { return currentThread()->stackLeft(); }

void monocc_thread_spin(int32_t iterations) {
  while (iterations-- > 0)
    pauseInSpinLoop();
}

void monocc_thread_fence_all() {
  static bool isExpedited = syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
  if (syscall(SYS_membarrier, isExpedited ? MEMBARRIER_CMD_PRIVATE_EXPEDITED : MEMBARRIER_CMD_GLOBAL, 0, 0) != 0)
    fatal("this kernel has no membarrier system call");
}

char *monocc_thread_static(ThreadStaticRecord *field) {
  ThreadState &thread = *currentThread();
  uint32_t index = field->index;
  void *storage = index < thread.staticCapacity ? thread.statics[index] : nullptr;
  return static_cast<char *>(storage ? storage : newThreadStatic(*field));
}
}

} // namespace monocc::runtime
