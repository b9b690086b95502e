// The models and features of the processors that the runtime runs on. Each is described in one file.
#pragma once

#include "contract/processor.h"
#include "contract/records.h"

#include <span>
#include <string>
#include <vector>

namespace monocc {

/// LLVM's name for a processor, and its list of features such as "+lse,-sve". An empty list means the model's own.
struct CpuModel {
  std::string name, features;
};

/// What jit/arch writes for a method's stub, as assembly that names the cell and leads to `monocc_jit_count`.
struct StubAssembly {
  std::string jump, counting;
};

struct Architecture {
  const Processor &processor;
  void (*registerBackEnd)();
  /// For a `--cpu`, which may be "native", or empty for the default. Fails if LLVM has no such model.
  CpuModel (*findModel)(const std::string &cpu);
  /// Of a model whose list is empty.
  std::vector<std::string> (*featuresOf)(const std::string &cpu);
  /// Those that a program checks for when it starts, if it was compiled to use them.
  std::span<const runtime::CpuFeature> checkedFeatures;
  StubAssembly (*methodStubAssembly)(std::string_view cell);
};

extern const Architecture amd64Architecture, arm64Architecture;

/// The JIT names only this one, so that it carries no other's back end.
#ifdef __x86_64__
inline constexpr const Architecture &hostArchitecture = amd64Architecture;
#else
inline constexpr const Architecture &hostArchitecture = arm64Architecture;
#endif

} // namespace monocc
