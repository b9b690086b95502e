#pragma once

#include "jit/tiering/profiler.h"

#include <chrono>

namespace monocc {

/// The methods that wait to be optimised. LLVM may need many seconds for them all, so they go on counting their calls,
/// and those that are busiest now go first.
class HotMethods {
public:
  HotMethods(BodyProvider &provider, Profiler &profiler) : provider(provider), profiler(profiler) {}

  /// For a method whose counter has run out, also if it is waiting already.
  void add(Method *method, MethodCell *cell, bool isOptimized);
  void remove(Method *method);
  /// After new profiles have been made.
  void reweigh();

  bool empty() const { return entries.empty(); }
  Method *busiest();
  /// Those that are not far behind it.
  std::vector<Method *> busy();

private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    Method *method;
    MethodCell *cell;
    bool isOptimized;
    double gainPerCall;
    double recentCalls;
    int64_t callsLeft; ///< When it was last ranked.

    double gain() const { return recentCalls * gainPerCall; }
  };

  double gainPerCallOf(Method *method, bool isOptimized);
  void rank();

  BodyProvider &provider;
  Profiler &profiler;
  std::vector<Entry> entries; ///< The busiest is last.
  Clock::time_point lastRanked;
};

} // namespace monocc
