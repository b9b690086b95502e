#pragma once

#include "contract/processor.h"

#include <filesystem>

namespace monocc {

/// Whether the input is C# source, a project or a project's folder, and not yet an assembly.
bool needsSdk(const std::filesystem::path &input);

/// Builds such an input with the .NET SDK, and gives the path of its assembly. Source is built in `scratch`.
/// It is optimised unless it is for debugging, since optimised C# has few locals left to print.
std::filesystem::path buildWithSdk(const std::filesystem::path &input, const std::filesystem::path &scratch,
                                   bool forDebugging = false);

/// Whether the assembly needs a framework of the processor's that is not on this machine yet.
bool lacksRuntimePack(const std::filesystem::path &assembly, const Processor &processor);
/// Has the SDK fetch that processor's frameworks from the user's package feeds.
void restoreRuntimePacks(const std::filesystem::path &input, const std::filesystem::path &scratch,
                         const Processor &processor);

} // namespace monocc
