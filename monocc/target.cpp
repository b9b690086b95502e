#include "monocc/target.h"

#include "monocc/intrinsics/intrinsics.h"

#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

#include <mutex>

namespace monocc {
namespace {

constexpr const char *hostTriple = "x86_64-unknown-linux-gnu";

constexpr uint16_t eax = 0, ebx = 1, ecx = 2, edx = 3;
constexpr uint32_t extended = 0x80000001, avxState = 0x6, avx512State = 0xE6;

/// The features beyond x86-64 that code may use, ordered by leaf.
constexpr runtime::CpuFeature checkedFeatures[] = {
    {"sse3", 1, 0, ecx, 0},
    {"pclmul", 1, 0, ecx, 1},
    {"ssse3", 1, 0, ecx, 9},
    {"fma", 1, 0, ecx, 12, avxState},
    {"cx16", 1, 0, ecx, 13},
    {"sse4.1", 1, 0, ecx, 19},
    {"sse4.2", 1, 0, ecx, 20},
    {"movbe", 1, 0, ecx, 22},
    {"popcnt", 1, 0, ecx, 23},
    {"aes", 1, 0, ecx, 25},
    {"avx", 1, 0, ecx, 28, avxState},
    {"f16c", 1, 0, ecx, 29, avxState},
    {"bmi", 7, 0, ebx, 3},
    {"avx2", 7, 0, ebx, 5, avxState},
    {"bmi2", 7, 0, ebx, 8},
    {"avx512f", 7, 0, ebx, 16, avx512State},
    {"avx512dq", 7, 0, ebx, 17, avx512State},
    {"adx", 7, 0, ebx, 19},
    {"avx512ifma", 7, 0, ebx, 21, avx512State},
    {"avx512cd", 7, 0, ebx, 28, avx512State},
    {"avx512bw", 7, 0, ebx, 30, avx512State},
    {"avx512vl", 7, 0, ebx, 31, avx512State},
    {"avx512vbmi", 7, 0, ecx, 1, avx512State},
    {"avx512vbmi2", 7, 0, ecx, 6, avx512State},
    {"gfni", 7, 0, ecx, 8},
    {"avx512vnni", 7, 0, ecx, 11, avx512State},
    {"avx512bitalg", 7, 0, ecx, 12, avx512State},
    {"avx512vpopcntdq", 7, 0, ecx, 14, avx512State},
    {"avx512fp16", 7, 0, edx, 23, avx512State},
    {"avxvnni", 7, 1, eax, 4, avxState},
    {"avxifma", 7, 1, eax, 23, avxState},
    {"avxvnniint8", 7, 1, edx, 4, avxState},
    {"avx10.1", 7, 1, edx, 19, avx512State},
    {"egpr", 7, 1, edx, 21},
    {"sahf", extended, 0, ecx, 0},
    {"lzcnt", extended, 0, ecx, 5},
    {"sse4a", extended, 0, ecx, 6},
    {"xop", extended, 0, ecx, 11, avxState},
    {"fma4", extended, 0, ecx, 16, avxState},
    {"tbm", extended, 0, ecx, 21},
};

std::vector<std::string> featuresOf(llvm::StringRef cpu) {
  llvm::SmallVector<llvm::StringRef> names;
  llvm::X86::getFeaturesForCPU(cpu, names);
  // The list leaves out what every 64-bit processor has, and what its other entries imply.
  names.push_back("sse2");
  llvm::StringMap<bool> implied;
  for (llvm::StringRef name : names) {
    implied[name] = true;
    llvm::X86::updateImpliedFeatures(name, true, implied);
  }
  return {implied.keys().begin(), implied.keys().end()};
}

std::string defaultCpu() {
  llvm::StringMap<bool> host = llvm::sys::getHostCPUFeatures();
  for (const char *level : {"x86-64-v3", "x86-64-v2"})
    if (std::ranges::all_of(featuresOf(level),
                            [&](const std::string &name) { return !host.contains(name) || host[name]; }))
      return level;
  return "x86-64";
}

const llvm::Target &backEndFor(const llvm::Triple &triple) {
  static std::once_flag hasX86;
  std::call_once(hasX86, [] {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
  });
  std::string problem;
  const llvm::Target *backEnd = llvm::TargetRegistry::lookupTarget(triple, problem);
  return backEnd ? *backEnd : throw std::logic_error(problem);
}

} // namespace

Target::Target(std::string cpu) : tripleName(hostTriple), cpuName(cpu.empty() ? defaultCpu() : std::move(cpu)) {
  if (cpuName == "native") {
    // A virtual machine can hide features that its processor's name implies, so each is listed.
    cpuName = llvm::sys::getHostCPUName();
    std::vector<std::string> settings;
    for (const auto &feature : llvm::sys::getHostCPUFeatures()) {
      settings.push_back((feature.getValue() ? "+" : "-") + feature.getKey().str());
      if (feature.getValue())
        enabled.push_back(feature.getKey().str());
    }
    std::ranges::sort(settings);
    featureList = fmt::to_string(fmt::join(settings, ","));
    return;
  }
  if (llvm::X86::parseArchX86(cpuName, /*Only64Bit=*/true) == llvm::X86::CK_None)
    throw Error("unknown CPU '{}'", cpuName)
        .note("try native, x86-64, x86-64-v2, x86-64-v3, x86-64-v4, or a name such as znver4");
  enabled = featuresOf(cpuName);
}

Target::Target(llvm::Triple triple, std::string cpu, std::string features, std::vector<std::string> abilities)
    : tripleName(std::move(triple)), cpuName(std::move(cpu)), featureList(std::move(features)),
      enabled(std::move(abilities)) {}

bool Target::has(std::string_view feature) const { return std::ranges::find(enabled, feature) != enabled.end(); }

std::unique_ptr<llvm::TargetMachine> Target::createMachine(OptLevel level) const {
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  // A call that never returns must still have its return address inside its own function.
  options.TrapUnreachable = tripleName.isX86();
  llvm::CodeGenOptLevel effort = level == OptLevel::None   ? llvm::CodeGenOptLevel::None
                                 : level == OptLevel::Less ? llvm::CodeGenOptLevel::Less
                                 : level == OptLevel::Full ? llvm::CodeGenOptLevel::Aggressive
                                                           : llvm::CodeGenOptLevel::Default;
  return std::unique_ptr<llvm::TargetMachine>(backEndFor(tripleName)
                                                  .createTargetMachine(tripleName, cpuName, featureList, options,
                                                                       llvm::Reloc::PIC_, llvm::CodeModel::Small,
                                                                       effort));
}

ImportOptions Target::importOptions() const {
  return {.isIntrinsic = [target = *this](Method *method) { return isIntrinsic(method, target); },
          .hasInstructionSet = [target = *this](const TypeDefinition &type) { return hasX86Class(type, target); },
          .acceleratedVectorSize = has("avx512bw") ? 64
                                   : has("sse2")   ? vectorSize()
                                                   : 0};
}

std::vector<runtime::CpuFeature> Target::requiredFeatures() const {
  std::vector<runtime::CpuFeature> required;
  std::ranges::copy_if(checkedFeatures, std::back_inserter(required),
                       [&](const runtime::CpuFeature &feature) { return has(feature.name); });
  return required;
}

} // namespace monocc
