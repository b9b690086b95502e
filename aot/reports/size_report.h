#pragma once

#include "aot/reports/product_layout.h"

namespace monocc {

/// `--size-report`: the file's bytes by what they are for, and its managed code by assembly, type and method.
std::string sizeReport(const ProductLayout &layout);

} // namespace monocc
