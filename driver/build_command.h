#pragma once

#include "driver/command_line.h"
#include "driver/console.h"

namespace monocc {

/// Gives the exit status: 0, or that of the program if the command runs it.
int runBuildCommand(Command command, Console &console);

} // namespace monocc
