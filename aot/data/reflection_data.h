#pragma once

#include "frontend/types/type_system.h"
#include "image/data_image.h"

namespace monocc {

/// Adds what contract/reflection_records.h describes: the metadata of the program's assemblies, and a table of the
/// symbols. An open executable gets every assembly that the program could load, with its IL.
void addReflectionRecord(DataImage &image, TypeSystem &types, std::vector<ir::Symbol> symbols, bool isOpen);

} // namespace monocc
