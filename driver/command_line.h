#pragma once

#include "aot/build.h"

#include <span>

namespace monocc {

/// A mistake in the arguments themselves.
class UsageError : public Error {
public:
  using Error::Error;
};

struct BuildCommand {
  std::filesystem::path input;
  std::optional<std::filesystem::path> output;
  bool runs = false, usesCache = true, wantsHelp = false;
  std::vector<std::string> programArguments;
  BuildOptions options;
};

/// Parses what follows `monocc build`.
BuildCommand parseBuildCommand(std::span<const std::string> arguments);

/// Where the product goes when there is no -o.
std::filesystem::path defaultOutput(const BuildCommand &command);

std::string helpText();

} // namespace monocc
