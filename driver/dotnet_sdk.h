#pragma once

#include <filesystem>

namespace monocc {

/// Whether the input is C# source, a project or a project's folder, and not yet an assembly.
bool needsSdk(const std::filesystem::path &input);

/// Builds such an input with the .NET SDK, optimised, and gives the path of its assembly. Source is built in `scratch`.
std::filesystem::path buildWithSdk(const std::filesystem::path &input, const std::filesystem::path &scratch);

} // namespace monocc
