// GC handles and dependent handles. CoreLib uses the low two bits of a handle's address as tags.
#include "runtime/boehm.h"
#include "runtime/heap.h"
#include "runtime/process.h"

#include <mutex>

namespace monocc::runtime {
namespace {

enum class HandleKind : int32_t { Weak, WeakTrackingResurrection, Normal, Pinned };

struct Handle {
  /// Scanned by the collector, so a weak handle keeps its target in `hidden` instead.
  Object *strong;
  GC_hidden_pointer hidden;
  Object *dependent;
  HandleKind kind;

  bool isWeak() const { return kind < HandleKind::Normal; }

  Object *get() {
    if (!isWeak() || strong)
      return strong;
    // The collector clears links after it restarts threads, so an unlocked read could revive a dead object.
    auto reveal = [](void *link) -> void * {
      GC_hidden_pointer value = *static_cast<GC_hidden_pointer *>(link);
      return value ? GC_REVEAL_POINTER(value) : nullptr;
    };
    return static_cast<Object *>(GC_call_with_alloc_lock(reveal, &hidden));
  }

  void set(Object *target) {
    auto **link = reinterpret_cast<void **>(&hidden);
    bool isShort = kind == HandleKind::Weak;
    if (isWeak())
      (isShort ? GC_unregister_disappearing_link : GC_unregister_long_link)(link);
    // Literals and types are not in the heap, and never die.
    bool needsLink = isWeak() && target && GC_base(target);
    hidden = needsLink ? GC_HIDE_POINTER(target) : 0;
    strong = needsLink ? nullptr : target;
    if (needsLink)
      (isShort ? GC_general_register_disappearing_link : GC_register_long_link)(link, target);
  }
};

std::mutex updateLock;

} // namespace

extern "C" {

Handle *monocc_handle_new(Object *target, HandleKind kind) {
  auto *handle = new (allocateRoot(sizeof(Handle))) Handle{.kind = kind};
  handle->set(target);
  return handle;
}

void monocc_handle_free(Handle *handle) {
  handle->set(nullptr);
  freeRoot(handle);
}

Object *monocc_handle_get(Handle *handle) { return handle->get(); }

void monocc_handle_set(Handle *handle, Object *target) {
  std::scoped_lock lock(updateLock);
  handle->set(target);
}

Object *monocc_handle_compare_exchange(Handle *handle, Object *target, Object *expected) {
  std::scoped_lock lock(updateLock);
  Object *old = handle->get();
  if (old == expected)
    handle->set(target);
  return old;
}

Object **monocc_handle_dependent(Handle *handle) { return &handle->dependent; }
}

} // namespace monocc::runtime
