// The models and features of the processor that the runtime runs on. Each processor implements this header in one file.
#pragma once

#include "contract/records.h"

#include <span>
#include <string>
#include <vector>

namespace monocc {

void registerHostBackEnd();
/// The best of the common levels that this machine has.
std::string defaultCpu();
/// Fails if LLVM has no such model.
std::vector<std::string> featuresOf(const std::string &cpu);
/// Those that a program checks for when it starts, if it was compiled to use them.
std::span<const runtime::CpuFeature> checkedFeatures();

} // namespace monocc
