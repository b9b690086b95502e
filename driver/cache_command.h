#pragma once

#include "driver/console.h"

#include <span>

namespace monocc {

/// `monocc cache`. Gives what to print.
std::string runCacheCommand(std::span<const std::string> arguments, Console &console);

/// `monocc cache prepare`, for a process that has its own use for the JIT. If that fails, the cache stays as it was.
void prepareCacheInChild(Console &console);

} // namespace monocc
