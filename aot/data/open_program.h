#pragma once

#include "aot/data/program_data.h"

namespace monocc {

/// Adds the OpenProgramRecord, once the data has all its types. `compilerId` is for the keys of the JIT's cache.
void addOpenProgramRecord(ProgramData &data, const Target &target, const std::string &compilerId, bool fastMath,
                          bool hasEvents);

} // namespace monocc
