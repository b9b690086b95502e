// What an instrumented executable counts, and the file that it writes. docs/performance.md describes the format.
#pragma once

#include <cstdint>

namespace monocc::runtime {

/// One copy of a method's code. The records lie end to end in `profileSection`, each followed by its counters.
struct ProfileRecord {
  const char *name;
  uint64_t shape, counterCount;
};

constexpr const char *profileSection = "monocc_profile";
constexpr const char *profileFormat = "monocc-profile", *profileEnd = "end";
constexpr unsigned profileVersion = 1;

} // namespace monocc::runtime
