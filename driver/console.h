#pragma once

#include "frontend/support/error.h"

#include <chrono>

namespace monocc {

/// Standard error: diagnostics, and a progress line if it is a terminal.
class Console {
public:
  Console();
  Console(const Console &) = delete;
  ~Console() { clearProgress(); }

  void error(const Error &problem) { diagnose("error", problem); }
  void warning(const Error &problem) { diagnose("warning", problem); }
  /// Prints a report that the user asked for: on standard output, unless the product goes there.
  void report(std::string_view text, bool outputIsTaken);

  /// Shows nothing until a build has taken long enough to wonder about.
  void progress(size_t compiled, size_t known);
  void status(std::string_view text);
  void clearProgress();

private:
  void diagnose(std::string_view severity, const Error &problem);

  bool isTerminal, isShowing = false, hasReported = false;
  std::chrono::steady_clock::time_point nextUpdate;
};

void writeStandardOutput(std::string_view contents);

} // namespace monocc
