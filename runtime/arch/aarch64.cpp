#include "runtime/arch/processor.h"

#include "runtime/host/process.h"

#include <cstring>
#include <sys/auxv.h>

namespace monocc::runtime {

bool processorHasAll(const CpuFeature *features, std::string_view self) {
  bool hasAll = true;
  for (const CpuFeature *feature = features; feature->name; ++feature) {
    if (getauxval(feature->leaf) >> feature->bit & 1)
      continue;
    if (hasAll)
      report({self, ": this processor lacks features that the program was compiled to use:"});
    report({" ", feature->name});
    hasAll = false;
  }
  if (!hasAll)
    report({"\nBuild it again with `monocc build --target aarch64-linux-gnu --cpu generic`.\n"});
  return hasAll;
}

// `yield` takes no time on a core with one thread, and callers count on a pause like x86's.
void pauseInSpinLoop() { asm volatile("isb"); }

static_assert(offsetof(TypeRecord, dispatch) == 40 && sizeof(DispatchTable) == 16 && sizeof(DispatchEntry) == 16,
              "monocc_dispatch has these numbers in it");

static_assert(offsetof(Trampoline, entry) == 8 && offsetof(Trampoline, enter) == 16,
              "trampolines have these numbers in them");

static_assert(offsetof(NativeCallRecord, stackBytes) == 8, "monocc_call_native has this number in it");

extern "C" {

void monocc_dispatch();
void monocc_call_native();

[[gnu::used, gnu::visibility("hidden")]] void *monocc_dispatch_miss; // NOLINT(readability-identifier-naming)

/// Stands in for the method: the receiver is in x0 and the key in x15. It may change only x9 to x11, x16 and x17.
/// A table never changes once a record points to it, and each read of it depends on that pointer, so none needs a
/// fence.
[[gnu::naked]] void monocc_dispatch() {
  asm(R"(
    ldr x9, [x0]
    ldr x9, [x9, #40]
    ldr w10, [x15]
    ldr x11, [x9], #16
1:  and x10, x10, x11
    add x17, x9, x10
    ldp x17, x16, [x17]
    cmp x17, x15
    b.ne 2f
    br x16
2:  add x10, x10, #16
    cbnz x17, 1b
    adrp x16, monocc_dispatch_miss
    ldr x16, [x16, :lo12:monocc_dispatch_miss]
    br x16
  )");
}

/// Stands in for a C function, with a NativeCallRecord in x15. It saves the registers that may hold references, copies
/// the arguments that are on the stack, and makes the call with the thread's state set as gc/world.cpp describes.
/// Setting the state releases the saved registers to a collector, and reading the requests acquires what a collection
/// wrote.
[[gnu::naked]] void monocc_call_native() {
  asm(R"(
    .macro keeping_arguments function
    sub sp, sp, #208
    st1 {v0.2d - v3.2d}, [sp]
    stp q4, q5, [sp, #64]
    stp q6, q7, [sp, #96]
    stp x0, x1, [sp, #128]
    stp x2, x3, [sp, #144]
    stp x4, x5, [sp, #160]
    stp x6, x7, [sp, #176]
    str x8, [sp, #192]
    bl \function
    ld1 {v0.2d - v3.2d}, [sp]
    ldp q4, q5, [sp, #64]
    ldp q6, q7, [sp, #96]
    ldp x0, x1, [sp, #128]
    ldp x2, x3, [sp, #144]
    ldp x4, x5, [sp, #160]
    ldp x6, x7, [sp, #176]
    ldr x8, [sp, #192]
    add sp, sp, #208
    .endm

    stp x29, x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov x29, sp
    .cfi_def_cfa_register x29
    stp x19, x20, [sp, #-16]!
    stp x21, x22, [sp, #-16]!
    .cfi_offset x19, -32
    .cfi_offset x20, -24
    .cfi_offset x21, -48
    stp x23, x24, [sp, #-16]!
    stp x25, x26, [sp, #-16]!
    stp x27, x28, [sp, #-16]!
    stp d8, d9, [sp, #-16]!
    stp d10, d11, [sp, #-16]!
    stp d12, d13, [sp, #-16]!
    stp d14, d15, [sp, #-16]!
    mov x21, sp
    ldp x20, x9, [x15]
    sub x10, x21, x9
    and sp, x10, #-16
    add x10, x29, #16
    b 2f
1:  ldr x11, [x10, x9]
    str x11, [sp, x9]
2:  subs x9, x9, #8
    b.pl 1b
    adrp x19, :gottprel:monocc_current_thread
    ldr x19, [x19, :gottprel_lo12:monocc_current_thread]
    mrs x9, tpidr_el0
    ldr x19, [x9, x19]
    add x9, x19, #104
    stlr x21, [x19]
    ldarb w9, [x9]
    cbnz w9, 5f
3:  blr x20
    add x9, x19, #104
    str xzr, [x19]
    ldarb w9, [x9]
    cbnz w9, 6f
4:  ldp x19, x20, [x29, #-16]
    ldr x21, [x29, #-32]
    mov sp, x29
    .cfi_remember_state
    ldp x29, x30, [sp], #16
    .cfi_def_cfa sp, 0
    .irp name, x19, x20, x21, x29, x30
    .cfi_restore \name
    .endr
    ret
    .cfi_restore_state
5:  keeping_arguments monocc_before_native
    b 3b
6:  stlr x21, [x19]
    keeping_arguments monocc_after_native
    b 4b
  )");
}

// NOLINTBEGIN(readability-identifier-naming): the assembly below names it.
[[gnu::used, gnu::visibility("hidden"),
  gnu::tls_model("initial-exec")]] thread_local Trampoline *monocc_entered_callback;
// NOLINTEND(readability-identifier-naming)

/// With the trampoline's data in x9. It leaves every argument as it is.
[[gnu::naked]] static void monocc_enter_callback() {
  asm(R"(
    adrp x10, :gottprel:monocc_entered_callback
    ldr x10, [x10, :gottprel_lo12:monocc_entered_callback]
    mrs x11, tpidr_el0
    str x9, [x11, x10]
    ldr x16, [x9, #8]
    br x16
  )");
}

/// Jumps to its first argument, with its own return address in place of the second.
[[gnu::naked]] void monocc_tail_jump() {
  asm(R"(
    mov x1, x30
    br x0
  )");
}
}

// sp, x30, x19 to x29, and d8 to d15.
constexpr uint8_t keptRegisters[] = {31, 30, 19, 20, 21, 22, 23, 24, 25, 26, 27,
                                     28, 29, 72, 73, 74, 75, 76, 77, 78, 79};
constexpr std::span<const uint8_t> registerNumbers = keptRegisters;

[[gnu::naked]] void saveRegisters(Registers *) {
  asm(R"(
    mov x9, sp
    .irp name, x9, x30, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, d8, d9, d10, d11, d12, d13, d14, d15
    str \name, [x0], #8
    .endr
    ret
  )");
}

/// The stack pointer changes last, since a signal may then overwrite the array.
[[gnu::naked]] void jumpWithRegisters(const Registers *, void *, int64_t) {
  asm(R"(
    .irp name, x9, x30, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, d8, d9, d10, d11, d12, d13, d14, d15
    ldr \name, [x0], #8
    .endr
    mov x0, x1
    mov x1, x2
    mov sp, x9
    ret
  )");
}

void setDispatchMiss(void *routine) { monocc_dispatch_miss = routine; }

void writeTrampoline(char *code) {
  constexpr uint32_t instructions[] = {0x10000009 | trampolinePageSize / 4 << 5, // adr x9, . + trampolinePageSize
                                       0xF9400930,                               // ldr x16, [x9, #16]
                                       0xD61F0200};                              // br x16
  std::memcpy(code, instructions, sizeof instructions);
}

auto trampolineRoutine() -> void (*)() { return monocc_enter_callback; }
const Trampoline &enteredTrampoline() { return *monocc_entered_callback; }

} // namespace monocc::runtime
