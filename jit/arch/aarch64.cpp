#include "jit/arch/entry_points.h"

#include <llvm/ExecutionEngine/JITLink/aarch64.h>
#include <llvm/Support/MathExtras.h>

#include <atomic>
#include <cassert>
#include <cerrno>
#include <cstring>

namespace monocc {
namespace {

constexpr uint32_t x9 = 9, x15 = 15, x16 = 16, jumpToX16 = 0xD61F0200;
constexpr unsigned pageBits = 12;
constexpr size_t jumpSize = 3 * sizeof(uint32_t);

EngineCallbacks engine;

int64_t pageOf(const void *address) { return reinterpret_cast<intptr_t>(address) >> pageBits; }
uint32_t offsetInPage(const void *address) { return reinterpret_cast<uintptr_t>(address) % (1 << pageBits); }

// An address is made in two instructions: its page's, from the distance, and then the rest. A stub lies in one page.

uint32_t adrp(uint32_t result, const void *target, const char *stub) {
  int64_t pages = pageOf(target) - pageOf(stub);
  assert(llvm::isInt<21>(pages) && "the target is within 4 GB");
  return 0x90000000 | (pages & 3) << 29 | (pages >> 2 & 0x7FFFF) << 5 | result;
}

uint32_t add(uint32_t page, const void *target) { return 0x91000000 | offsetInPage(target) << 10 | page << 5 | page; }
uint32_t ldr(uint32_t page, const void *word) { return 0xF9400000 | offsetInPage(word) / 8 << 10 | page << 5 | page; }

} // namespace

static_assert(offsetof(MethodCell, body) == 8 && offsetof(MethodCell, callsLeft) == 16,
              "monocc_jit_count has these numbers in it");

extern "C" {

/// Without a cell, it is a dispatch miss.
[[gnu::used]] void *monocc_jit_enter_engine(void *receiver, const void *key, MethodCell *cell) {
  // The call being compiled may be the one that reads the error of a P/Invoke.
  int savedError = errno;
  void *target = cell ? engine.onCounterExpired(cell) : engine.onDispatchMiss(receiver, key);
  errno = savedError;
  return target;
}

/// Calls the engine, then jumps to the address that it gives. Meanwhile every register that can hold an argument is on
/// the stack, where the collector sees it. Another thread may have written the code, and `isb` drops what was fetched.
[[gnu::naked, gnu::used]] void monocc_jit_save_and_enter() {
  asm(R"(
    stp x29, x30, [sp, #-224]!
    .cfi_def_cfa_offset 224
    .cfi_offset x29, -224
    .cfi_offset x30, -216
    mov x29, sp
    stp x0, x1, [sp, #16]
    stp x2, x3, [sp, #32]
    stp x4, x5, [sp, #48]
    stp x6, x7, [sp, #64]
    stp x8, x15, [sp, #80]
    stp q0, q1, [sp, #96]
    stp q2, q3, [sp, #128]
    stp q4, q5, [sp, #160]
    stp q6, q7, [sp, #192]
    mov x1, x15
    mov x2, x9
    bl monocc_jit_enter_engine
    mov x16, x0
    ldp x0, x1, [sp, #16]
    ldp x2, x3, [sp, #32]
    ldp x4, x5, [sp, #48]
    ldp x6, x7, [sp, #64]
    ldp x8, x15, [sp, #80]
    ldp q0, q1, [sp, #96]
    ldp q2, q3, [sp, #128]
    ldp q4, q5, [sp, #160]
    ldp q6, q7, [sp, #192]
    ldp x29, x30, [sp], #224
    .cfi_def_cfa_offset 0
    .cfi_restore x29
    .cfi_restore x30
    isb
    br x16
  )");
}

/// The cell is in x9. Threads may lose each other's counts, which only delays a recompilation. The engine writes the
/// body before the count, but a processor may read them in the other order, and then finds no body.
[[gnu::naked, gnu::visibility("default")]] void monocc_jit_count() {
  asm(R"(
    ldp x16, x10, [x9, #8]
    subs x10, x10, #1
    str x10, [x9, #16]
    b.mi 1f
    cbz x16, 1f
    br x16
1:  b monocc_jit_save_and_enter
  )");
}

/// The receiver is in x0 and the key in x15.
[[gnu::naked]] void monocc_jit_dispatch_miss() {
  asm(R"(
    mov x9, xzr
    b monocc_jit_save_and_enter
  )");
}
}

void writeImportStub(CodePlace stub, const void *slot) {
  auto words = static_cast<uint32_t>((static_cast<const char *>(slot) - stub.address) / sizeof(uint32_t));
  const uint32_t code[] = {0x58000000 | words << 5 | x16, jumpToX16}; // ldr x16, slot
  std::memcpy(stub.writable, code, sizeof code);
}

void writeMethodStub(CodePlace stub, const MethodCell *cell, const void *counter) {
  const char *at = stub.address;
  const uint32_t jump[] = {adrp(x16, cell, at), ldr(x16, cell), jumpToX16}; // The cell's first word is the target.
  const uint32_t counting[] = {adrp(x9, cell, at), add(x9, cell), adrp(x16, counter, at), add(x16, counter), jumpToX16};
  static_assert(sizeof jump == jumpSize && sizeof jump + sizeof counting <= stubSize);
  std::memcpy(stub.writable, jump, sizeof jump);
  std::memcpy(stub.writable + jumpSize, counting, sizeof counting);
}

void writeSharerThunk(CodePlace thunk, const void *code) {
  constexpr uint32_t loadTable = 0x10000000 | sharerThunkSize / 4 << 5 | x15; // adr x15, table
  const uint32_t jump[] = {loadTable, adrp(x16, code, thunk.address), add(x16, code), jumpToX16};
  static_assert(sizeof jump == sharerThunkSize);
  std::memcpy(thunk.writable, jump, sizeof jump);
}

void *countingPartOf(char *stub) { return stub + jumpSize; }

MethodCell *cellOf(const char *stub) {
  uint32_t code[2];
  std::memcpy(code, stub, sizeof code);
  int64_t pages = llvm::SignExtend64<21>((code[0] >> 5 & 0x7FFFF) << 2 | (code[0] >> 29 & 3));
  int64_t offset = int64_t{code[1] >> 10 & 0xFFF} * 8;
  return reinterpret_cast<MethodCell *>(((pageOf(stub) + pages) << pageBits) + offset);
}

// `b` and `bl` are among the few instructions that the architecture lets one processor change while another runs them.
void redirectCall(CodePlace place, const char *target) {
  constexpr uint32_t distanceMask = (1U << 26) - 1;
  int64_t words = (target - place.address) / 4;
  if (!llvm::isInt<26>(words))
    return;
  std::atomic_ref instruction(*reinterpret_cast<uint32_t *>(place.writable));
  instruction.store((instruction.load() & ~distanceMask) | (static_cast<uint32_t>(words) & distanceMask));
  announceCode(place.address, sizeof(uint32_t));
}

void setEngineCallbacks(EngineCallbacks callbacks) { engine = callbacks; }

void *dispatchMissRoutine() { return reinterpret_cast<void *>(monocc_jit_dispatch_miss); }

bool readThreadOffsetFromSymbol(std::string &) { return false; }

bool isBranchEdge(uint8_t kind) { return kind == llvm::jitlink::aarch64::Branch26PCRel; }

} // namespace monocc
