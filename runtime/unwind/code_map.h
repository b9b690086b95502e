#pragma once

#include "runtime/host/process.h"

namespace monocc::runtime {

/// Those at a return address, innermost first. There are none if stack traces leave them out.
Frames findFrames(std::span<const TraceEntry> methods, std::span<const TraceEntry> calls, const char *returnAddress);

} // namespace monocc::runtime
