#include "jit/tiering/tier_targets.h"

namespace monocc {
namespace {

/// The two tiers call each other. They pass vectors alike from x86-64-v3 up, and on every Arm64.
bool passesVectorsAsHost(const Target &target) { return target.has("avx2") || target.has("neon"); }

/// Quick code is for the processor that executables are built for by default, so that the two share the cache.
Target quickTargetForHost() {
  Target usual;
  return passesVectorsAsHost(usual) ? usual : Target("native");
}

} // namespace

TierTargets::TierTargets() : quick(quickTargetForHost()), optimized("native") {}

TierTargets::TierTargets(Target built)
    : quick(std::move(built)), optimized(passesVectorsAsHost(quick) ? Target("native") : quick) {}

} // namespace monocc
