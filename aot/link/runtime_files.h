#pragma once

#include "contract/processor.h"

#include <filesystem>

namespace monocc {

/// What programs for one processor are linked with: the runtime, and stand-ins for the C library. So linking needs
/// nothing of the machine that it is done on, but lld.
class RuntimeFiles {
public:
  RuntimeFiles(const std::filesystem::path &supportFolder, const Processor &processor);

  /// One of the runtime's objects. It fails, with the remedy, if that was not built with this compiler.
  std::filesystem::path object(const char *name) const;

  const Processor &processor;
  const std::filesystem::path folder;
};

} // namespace monocc
