#pragma once

#include "runtime/arch/processor.h"
#include "runtime/unwind/call_sites.h"

namespace monocc::runtime {

/// What the unwind tables say of a frame that is suspended at one call. Registers are indices in `Registers`.
struct FrameRule {
  /// The caller's stack pointer, which DWARF calls the CFA, is this register plus this offset.
  uint32_t cfaRegister = 0;
  int32_t cfaOffset = 0;
  /// Where each of the caller's registers is, from the CFA; 0 if the frame has left it alone.
  std::array<int32_t, maxRegisters> savedAt{};
  /// What was pushed for the call, which a landing pad expects to be gone.
  uint32_t argumentBytes = 0;
  CallSite site;
};

/// Null if the tables say more than a FrameRule can. The rule is in a cache, or in `spare` if that has no room.
const FrameRule *frameRuleAt(uintptr_t returnAddress, FrameRule &spare);
/// For code that is freed, and that no thread is in.
void forgetFrameRules(std::string_view code);

} // namespace monocc::runtime
