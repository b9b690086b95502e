#pragma once

#include "runtime/host/process.h"
#include "runtime/unwind/frame_rules.h"

#include <cassert>

namespace monocc::runtime {

/// A frame of managed code that is suspended at a call. Its locals lie above its stack pointer, and its callees' below.
struct Frame {
  uintptr_t returnAddress, stackPointer;
  const CallSite &site;
};

/// Walks up the calling thread's stack for as long as the frames are of managed code. C++ may have cleanups of its own,
/// and a library may be unloaded, so any other frame is left to libgcc.
class StackWalker {
public:
  /// Starts from what `saveRegisters` gave to a function that has not yet returned, and has no cleanups.
  explicit StackWalker(const Registers &start) : registers(start), rule(frameRuleAt(returnAddress(), spare)) {}
  StackWalker(const StackWalker &) = delete;

  /// Moves to the caller. Where that fails, `stackPointer` is that of the first frame not seen.
  bool next() {
    if (!rule)
      return false;
    uintptr_t cfa = registers[rule->cfaRegister] + rule->cfaOffset;
    for (size_t index = 0; index < registerNumbers.size(); ++index)
      if (rule->savedAt[index] != 0)
        registers[index] = *reinterpret_cast<const uintptr_t *>(cfa + rule->savedAt[index]);
    registers[stackPointerIndex] = cfa;

    rule = host().isManagedCode(returnAddress() - 1) ? frameRuleAt(returnAddress(), spare) : nullptr;
    return rule;
  }

  /// It holds until the next move.
  Frame frame() const { return {returnAddress(), stackPointer(), rule->site}; }
  uintptr_t stackPointer() const { return registers[stackPointerIndex]; }

  /// Of the frame that `next` came to.
  [[noreturn]] void enterLandingPad(void *exception, int64_t selector) {
    assert(rule && rule->site.landingPad() && "the frame has one");
    registers[stackPointerIndex] += rule->argumentBytes;
    registers[returnAddressIndex] = rule->site.landingPad();
    jumpWithRegisters(&registers, exception, selector);
  }

private:
  uintptr_t returnAddress() const { return registers[returnAddressIndex]; }

  Registers registers;
  FrameRule spare;
  const FrameRule *rule;
};

} // namespace monocc::runtime
