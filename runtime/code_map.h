#pragma once

#include "runtime/records.h"

#include <atomic>

namespace monocc::runtime {

/// Memory that holds only managed code, with the entries that name its methods.
struct CodeRegion {
  const char *begin, *end;
  const MethodEntry *firstMethod;
  std::atomic<const MethodEntry *> methodLimit;
  const CallEntry *firstCall;
  std::atomic<const CallEntry *> callLimit;
};

/// The region must stay for the life of the process. Regions are added before other threads start.
void addCodeRegion(const CodeRegion &region);
bool isManagedCode(uintptr_t address);

} // namespace monocc::runtime
