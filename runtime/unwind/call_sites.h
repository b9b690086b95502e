#pragma once

#include <cstdint>

namespace monocc::runtime {

/// What LLVM's exception table says about the call at which a frame is suspended.
class CallSite {
public:
  CallSite() = default;
  /// `table` is the function's, and may be null.
  CallSite(const void *table, uintptr_t function, uintptr_t returnAddress);

  /// 0 if the call has none.
  uintptr_t landingPad() const { return pad; }

  struct Action {
    int64_t selector;   ///< Tells the landing pad which clause was chosen; 0 for a cleanup.
    const void *clause; ///< A TypeRecord or a FilterRecord; null for a cleanup.
  };
  /// Steps through the landing pad's clauses, innermost first.
  bool nextAction(Action &action);

private:
  uintptr_t pad = 0;
  const uint8_t *action = nullptr, *typeTable = nullptr;
  uint8_t typeEncoding = 0;
  bool isOnlyCleanup = false;
};

} // namespace monocc::runtime
