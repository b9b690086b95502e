#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace monocc {

struct ToolResult {
  bool succeeded;
  std::string output; ///< Standard output, and standard error with it if that is kept.
  double seconds;
};

/// Runs a program, without a shell and with no input.
ToolResult runTool(const std::filesystem::path &program, const std::vector<std::string> &arguments,
                   bool keepsErrors = true);

/// Runs a command only to learn the most memory, in bytes, that it has resident.
uint64_t peakMemoryOf(const std::vector<std::string> &command);

} // namespace monocc
