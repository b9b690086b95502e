#pragma once

#include "aot/build.h"

namespace monocc {

/// The header, for C and C++, of the library that the options build. Empty for any other product.
std::string cHeaderFor(const BuildOptions &options);

} // namespace monocc
