#pragma once

#include "driver/command_line.h"
#include "driver/console.h"

namespace monocc {

/// `monocc run`. Gives the program's exit status.
int runProgramCommand(const Command &command, Console &console);

/// `monocc cache info` and `monocc cache clear`. Gives the text to print.
std::string runCacheCommand(std::span<const std::string> arguments);

} // namespace monocc
