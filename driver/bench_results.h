#pragma once

#include <optional>
#include <string>
#include <vector>

namespace monocc {

/// One program under one compiler or runtime.
struct Measurement {
  std::string peer;
  /// Why there are no times, if there are none.
  std::string unavailable;
  bool outputDiffers = false;
  /// For each run. A service's are for one request: the inverse of its rate.
  std::vector<double> seconds;
  std::vector<double> p99Seconds; ///< A service's latency, if the load command gives it.
  uint64_t peakBytes = 0;
  std::optional<uint64_t> fileBytes;
  std::optional<double> buildSeconds;

  double median() const;
  /// From the fastest run to the slowest, as a share of the median.
  double spread() const;
};

struct ProgramResults {
  std::string group, name;
  /// The same peers for every program, in the same order. monocc's executable is first.
  std::vector<Measurement> measurements;
  bool isService = false;
};

std::string formatTable(const std::vector<ProgramResults> &programs);
/// docs/performance.md describes the format.
std::string formatJson(const std::vector<ProgramResults> &programs);
std::string formatChart(const std::vector<ProgramResults> &programs);

} // namespace monocc
