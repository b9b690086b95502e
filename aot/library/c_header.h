#pragma once

#include <string>

namespace monocc {

class Assembly;

/// A header, for C and C++, that declares the assembly's exports and the structs that they use.
std::string cHeaderOf(Assembly &assembly, bool isFreestanding);

} // namespace monocc
