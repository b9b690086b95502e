// The ways into an assembly from outside.
#pragma once

#include "frontend/types/assembly.h"

namespace monocc {

/// Main. Fails if the assembly has none, or it has the wrong signature.
Method *checkedEntryPoint(Assembly &assembly);

/// The methods that have IL and need no generic arguments.
std::vector<Method *> plainMethodsOf(Assembly &assembly);

} // namespace monocc
