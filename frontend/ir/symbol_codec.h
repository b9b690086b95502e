#pragma once

#include "frontend/ir/symbol.h"

namespace monocc {

/// Bytes that identify a symbol in any process that has loaded the same assemblies.
std::string encodeSymbol(const ir::Symbol &symbol);
/// For any symbol but a literal.
ir::Symbol decodeSymbol(std::string_view code, TypeSystem &types);

} // namespace monocc
