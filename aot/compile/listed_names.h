#pragma once

#include "monocc/units/inlining.h"

namespace monocc {

/// What a compact executable's symbol table calls a unit's code. A service has tens of thousands of units, so the
/// farther one is from what its users will debug or profile, the less its name says.
std::string listedNameOf(Method *method, OptLevel level, bool isShared);

} // namespace monocc
