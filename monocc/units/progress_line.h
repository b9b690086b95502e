#pragma once

#include <string_view>

namespace monocc {

/// Where a build or the JIT says how far it is. It may be told after every method: it decides what is worth showing.
class ProgressLine {
public:
  /// `done` and `known` count methods, and are 0 where the stage has no such count. `known` grows as more are found.
  virtual void showProgress(std::string_view stage, size_t done, size_t known) = 0;
  virtual void clearProgress() = 0;

protected:
  ~ProgressLine() = default;
};

} // namespace monocc
