#pragma once

#include "contract/helpers.h"
#include "runtime/gc/boehm.h"

namespace monocc::runtime {

struct Handle {
  /// Scanned by the collector, so a weak handle keeps its target in `hidden` instead.
  Object *strong;
  GC_hidden_pointer hidden;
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

} // namespace monocc::runtime
