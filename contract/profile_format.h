// What an instrumented executable counts, and the file that it writes. docs/performance.md describes the format.
#pragma once

#include <array>
#include <cstdint>

namespace monocc::runtime {

/// The commonest values that one call has seen: its receiver's record if it is a cast or is dispatched by key, and
/// otherwise its target.
struct CallSamples {
  struct Entry {
    const void *value;
    uint64_t count; ///< At least so many.
  };

  uint64_t total;
  std::array<Entry, 4> entries;
};

/// One copy of a method's code. The records lie end to end in `profileSection`, each followed by its counters and
/// then by the samples of its calls.
struct ProfileRecord {
  const char *name;
  uint64_t shape, counterCount, callCount;
};

/// The link name of something that a call may sample. The program has a list of these, which a null ends.
struct SampledName {
  const void *value;
  const char *name;
};

constexpr const char *profileSection = "monocc_profile", *sampledNamesSymbol = "monocc_sampled_names";
constexpr const char *profileFormat = "monocc-profile", *profileEnd = "end", *profileAllTargets = "*";
constexpr unsigned profileVersion = 1;

/// Instrumented code calls this before each indirect call.
extern "C" [[gnu::visibility("default")]] void
monocc_sample_call(CallSamples *samples, const void *value); // NOLINT(readability-identifier-naming)

} // namespace monocc::runtime
