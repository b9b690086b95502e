#pragma once

#include "driver/command_line.h"
#include "driver/console.h"

namespace monocc {

/// `monocc bench`. Gives 1 if a program's outputs disagree or monocc could not run it, and otherwise 0.
int runBenchCommand(const Command &command, Console &console);

} // namespace monocc
