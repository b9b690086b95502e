#pragma once

#include "frontend/ir/function.h"

#include <span>

namespace monocc {

/// How the branches of one of the framework's methods went in profile/workloads, as CounterLayout arranges them. Empty
/// if it was not busy there, or has changed since. Every instantiation gets the same, so they are no fact of any one
/// program.
std::span<const uint64_t> usualCountsOf(const ir::Function &body);

} // namespace monocc
