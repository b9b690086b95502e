#pragma once

#include "aot/analysis/reachability.h"
#include "aot/reports/product_layout.h"

namespace monocc {

/// `--why`: for each reachable method that the pattern matches, the chain by which the search first came to it.
/// With the product's layout, also whether the method has code of its own there.
std::string whyReport(const std::string &pattern, const Reachability &reachable, BodyProvider &provider,
                      const std::optional<ProductLayout> &layout);

} // namespace monocc
