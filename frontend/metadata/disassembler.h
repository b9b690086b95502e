#pragma once

#include "frontend/metadata/metadata.h"

namespace monocc {

/// The module's types, fields and methods, with their CIL, in the manner of ILAsm. No other assembly is read.
std::string disassemble(const Metadata &metadata);

} // namespace monocc
