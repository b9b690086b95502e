#include "jit/arch/entry_points.h"

#include <llvm/ExecutionEngine/JITLink/x86_64.h>
#include <llvm/Object/ELF.h>

#include <cassert>
#include <cerrno>
#include <cpuid.h>
#include <cstring>
#include <initializer_list>

namespace monocc {
namespace {

constexpr size_t jumpSize = 6;

EngineCallbacks engine;

/// Writes an instruction that ends with the distance to the target, and gives its end.
CodePlace writeRelative(CodePlace at, std::initializer_list<uint8_t> opcode, const void *target) {
  size_t size = opcode.size() + sizeof(int32_t);
  auto distance = static_cast<int32_t>(static_cast<const char *>(target) - (at.address + size));
  assert(at.address + size + distance == target && "the target is within 2 GB");
  std::memcpy(at.writable, opcode.begin(), opcode.size());
  std::memcpy(at.writable + opcode.size(), &distance, sizeof distance);
  return {at.address + size, at.writable + size};
}

} // namespace

static_assert(offsetof(MethodCell, body) == 8 && offsetof(MethodCell, callsLeft) == 16,
              "monocc_jit_count has these numbers in it");

extern "C" {

/// The bytes that `xsave` needs; 0 on a processor that has only `fxsave`.
[[gnu::used]] uint64_t monocc_jit_state_size; // NOLINT(readability-identifier-naming): the assembly names it.

/// Without a cell, it is a dispatch miss.
[[gnu::used]] void *monocc_jit_enter_engine(void *receiver, const void *key, MethodCell *cell) {
  // The call being compiled may be the one that reads the error of a P/Invoke.
  int savedError = errno;
  void *target = cell ? engine.onCounterExpired(cell) : engine.onDispatchMiss(receiver, key);
  errno = savedError;
  return target;
}

/// Calls the engine, then jumps to the address that it gives. Meanwhile every register that can hold an argument is on
/// the stack, where the collector sees it.
[[gnu::naked, gnu::used]] void monocc_jit_save_and_enter() {
  asm(R"(
    push %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov %rsp, %rbp
    .cfi_def_cfa_register %rbp
    .irp name, rdi, rsi, rdx, rcx, r8, r9, r10
    push %\name
    .endr
    sub monocc_jit_state_size(%rip), %rsp
    sub $576, %rsp
    and $-64, %rsp
    cmpq $0, monocc_jit_state_size(%rip)
    je 1f
    .irp offset, 512, 520, 528, 536, 544, 552, 560, 568
    movq $0, \offset(%rsp)
    .endr
    mov $0x46, %eax
    xor %edx, %edx
    xsave (%rsp)
    jmp 2f
1:  fxsave (%rsp)
2:  mov %r10, %rsi
    mov %r11, %rdx
    call monocc_jit_enter_engine
    mov %rax, %r11
    cmpq $0, monocc_jit_state_size(%rip)
    je 3f
    mov $0x46, %eax
    xor %edx, %edx
    xrstor (%rsp)
    jmp 4f
3:  fxrstor (%rsp)
4:  lea -56(%rbp), %rsp
    .irp name, r10, r9, r8, rcx, rdx, rsi, rdi, rbp
    pop %\name
    .endr
    .cfi_def_cfa %rsp, 8
    jmp *%r11
  )");
}

/// The cell is in r11. Threads may lose each other's counts, which only delays a recompilation.
[[gnu::naked, gnu::visibility("default")]] void monocc_jit_count() {
  asm(R"(
    subq $1, 16(%r11)
    js monocc_jit_save_and_enter
    jmp *8(%r11)
  )");
}

/// The receiver is in rdi and the key in r10.
[[gnu::naked]] void monocc_jit_dispatch_miss() {
  asm(R"(
    xor %r11d, %r11d
    jmp monocc_jit_save_and_enter
  )");
}
}

void writeImportStub(CodePlace stub, const void *slot) { writeRelative(stub, {0xFF, 0x25}, slot); } // jmp *slot

void writeMethodStub(CodePlace stub, const MethodCell *cell, const void *counter) {
  CodePlace next = writeRelative(stub, {0xFF, 0x25}, cell); // jmp *cell, whose first word is the target
  next = writeRelative(next, {0x4C, 0x8D, 0x1D}, cell);     // lea cell, %r11
  writeRelative(next, {0xE9}, counter);                     // jmp counter
}

void writeSharerThunk(CodePlace thunk, const void *code) {
  CodePlace next = writeRelative(thunk, {0x4C, 0x8D, 0x15}, thunk.address + sharerThunkSize); // lea table, %r10
  writeRelative(next, {0xE9}, code);                                                          // jmp code
}

void *countingPartOf(char *stub) { return stub + jumpSize; }

MethodCell *cellOf(const char *stub) {
  int32_t distance = 0;
  std::memcpy(&distance, stub + jumpSize - sizeof distance, sizeof distance);
  return reinterpret_cast<MethodCell *>(const_cast<char *>(stub) + jumpSize + distance);
}

// A store within a cache line is atomic, and instructions are fetched in aligned blocks of at least 16 bytes. So
// another processor sees a distance within one such block either as it was or as it is.
void redirectCall(CodePlace place, const char *target) {
  constexpr size_t fetchSize = 16;
  int64_t distance = target - (place.address + sizeof(int32_t));
  if (reinterpret_cast<uintptr_t>(place.address) % fetchSize + sizeof(int32_t) <= fetchSize &&
      llvm::isInt<32>(distance))
    asm volatile("movl %k1, (%0)" : : "r"(place.writable), "r"(distance) : "memory");
}

void setEngineCallbacks(EngineCallbacks callbacks) {
  constexpr unsigned osUsesXsave = 1U << 27, stateLeaf = 0xD;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & osUsesXsave) &&
      __get_cpuid_count(stateLeaf, 0, &eax, &ebx, &ecx, &edx))
    monocc_jit_state_size = ebx;
  engine = callbacks;
}

void *dispatchMissRoutine() { return reinterpret_cast<void *>(monocc_jit_dispatch_miss); }

bool readThreadOffsetFromSymbol(std::string &object) {
  using Relocation = llvm::object::ELF64LE::Rela;
  auto file = llvm::cantFail(llvm::object::ELF64LEFile::create(object));
  for (const auto &section : llvm::cantFail(file.sections()))
    if (section.sh_type == llvm::ELF::SHT_RELA)
      for (const Relocation &relocation : llvm::cantFail(file.relas(section)))
        if (relocation.getType(false) == llvm::ELF::R_X86_64_GOTTPOFF)
          const_cast<Relocation &>(relocation).setType(llvm::ELF::R_X86_64_PC32, false);
  return true;
}

bool isBranchEdge(uint8_t kind) { return kind == llvm::jitlink::x86_64::BranchPCRel32; }

} // namespace monocc
