#pragma once

#include "frontend/ir/symbol.h"

#include <functional>

namespace monocc {

/// Bytes that identify a symbol in any process that has loaded the same assemblies.
std::string encodeSymbol(const ir::Symbol &symbol);
/// How much of a code is the same for all of a type's symbols of one kind.
size_t headSizeOf(std::string_view code);
/// For any symbol but a literal.
ir::Symbol decodeSymbol(std::string_view code, TypeSystem &types);
/// Whether an encoded symbol names a type of an assembly whose name passes the test. CoreLib is not tested.
bool mentionsAssembly(std::string_view code, const std::function<bool(std::string_view name)> &test);

} // namespace monocc
