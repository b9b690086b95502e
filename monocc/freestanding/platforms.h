#pragma once

#include "monocc/target/target.h"

namespace monocc {

/// The target of a freestanding build. Either name may be empty, for its default. Whatever calls this links in the
/// back ends of all the platforms.
Target freestandingTarget(const std::string &triple, const std::string &cpu);

/// That of a build with the runtime. An empty triple means this machine's.
const Architecture &runtimeArchitecture(const std::string &triple);

} // namespace monocc
