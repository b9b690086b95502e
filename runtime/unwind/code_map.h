#pragma once

#include "contract/records.h"

#include <span>

namespace monocc::runtime {

/// The text of a MethodEntry for the frames at a return address. It is empty if stack traces leave them out.
const char *findFrames(std::span<const MethodEntry> methods, std::span<const CallEntry> calls,
                       const char *returnAddress);

} // namespace monocc::runtime
