// GC handles. CoreLib uses the low two bits of a handle's address as tags.
#include "runtime/gc/handles.h"

#include "runtime/gc/heap.h"
#include "runtime/host/process.h"

#include <mutex>

namespace monocc::runtime {
namespace {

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
}

} // namespace monocc::runtime
