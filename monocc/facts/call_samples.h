// What the JIT's instrumented code records of a method: its counters, and then the samples of each indirect call.
#pragma once

#include "frontend/ir/function.h"

#include <array>

namespace monocc {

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

/// The JIT gives each instrumented method memory of its own under this name.
constexpr const char *recordingSymbol = "monocc_recording";
/// Takes a call's CallSamples and a value.
constexpr const char *sampleCallSymbol = "monocc_sample_call";

/// The virtual, interface and delegate calls and the casts, in the order of their samples.
std::vector<const ir::Instruction *> sampledCallsOf(const ir::Function &body);
/// Whether a profile would tell the optimiser enough.
bool isWorthInstrumenting(const ir::Function &body);

} // namespace monocc
