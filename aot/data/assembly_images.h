#pragma once

#include "frontend/metadata/metadata.h"

namespace monocc {

/// A PE image with only the assembly's metadata and resources.
std::string withoutCode(const Metadata &metadata);
/// One with its IL and its fields' data too, but none of the ReadyToRun code that is most of a framework assembly.
std::string withoutNativeCode(const Metadata &metadata);

} // namespace monocc
