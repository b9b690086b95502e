#pragma once

#include "runtime/process.h"

namespace monocc::runtime {

/// Starts the runtime for the program that was linked with it. If the processor cannot run that, it says so in the name
/// of `self`, and gives false.
bool startLinkedProgram(std::string_view self, StartOptions options);

} // namespace monocc::runtime
