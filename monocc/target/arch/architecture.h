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

/// Machine code that names one address.
struct CodeTemplate {
  struct Fixup {
    uint32_t offset, elfType;
    int32_t addend;
  };

  std::string_view bytes;
  std::span<const Fixup> fixups;
};

struct ThunkTemplates {
  CodeTemplate jump, loadHiddenArgument;
  /// A method's stub, as jit/arch writes it, is these two and a jump to `monocc_jit_count`.
  CodeTemplate jumpThroughCell, loadCell;
};

/// ELF's numbers for the processor, and for two kinds of relocation in data.
struct ElfNumbers {
  uint16_t machine;
  uint32_t absolute64, relative32;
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
  ThunkTemplates thunks;
  ElfNumbers elf;
};

extern const Architecture amd64Architecture, arm64Architecture;

/// The JIT names only this one, so that it carries no other's back end.
#ifdef __x86_64__
inline constexpr const Architecture &hostArchitecture = amd64Architecture;
#else
inline constexpr const Architecture &hostArchitecture = arm64Architecture;
#endif

} // namespace monocc
