#pragma once

#include "frontend/support/error.h"
#include "monocc/units/progress_line.h"

#include <chrono>

namespace monocc {

/// Standard error: diagnostics, and a progress line if it is a terminal.
class Console final : public ProgressLine {
public:
  Console();
  Console(const Console &) = delete;
  ~Console() { clearProgress(); }

  void error(const Error &problem) { diagnose("error", problem); }
  void warning(const Error &problem) { diagnose("warning", problem); }
  void note(std::string_view text);
  /// Prints a report that the user asked for: on standard output, unless the product goes there.
  void report(std::string_view text, bool outputIsTaken);

  /// Shows nothing until the command has taken long enough to wonder about.
  void showProgress(std::string_view stage, size_t done, size_t known) override;
  /// Shown at once, for a step that is known to be slow.
  void status(std::string_view text);
  void clearProgress() override;

private:
  void diagnose(std::string_view severity, const Error &problem);

  bool isTerminal, isShowing = false, hasReported = false;
  std::chrono::steady_clock::time_point nextUpdate;
};

void writeStandardOutput(std::string_view contents);

} // namespace monocc
