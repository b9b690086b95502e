#pragma once

#include "aot/data/thunks.h"

namespace monocc {

/// The data and the thunks as one ELF object. It has hidden global symbols for the image's labels, and for those of
/// `named` that it defines.
void writeDataObject(const std::filesystem::path &path, const ProgramData &data, const Thunks &thunks,
                     std::span<const ir::Symbol> named, const Architecture &architecture);

} // namespace monocc
