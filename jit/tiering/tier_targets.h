#pragma once

#include "monocc/target/target.h"

namespace monocc {

/// The processors that the two tiers compile for, on this machine.
struct TierTargets {
  TierTargets();
  /// For code that joins what an executable has for the target.
  explicit TierTargets(Target built);

  Target quick, optimized;
};

} // namespace monocc
