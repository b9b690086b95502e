#pragma once

#include "driver/command_line.h"
#include "driver/console.h"

namespace monocc {

/// `monocc run`. Gives the program's exit status.
int runProgramCommand(const Command &command, Console &console);

} // namespace monocc
