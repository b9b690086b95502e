// A list of methods with all their generic arguments. A line has a type as spelling.h writes it, and then its methods,
// with tabs between. A thunk has the number of its role, and a space, before its name.
#pragma once

#include "frontend/types/type_system.h"

namespace monocc {

/// Sorted, and without the methods of arrays.
std::string writeMethodList(std::span<Method *const> methods);
/// Leaves out those that this version of their assembly lacks.
std::vector<Method *> readMethodList(std::string_view text, TypeSystem &types);

} // namespace monocc
