// A dependent handle keeps its dependent alive exactly as long as its target. Boehm has no such thing, so both are held
// weakly, and when the collector has finished marking, we mark on from each dependent whose target it reached. That
// runs with the world stopped, so it must not call malloc.
#include "runtime/gc/collection_control.h"
#include "runtime/gc/handles.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"

#include <algorithm>
#include <span>
#include <sys/mman.h>

namespace monocc::runtime {

struct DependentHandle {
  Handle target{.kind = HandleKind::WeakTrackResurrection}, dependent{.kind = HandleKind::WeakTrackResurrection};
  DependentHandle *previous = this, *next = this;
};

namespace {

/// The head of a ring, which the collector's lock guards.
constinit DependentHandle all;

template <class T> class MappedStack {
public:
  std::span<T> items() const { return {start, count}; }
  void clear() { count = 0; }
  T pop() { return start[--count]; }

  void push(T item) {
    if (count == capacity) {
      size_t larger = std::max<size_t>(2 * capacity, 4096);
      void *memory =
          start ? mremap(static_cast<void *>(start), capacity * sizeof(T), larger * sizeof(T), MREMAP_MAYMOVE)
                : mmap(nullptr, larger * sizeof(T), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (memory == MAP_FAILED)
        fatal("Out of memory.");
      start = static_cast<T *>(memory);
      capacity = larger;
    }
    start[count++] = item;
  }

private:
  T *start = nullptr;
  size_t count = 0, capacity = 0;
};

constinit MappedStack<void *> unscanned;
/// The handles whose targets are not marked, sorted by target once marking is over.
constinit MappedStack<DependentHandle *> waiting;

void *peek(const Handle &handle) { return handle.hidden ? GC_REVEAL_POINTER(handle.hidden) : nullptr; }
void *targetOf(const DependentHandle *handle) { return peek(handle->target); }

/// Whether anything was not marked already.
bool markFrom(void *root) {
  auto mark = [](void *pointer) {
    void *object = GC_base(pointer);
    if (object && !GC_is_marked(object)) {
      GC_set_mark_bit(object);
      unscanned.push(object);
    }
  };
  mark(root);
  bool isNew = !unscanned.items().empty();
  while (!unscanned.items().empty()) {
    void *object = unscanned.pop();
    if (size_t size = 0; GC_get_kind_and_size(object, &size) != GC_I_PTRFREE)
      std::ranges::for_each(std::span(static_cast<void **>(object), size / sizeof(void *)), mark);
  }
  return isNew;
}

void markDependentsOfMarkedTargets() {
  for (bool hasMarked = true; hasMarked;) {
    hasMarked = false;
    for (DependentHandle *handle : waiting.items())
      if (targetOf(handle) && GC_is_marked(targetOf(handle)))
        hasMarked |= markFrom(peek(handle->dependent));
  }
}

void markDependents() {
  waiting.clear();
  for (DependentHandle *handle = all.next; handle != &all; handle = handle->next) {
    if (handle->target.strong || (targetOf(handle) && GC_is_marked(targetOf(handle))))
      markFrom(peek(handle->dependent));
    else if (targetOf(handle))
      waiting.push(handle);
  }
  markDependentsOfMarkedTargets();
  std::ranges::sort(waiting.items(), {}, targetOf);
}

/// A finalizer may still look up what depends on its own object. A dependent that has a finalizer too is kept by that,
/// and marking it would put that finalizer off.
void onFinalizable(void *object) {
  bool hasMarked = false;
  for (DependentHandle *handle : std::ranges::equal_range(waiting.items(), object, {}, targetOf))
    if (auto *dependent = static_cast<Object *>(peek(handle->dependent));
        dependent && !(dependent->type->flags & TypeRecord::HasFinalizer))
      hasMarked |= markFrom(dependent);
  if (hasMarked)
    markDependentsOfMarkedTargets();
}

} // namespace

extern "C" {

/// It starts with the handle of its target, which the functions of handles.cpp take.
DependentHandle *monocc_dependent_new(Object *target, Object *dependent) {
  [[maybe_unused]] static bool isHooked = [] {
    extendMarking(markDependents);
    GC_set_await_finalize_proc(onFinalizable);
    return true;
  }();
  auto *handle = new (allocateRoot(sizeof(DependentHandle))) DependentHandle;
  auto link = [](void *added) -> void * {
    auto *node = static_cast<DependentHandle *>(added);
    node->previous = &all;
    node->next = all.next;
    return all.next = all.next->previous = node;
  };
  GC_call_with_alloc_lock(link, handle);
  handle->target.set(target);
  handle->dependent.set(dependent);
  GC_reachable_here(dependent);
  return handle;
}

void monocc_dependent_free(DependentHandle *handle) {
  auto unlink = [](void *removed) -> void * {
    auto *node = static_cast<DependentHandle *>(removed);
    node->previous->next = node->next;
    return node->next->previous = node->previous;
  };
  GC_call_with_alloc_lock(unlink, handle);
  handle->target.set(nullptr);
  handle->dependent.set(nullptr);
  freeRoot(handle);
}

Handle *monocc_dependent_handle(DependentHandle *handle) { return &handle->dependent; }
}

} // namespace monocc::runtime
