#pragma once

#include "aot/reports/ranking.h"

#include <chrono>
#include <vector>

namespace monocc {

class Method;

/// `--time-report`: a build's elapsed time by phase, and its threads' time by assembly and by method.
class TimeReport {
public:
  /// Ends the previous phase.
  void startPhase(std::string_view name);
  void addUnit(Method *method, double seconds, bool wasCached);

  /// The last phase ends now.
  std::string text() const;

private:
  using Clock = std::chrono::steady_clock;
  struct Phase {
    std::string name;
    Clock::time_point start;
  };

  std::vector<Phase> phases;
  Ranking assemblies, methods;
  size_t compiledCount = 0, cachedCount = 0;
  double unitSeconds = 0;
};

} // namespace monocc
