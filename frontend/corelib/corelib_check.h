#pragma once

#include "frontend/corelib/patches.h"

namespace monocc {

/// Throws, with each fault by name, if CoreLib breaks a row of contract/corelib.def or has nothing for a patch to
/// replace.
void checkCoreLib(TypeSystem &types, const Patches &patches);

} // namespace monocc
