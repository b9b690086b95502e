#pragma once

#include "driver/command_line.h"

namespace monocc {

/// `monocc run`. Gives the program's exit status.
int runProgramCommand(const Command &command);

/// `monocc cache info` and `monocc cache clear`. Gives the text to print.
std::string runCacheCommand(std::span<const std::string> arguments);

} // namespace monocc
