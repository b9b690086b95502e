#include "monocc/freestanding/platforms.h"

#include "frontend/support/error.h"

#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/PPCTargetParser.h>
#include <llvm/TargetParser/RISCVTargetParser.h>
#include <llvm/TargetParser/TargetParser.h>

namespace monocc {
namespace {

using llvm::Triple;

struct Platform {
  const char *triple, *defaultCpu, *otherCpus, *features;
  bool hasVectors;
  void (*registerBackEnd)();
};

#define MONOCC_BACK_END(name)                                                                                          \
  [] {                                                                                                                 \
    LLVMInitialize##name##TargetInfo();                                                                                \
    LLVMInitialize##name##Target();                                                                                    \
    LLVMInitialize##name##TargetMC();                                                                                  \
    LLVMInitialize##name##AsmPrinter();                                                                                \
  }

constexpr Platform platforms[] = {
    {"aarch64-linux-gnu", "generic", "cortex-a72 or neoverse-n1", "", true, MONOCC_BACK_END(AArch64)},
    {"powerpc64le-linux-gnu", "pwr8", "pwr7 or pwr9", "", true, MONOCC_BACK_END(PowerPC)},
    {"riscv64-linux-gnu", "generic-rv64", "sifive-u74", "+m,+a,+f,+d,+c", false, MONOCC_BACK_END(RISCV)},
    {"amdgcn-amd-amdhsa", "gfx900", "gfx600, gfx803 or gfx1100", "", false, MONOCC_BACK_END(AMDGPU)},
    {"nvptx64-nvidia-cuda", "sm_75", "sm_70 or sm_90", "", false, MONOCC_BACK_END(NVPTX)},
    {"spirv64", "", "", "", false, MONOCC_BACK_END(SPIRV)},
};

#undef MONOCC_BACK_END

/// The vendor is of no account, and what is left out is implied.
bool names(const Triple &given, const char *platform) {
  Triple known(Triple::normalize(platform));
  return given.getArch() == known.getArch() &&
         (given.getOSName().empty() || given.getOSName() == "unknown" || given.getOS() == known.getOS()) &&
         (given.getEnvironmentName().empty() || given.getEnvironmentName() == known.getEnvironmentName());
}

bool isKnownCpu(const Triple &triple, const std::string &cpu) {
  if (triple.isSPIRV())
    return cpu.empty();
  if (triple.isRISCV())
    return llvm::RISCV::parseCPU(cpu, /*IsRV64=*/true);
  if (triple.isAMDGPU())
    return llvm::AMDGPU::parseArchAMDGCN(cpu) != llvm::AMDGPU::GK_NONE;
  std::string problem;
  std::unique_ptr<llvm::MCSubtargetInfo> info(
      llvm::TargetRegistry::lookupTarget(triple, problem)->createMCSubtargetInfo(triple, "", ""));
  return info->isCPUStringValid(cpu);
}

} // namespace

const Architecture &runtimeArchitecture(const std::string &name) {
  Triple given(Triple::normalize(name));
  if (name.empty())
    return hostArchitecture;
  for (const Architecture *known : {&amd64Architecture, &arm64Architecture})
    if (names(given, known->processor.triple))
      return *known;
  throw Error("there is no runtime for the target '{}'", name)
      .note("whole programs are for x86_64-linux-gnu and aarch64-linux-gnu; other targets need --freestanding");
}

Target freestandingTarget(const std::string &name, const std::string &cpu) {
  Triple given(Triple::normalize(name));
  if (name.empty())
    return Target(cpu);
  if (names(given, amd64.triple))
    return Target(cpu, amd64Architecture);
  const auto *platform =
      std::ranges::find_if(platforms, [&](const Platform &known) { return names(given, known.triple); });
  if (platform == std::end(platforms)) {
    std::string list = "x86_64-linux-gnu";
    for (const Platform &known : platforms)
      list += fmt::format(", {}", known.triple);
    throw Error("unknown target '{}'", name).note("the targets are " + list);
  }
  platform->registerBackEnd();

  Triple triple(Triple::normalize(platform->triple));
  if (triple.isSPIRV())
    triple.setArchName(given.getArchName()); // It ends in the version.
  std::string chosen = cpu.empty()      ? platform->defaultCpu
                       : triple.isPPC() ? llvm::PPC::normalizeCPUName(cpu).str()
                                        : cpu;
  if (!isKnownCpu(triple, chosen))
    throw Error("unknown CPU '{}' for {}", cpu, platform->triple)
        .note(triple.isSPIRV() ? "it takes no --cpu"
                               : fmt::format("the default is {}; try {}", platform->defaultCpu, platform->otherCpus));
  // Each has a fused multiply-add, and some have 16-byte vectors.
  std::vector<std::string> abilities{"fma"};
  if (platform->hasVectors)
    abilities.emplace_back("sse2");
  return {triple, chosen, platform->features, abilities};
}

} // namespace monocc
