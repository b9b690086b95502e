#pragma once

#include "frontend/types/method.h"

namespace monocc {

/// `file:line` for the IL at the offset, or for the method's first line. Nothing without a portable PDB.
std::optional<std::string> sourcePositionOf(Method *method, uint32_t ilOffset = 0);

} // namespace monocc
