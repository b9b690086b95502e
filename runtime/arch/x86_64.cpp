#include "runtime/arch/processor.h"

#include "runtime/host/process.h"

#include <cpuid.h>
#include <cstring>

namespace monocc::runtime {
namespace {

uint32_t enabledProcessorState() {
  constexpr unsigned osUsesXsave = 1U << 27;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & osUsesXsave))
    return 0;
  asm("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return eax;
}

} // namespace

bool processorHasAll(const CpuFeature *features, std::string_view self) {
  // `cpuid` traps under a hypervisor, so each leaf is read once.
  unsigned registers[4] = {};
  uint32_t state = features->name ? enabledProcessorState() : 0;
  bool hasAll = true;
  for (const CpuFeature *feature = features; feature->name; ++feature) {
    bool isNewLeaf =
        feature == features || feature->leaf != feature[-1].leaf || feature->subleaf != feature[-1].subleaf;
    if (isNewLeaf &&
        !__get_cpuid_count(feature->leaf, feature->subleaf, &registers[0], &registers[1], &registers[2], &registers[3]))
      registers[0] = registers[1] = registers[2] = registers[3] = 0;
    if ((registers[feature->registerIndex] >> feature->bit & 1) && (state & feature->savedState) == feature->savedState)
      continue;
    if (hasAll)
      report({self, ": this processor lacks features that the program was compiled to use:"});
    report({" ", feature->name});
    hasAll = false;
  }
  if (!hasAll)
    report({"\nBuild it again with `monocc build --cpu x86-64`.\n"});
  return hasAll;
}

void pauseInSpinLoop() { __builtin_ia32_pause(); }

static_assert(offsetof(TypeRecord, dispatch) == 40 && sizeof(DispatchTable) == 16 && sizeof(DispatchEntry) == 16,
              "monocc_dispatch has these numbers in it");

static_assert(offsetof(Trampoline, entry) == 8 && offsetof(Trampoline, enter) == 16 && trampolinePageSize == 4096,
              "trampolines have these numbers in them");

static_assert(offsetof(NativeCallRecord, stackBytes) == 8, "monocc_call_native has this number in it");

extern "C" {

void monocc_dispatch();
void monocc_call_native();

[[gnu::used, gnu::visibility("hidden")]] void *monocc_dispatch_miss; // NOLINT(readability-identifier-naming)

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

/// Stands in for a C function, with a NativeCallRecord in r10. It saves the registers that may hold references, copies
/// the arguments that are on the stack, and makes the call with the thread's state set as gc/world.cpp describes.
[[gnu::naked]] void monocc_call_native() {
  asm(R"(
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .irp name, rbx, r12, r13, r14, r15
    push %\name
    .endr
    .cfi_offset %rbx, -24
    .cfi_offset %r12, -32
    .cfi_offset %r13, -40
    mov %rsp, %r13
    mov (%r10), %r12
    mov 8(%r10), %rax
    sub %rax, %rsp
    and $-64, %rsp
    jmp 2f
1:  mov 16(%rbp,%rax), %r11
    mov %r11, (%rsp,%rax)
2:  sub $8, %rax
    jns 1b
    mov monocc_current_thread@gottpoff(%rip), %rbx
    mov %fs:(%rbx), %rbx
    mov %r13, (%rbx)
    cmpb $0, 104(%rbx)
    jne 5f
3:  mov $8, %eax # A variadic function saves so many vector registers.
    call *%r12
    mov %rax, %r12
    movq $0, (%rbx)
    cmpb $0, 104(%rbx)
    jne 6f
4:  mov %r12, %rax
    mov -8(%rbp), %rbx
    mov -16(%rbp), %r12
    mov -24(%rbp), %r13
    .cfi_remember_state
    leave
    .cfi_def_cfa %rsp, 8
    ret
    .cfi_restore_state
5:  call monocc_before_native
    jmp 3b
6:  mov %r13, (%rbx)
    call monocc_after_native
    jmp 4b
  )");
}

// NOLINTBEGIN(readability-identifier-naming): the assembly below names it.
[[gnu::used, gnu::visibility("hidden"),
  gnu::tls_model("initial-exec")]] thread_local Trampoline *monocc_entered_callback;
// NOLINTEND(readability-identifier-naming)

/// With the trampoline's data in r11. It leaves every argument as it is.
[[gnu::naked]] static void monocc_enter_callback() {
  asm(R"(
    mov monocc_entered_callback@gottpoff(%rip), %r10
    mov %r11, %fs:(%r10)
    jmp *8(%r11)
  )");
}

/// Jumps to its first argument, with its own return address in place of the second.
[[gnu::naked]] void monocc_tail_jump() {
  asm(R"(
    mov (%rsp), %rsi
    jmp *%rdi
  )");
}
}

constexpr uint8_t keptRegisters[] = {7, 16, 3, 6, 12, 13, 14, 15}; // rsp, rip, rbx, rbp, and r12 to r15
constexpr std::span<const uint8_t> registerNumbers = keptRegisters;

[[gnu::naked]] void saveRegisters(Registers *) {
  asm(R"(
    lea 8(%rsp), %rax
    mov (%rsp), %rcx
    .irp name, rax, rcx, rbx, rbp, r12, r13, r14, r15
    mov %\name, (%rdi)
    add $8, %rdi
    .endr
    ret
  )");
}

/// The stack pointer changes last, since a signal may then overwrite the array.
[[gnu::naked]] void jumpWithRegisters(const Registers *, void *, int64_t) {
  asm(R"(
    .irp name, r8, rcx, rbx, rbp, r12, r13, r14, r15
    mov (%rdi), %\name
    add $8, %rdi
    .endr
    mov %rsi, %rax
    mov %r8, %rsp
    jmp *%rcx
  )");
}

void setDispatchMiss(void *routine) { monocc_dispatch_miss = routine; }

void writeTrampoline(char *code) {
  constexpr uint8_t instructions[] = {0x4C, 0x8D, 0x1D, 0xF9, 0x0F, 0, 0, // lea 4096-7(%rip), %r11
                                      0x41, 0xFF, 0x63, 0x10};            // jmp *16(%r11)
  std::memcpy(code, instructions, sizeof instructions);
}

auto trampolineRoutine() -> void (*)() { return monocc_enter_callback; }
const Trampoline &enteredTrampoline() { return *monocc_entered_callback; }

} // namespace monocc::runtime
