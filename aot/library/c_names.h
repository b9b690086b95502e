#pragma once

#include <string>
#include <string_view>

namespace monocc {

/// The name, changed as little as will make it an identifier in both C and C++.
std::string asIdentifier(std::string_view name);

} // namespace monocc
