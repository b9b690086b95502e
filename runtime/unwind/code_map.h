#pragma once

#include "contract/records.h"

#include <span>

namespace monocc::runtime {

/// The text of a TraceEntry for the frames at a return address. It is empty if stack traces leave them out.
const char *findFrames(std::span<const TraceEntry> methods, std::span<const TraceEntry> calls,
                       const char *returnAddress);

} // namespace monocc::runtime
