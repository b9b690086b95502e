#pragma once

#include <filesystem>
#include <vector>

namespace monocc {

/// What the user asks of the generated code, besides a level of optimisation.
struct CodeOptions {
  bool emitsDwarf = false;
  bool generatesProfile = false;
  std::vector<std::filesystem::path> profiles;
};

} // namespace monocc
