#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace monocc {

struct ToolResult {
  bool succeeded;
  std::string output; ///< Standard output and standard error together.
};

/// Runs a program, without a shell and with no input.
ToolResult runTool(const std::filesystem::path &program, const std::vector<std::string> &arguments);

} // namespace monocc
