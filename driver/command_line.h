#pragma once

#include "aot/build.h"

#include <span>

namespace monocc {

/// A mistake in the arguments themselves.
class UsageError : public Error {
public:
  using Error::Error;
};

/// What a command was asked to do.
struct Command {
  std::filesystem::path input;
  std::optional<std::filesystem::path> output, recording, methodList;
  bool runs = false, usesCache = true, tracesJit = false, reportsTime = false, wantsHelp = false, hasLevel = false;
  bool namesProduct = false;
  std::vector<std::string> programArguments;
  BuildOptions options;

  std::vector<std::filesystem::path> benchmarks;
  std::optional<std::filesystem::path> jsonReport, chart;
  std::string loadCommand; ///< Empty unless the programs are services.
  unsigned rounds = 5, warmUpSeconds = 20;
  bool usesNativeAot = true;
};

/// Parses what follows `monocc build`.
Command parseBuildCommand(std::span<const std::string> arguments);

/// Parses what follows `monocc run`. Everything after the input is the program's.
Command parseRunCommand(std::span<const std::string> arguments);

Command parseExplainCommand(std::span<const std::string> arguments);
Command parseBenchCommand(std::span<const std::string> arguments);

/// Where the product goes when there is no -o.
std::filesystem::path defaultOutput(const Command &command);

std::string helpText();

} // namespace monocc
