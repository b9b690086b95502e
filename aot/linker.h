#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace monocc {

struct LinkInput {
  std::vector<std::string> objects;
  /// Symbols that an executable drops. Those of its methods stay, for debuggers and profilers.
  std::vector<std::string> dataNames;
  /// Archives that give what the objects and the runtime turn out to need.
  std::vector<std::filesystem::path> libraries;
};

/// Both fail, with the remedy, if it is not installed.
std::filesystem::path findLinker();
std::filesystem::path findCLibraryFolder();

/// Links the objects with the runtime, which is in the support folder, and gives the executable's bytes.
std::string linkExecutable(const LinkInput &input, const std::filesystem::path &supportFolder);

/// Merges the objects into one relocatable object.
std::string linkRelocatable(const LinkInput &input);

} // namespace monocc
