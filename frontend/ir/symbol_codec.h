#pragma once

#include "frontend/ir/symbol.h"

#include <functional>

namespace monocc {

/// Bytes that identify a symbol in any process that has loaded the same assemblies.
std::string encodeSymbol(const ir::Symbol &symbol);

/// A code is its kind's byte and then these two. The first is the same for all of a type's symbols.
struct CodeParts {
  ir::Symbol::Kind kind;
  std::string_view owner, member;
};
CodeParts partsOf(std::string_view code);

/// The code with another name, which must not be empty, for each assembly but CoreLib.
std::string renameAssemblies(std::string_view code, const std::function<std::string_view(std::string_view)> &rename);
/// For any symbol but a literal.
ir::Symbol decodeSymbol(std::string_view code, TypeSystem &types);
/// Whether an encoded symbol names a type of an assembly whose name passes the test. CoreLib is not tested.
bool mentionsAssembly(std::string_view code, const std::function<bool(std::string_view name)> &test);

} // namespace monocc
