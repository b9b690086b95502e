#pragma once

#include "frontend/ir/symbol.h"

namespace monocc {

/// The symbol's name in object files.
std::string linkName(const ir::Symbol &symbol);

} // namespace monocc
