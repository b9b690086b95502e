#include "runtime/threads/threads.h"

#include "runtime/arch/processor.h"
#include "runtime/host/process.h"
#include "runtime/host/settings.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

extern "C" void *__libc_stack_end; // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc::runtime {

namespace {

constexpr size_t signalStackSize = size_t{64} << 10, minimumStackSize = size_t{256} << 10;

void detachThread(void *state) {
  auto *thread = static_cast<ThreadState *>(state);
  stack_t none{.ss_flags = SS_DISABLE};
  sigaltstack(&none, nullptr);
  std::free(thread->signalStack);
  leaveHeap();
  std::free(static_cast<void *>(thread->statics));
  delete thread;
}

/// Small fields take the places that compiled code reaches in line, while those last.
void placeThreadStatic(ThreadStaticRecord &field) {
  constexpr uint32_t largestNearField = 64;
  static constinit std::mutex mutex;
  static uint32_t nearBytes, lastIndex;
  std::scoped_lock lock(mutex);
  if (field.offset || field.index)
    return;
  uint32_t size = (field.size + pointerSize - 1) / pointerSize * pointerSize;
  if (size <= largestNearField && nearBytes + size <= sizeof ThreadHeap::nearRoots)
    std::atomic_ref(field.offset) = offsetof(ThreadHeap, nearRoots) + std::exchange(nearBytes, nearBytes + size);
  else
    std::atomic_ref(field.index) = ++lastIndex;
}

[[gnu::noinline]] void *newThreadStatic(ThreadStaticRecord &field) {
  placeThreadStatic(field);
  ThreadState &thread = *currentThread();
  if (field.offset)
    return reinterpret_cast<char *>(threadHeap) + field.offset;
  uint32_t index = field.index;
  if (index >= thread.staticCapacity) {
    uint32_t capacity = 2 * index + 16;
    auto **larger = static_cast<void **>(std::realloc(static_cast<void *>(thread.statics), capacity * sizeof(void *)));
    if (!larger)
      fatal("Out of memory.");
    std::fill(larger + thread.staticCapacity, larger + capacity, nullptr);
    thread.statics = larger;
    thread.staticCapacity = capacity;
  }
  if (!thread.statics[index])
    thread.statics[index] = allocateThreadRoots(field.size);
  return thread.statics[index];
}

} // namespace

void ThreadState::findStack() {
  // For the first thread, pthread_getattr_np would read /proc, which is slow.
  if (rlimit limit{}; gettid() == getpid() && getrlimit(RLIMIT_STACK, &limit) == 0) {
    stackEnd = static_cast<char *>(__libc_stack_end);
    stackLimit = stackEnd - std::min<rlim_t>(limit.rlim_cur, rlim_t{1} << 40);
    return;
  }
  pthread_attr_t attributes;
  void *base = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &base, &size);
  pthread_attr_destroy(&attributes);
  stackLimit = static_cast<char *>(base);
  stackEnd = stackLimit + size;
}

bool ThreadState::isNearStackLimit(const void *address) const {
  constexpr ptrdiff_t margin = 1 << 20;
  return std::abs(static_cast<const char *>(address) - stackLimit) < margin;
}

void ThreadState::detachOnExit() {
  static pthread_key_t key = newThreadKey(detachThread);
  pthread_setspecific(key, this);
}

ThreadState &attachThread() {
  auto *thread = new (std::nothrow) ThreadState;
  if (!thread)
    fatal("Out of memory.");
  thread->findStack();
  joinHeap(*thread);
  // A stack overflow has to be reported from some other stack.
  stack_t signalStack{.ss_sp = thread->signalStack = std::malloc(signalStackSize), .ss_size = signalStackSize};
  sigaltstack(&signalStack, nullptr);
  return *thread;
}

bool startNativeThread(void (*run)(void *), void *argument, size_t stackSize) {
  struct Start {
    void (*run)(void *);
    void *argument;
  };
  auto enter = [](void *given) -> void * {
    Start start = *std::unique_ptr<Start>(static_cast<Start *>(given));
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
  auto *start = new (std::nothrow) Start{run, argument};
  pthread_t thread{};
  bool started = start && pthread_create(&thread, &attributes, enter, start) == 0;
  pthread_attr_destroy(&attributes);
  if (!started)
    delete start;
  return started;
}

extern "C" {

uintptr_t monocc_enter_from_native() {
  if (currentThread())
    return resumeManaged();
  attachThread().detachOnExit();
  return reinterpret_cast<uintptr_t>(currentThread()->stackEnd);
}

void monocc_return_to_native(uintptr_t state) { resumeNative(state); }

int32_t monocc_thread_start(Object *thread, int32_t stackSize) {
  auto run = [](void *handle) {
    Object *object = monocc_handle_get(static_cast<Handle *>(handle));
    monocc_handle_free(static_cast<Handle *>(handle));
    managed().runThread(object);
  };
  Handle *handle = monocc_handle_new(thread, HandleKind::Normal);
  bool started = startNativeThread(run, handle, stackSize);
  if (!started)
    monocc_handle_free(handle);
  return started;
}

void *monocc_thread_roots(int32_t size) { return allocateThreadRoots(size); }

int64_t monocc_thread_stack_left() { return currentThread()->stackLeft(); }

void monocc_thread_spin(int32_t iterations) {
  while (iterations-- > 0)
    pauseInSpinLoop();
}

void monocc_thread_fence_all() { fenceAllThreads(); }

char *monocc_thread_static(ThreadStaticRecord *field) {
  if (uint32_t offset = std::atomic_ref(field->offset).load(std::memory_order_relaxed))
    return reinterpret_cast<char *>(threadHeap) + offset;
  ThreadState &thread = *currentThread();
  uint32_t index = std::atomic_ref(field->index).load(std::memory_order_relaxed);
  void *storage = index < thread.staticCapacity ? thread.statics[index] : nullptr;
  return static_cast<char *>(storage ? storage : newThreadStatic(*field));
}
}

} // namespace monocc::runtime
