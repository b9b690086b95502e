#pragma once

#include "aot/analysis/reachability.h"

namespace monocc {

/// A warning for each feature of the class library that the user's reachable code calls, and that will or may throw in
/// an executable. `hasUses` says that what the program reaches by reflection has been recorded.
std::vector<Error> findUnsupportedCalls(BodyProvider &provider, const Reachability &reachable, bool hasUses);

} // namespace monocc
