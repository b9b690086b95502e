#pragma once

#include "frontend/types/type.h"

namespace monocc {

/// Fails if CoreCLR would refuse to load the type. A file's types have been through a compiler, and are read only as
/// far as they are used, but a program expects `TypeBuilder.CreateType` to tell it at once.
void validateType(Type *type);

} // namespace monocc
