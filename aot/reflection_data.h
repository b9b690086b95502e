#pragma once

#include "aot/linker.h"
#include "frontend/types/type_system.h"
#include "monocc/data/data_image.h"

namespace monocc {

/// Adds what reflection/program_record.h describes: the metadata of the program's assemblies, and a table of the
/// symbols.
void addReflectionRecord(DataImage &image, TypeSystem &types, std::span<const ir::Symbol> symbols);

/// Adds the code that reads that record.
void linkReflection(LinkInput &input, const std::filesystem::path &supportFolder);

} // namespace monocc
