#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// Bytes that identify a symbol by assemblies' names and metadata rows. Unlike its name, they can be read back.
std::string encodeSymbol(const ir::Symbol &symbol);

/// The assemblies must be the very ones that it was encoded with.
ir::Symbol decodeSymbol(std::string_view code, BodyProvider &provider);

} // namespace monocc
