// Interface and generic virtual calls that the receiver's shortcut slots do not settle.
#include "runtime/host/process.h"

namespace monocc::runtime {

extern "C" {

/// Null if the type has no single implementation.
void *monocc_dispatch_find(TypeRecord *type, const MethodKey *key) {
  if (const DispatchTable *table = type->dispatch) {
    const auto *entries = reinterpret_cast<const DispatchEntry *>(table + 1);
    for (uint64_t offset = key->tableOffset;; offset += sizeof(DispatchEntry)) {
      const DispatchEntry &entry = entries[(offset & table->offsetMask) / sizeof(DispatchEntry)];
      if (entry.key == key)
        return entry.code;
      if (!entry.key)
        break;
    }
  }
  Object standIn{type};
  return host().findKeyedTarget(&standIn, key);
}

/// What `monocc_dispatch` would jump to.
void *monocc_dispatch_lookup(Object *receiver, const MethodKey *key) {
  void *target = monocc_dispatch_find(receiver->type, key);
  if (!target)
    managed().missingDispatch(receiver);
  return target;
}
}

} // namespace monocc::runtime
