// Most of a library's busy method is for errors, logging and options that are off. Where its profile shows that, the
// optimised code calls a side entry instead, which is compiled only if that ever happens.
#pragma once

#include "frontend/ir/function.h"

#include <span>

namespace monocc {

class SideExits {
public:
  /// None at all.
  SideExits() = default;
  /// `counts` are as CounterLayout arranges them.
  SideExits(const ir::Function &body, std::span<const uint64_t> counts);

  /// The blocks that a call replaces.
  const std::vector<ir::BlockId> &blocks() const { return exits; }
  /// Whether the block's own instructions are in the code.
  bool keeps(ir::BlockId block) const { return isKept.empty() || isKept[block]; }

private:
  std::vector<ir::BlockId> exits;
  std::vector<bool> isKept;
};

} // namespace monocc
