#pragma once

#include "frontend/types/type_system.h"
#include "image/data_image.h"

namespace monocc {

/// Adds what contract/reflection_records.h describes: the metadata of the program's assemblies, and a table of the
/// symbols.
void addReflectionRecord(DataImage &image, TypeSystem &types, std::span<const ir::Symbol> symbols);

} // namespace monocc
