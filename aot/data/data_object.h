#pragma once

#include "image/data_image.h"

#include <llvm/Target/TargetMachine.h>

namespace monocc {

/// The image as an ELF object, whose labels are hidden global symbols.
std::string emitDataObject(const DataImage &image, llvm::TargetMachine &machine);

} // namespace monocc
