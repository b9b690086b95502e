#pragma once

#include "monocc/units/inlining.h"
#include "monocc/units/progress_line.h"

namespace monocc {

/// Whether the method's own code may write to the terminal, or hand it to another program.
bool mayUseTerminal(Method *method, BodyProvider &provider);

/// Counts compiled methods on the progress line. The program shares the terminal, so the line goes for good as soon as
/// code exists that could write there.
class StartUpProgress {
public:
  /// The line may be null.
  StartUpProgress(BodyProvider &provider, ProgressLine *line) : provider(provider), line(line) {}

  /// Before the unit's code can run.
  void add(const Unit &unit);
  void end();

private:
  BodyProvider &provider;
  ProgressLine *line;
  size_t compiled = 0;
};

} // namespace monocc
