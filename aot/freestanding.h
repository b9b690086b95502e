#pragma once

#include "aot/build.h"

namespace monocc {

/// As `build`, for `--freestanding`. The object is PTX text for NVPTX, and a SPIR-V module for SPIR-V.
std::string buildFreestanding(const BuildOptions &options);

/// The extension of that object's file.
std::string_view objectExtensionFor(const std::string &triple);

} // namespace monocc
