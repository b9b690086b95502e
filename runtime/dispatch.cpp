// Interface and generic virtual calls that the receiver's shortcut slots do not settle.
#include "runtime/process.h"

namespace monocc::runtime {

static_assert(offsetof(TypeRecord, dispatch) == 40 && sizeof(DispatchTable) == 16 && sizeof(DispatchEntry) == 16,
              "monocc_dispatch has these numbers in it");

extern "C" {

[[gnu::used, gnu::visibility("hidden")]] void *monocc_dispatch_miss; // NOLINT(readability-identifier-naming)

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

/// Stands in for the method: the receiver is in rdi and the key in r10. It may change only rax and r11.
[[gnu::naked]] void monocc_dispatch() {
  asm(R"(
    mov (%rdi), %rax
    mov 40(%rax), %rax
    mov (%r10), %r11d
1:  and (%rax), %r11
    cmp %r10, 16(%rax,%r11)
    jne 2f
    jmp *24(%rax,%r11)
2:  cmpq $0, 16(%rax,%r11)
    je 3f
    add $16, %r11
    jmp 1b
3:  jmp *monocc_dispatch_miss(%rip)
  )");
}
}

} // namespace monocc::runtime
