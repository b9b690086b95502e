// What differs between processors. Each implements this header in one file, which has all of the runtime's assembly:
// `monocc_dispatch`, `monocc_call_native` and `monocc_tail_jump` too.
#pragma once

#include "contract/helpers.h"
#include "contract/processor.h"

#include <array>
#include <span>
#include <string_view>

namespace monocc::runtime {

/// If the processor lacks any of the features, it says so in the name of `self`.
bool processorHasAll(const CpuFeature *features, std::string_view self);
void pauseInSpinLoop();

/// Where `monocc_dispatch` jumps, with every argument intact, for a key that it lacks.
void setDispatchMiss(void *routine);

/// The registers that a call keeps. The first two are the stack pointer and the return address.
constexpr size_t maxRegisters = 21, stackPointerIndex = 0, returnAddressIndex = 1;
using Registers = std::array<uintptr_t, maxRegisters>;
/// Their numbers in DWARF.
extern const std::span<const uint8_t> registerNumbers;

/// Gives them as they are when it has returned.
void saveRegisters(Registers *registers);
/// Jumps to the return address, with the two values where a landing pad expects them.
[[noreturn]] void jumpWithRegisters(const Registers *registers, void *exception, int64_t selector);

/// A trampoline's data lies this far after its code, which is no larger.
constexpr size_t trampolinePageSize = hostProcessor.pageSize;

struct Trampoline {
  void *handle;
  void *entry;
  void (*enter)();
  Trampoline *next; ///< The next free one; in the first of a page, which is never used, the first of the next page.
};

/// Writes code that jumps to its Trampoline's `enter`.
void writeTrampoline(char *code);
/// For `enter`. It notes the trampoline, and jumps to its `entry` with every argument intact.
auto trampolineRoutine() -> void (*)();
/// The last that the calling thread went through.
const Trampoline &enteredTrampoline();

} // namespace monocc::runtime
