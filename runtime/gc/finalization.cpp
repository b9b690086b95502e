#include "runtime/gc/boehm.h"
#include "runtime/gc/collection_control.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"

namespace monocc::runtime {

void setFinalizationNotifier(void (*notify)()) { GC_set_finalizer_notifier(notify); }

void registerFinalizer(Object *object) {
  auto finalize = [](void *dead, void *) { managed().runFinalizer(static_cast<Object *>(dead)); };
  GC_register_finalizer_no_order(object, finalize, nullptr, nullptr, nullptr);
}

void runFinalizersAfter(void (*wait)(void *), void *argument) {
  // The collector does not scan a blocked thread's registers, where what it last finalized would stay alive.
  auto waiter = [&] { wait(argument); };
  GC_do_blocking([](void *call) { return (*static_cast<decltype(waiter) *>(call))(), call; }, &waiter);
  GC_invoke_finalizers();
  clearDeadFrames();
}

extern "C" void monocc_finalizer_suppress(Object *object) {
  GC_register_finalizer_no_order(object, nullptr, nullptr, nullptr, nullptr);
}

} // namespace monocc::runtime
