#pragma once

#include "monocc/units/method_compiler.h"

#include <set>

namespace monocc {

/// What became of an innermost loop of the source.
struct LoopReport {
  std::string file;
  unsigned line = 0;         ///< 0 without a PDB.
  std::string inlinedMethod; ///< Set if the loop belongs to a callee.
  std::string vectorWidth;   ///< Empty if it was not vectorised.
  std::string testWidth;     ///< Set if only the test at its top was.
  std::set<std::string> obstacles, remainingChecks;

  /// "file:line: vectorised, 8 at a time", or why not.
  std::string describe() const;
};

/// Optimises the unit as a build would, and listens to the optimiser. A loop that was removed, fully unrolled or
/// turned into a block copy is not listed.
std::vector<LoopReport> reportLoops(const Unit &unit, MethodCompiler &compiler, BodyProvider &provider);

} // namespace monocc
