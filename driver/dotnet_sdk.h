#pragma once

#include <filesystem>

namespace monocc {

/// Whether the input is C# source, a project or a project's folder, and not yet an assembly.
bool needsSdk(const std::filesystem::path &input);

/// Builds such an input with the .NET SDK, and gives the path of its assembly. Source is built in `scratch`.
/// It is optimised unless it is for debugging, since optimised C# has few locals left to print.
std::filesystem::path buildWithSdk(const std::filesystem::path &input, const std::filesystem::path &scratch,
                                   bool forDebugging = false);

} // namespace monocc
