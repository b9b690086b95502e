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

/// What jit/arch writes for a method's stub, as assembly that names the cell and leads to `monocc_jit_count`.
struct StubAssembly {
  std::string jump, counting;
};
StubAssembly methodStubAssembly(std::string_view cell);

} // namespace monocc
