#include "monocc/target/target.h"

#include "contract/processor.h"
#include "frontend/support/error.h"
#include "monocc/target/arch/host.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Host.h>

#include <mutex>

namespace monocc {
namespace {

const llvm::Target &backEndFor(const llvm::Triple &triple) {
  static std::once_flag hasHost;
  std::call_once(hasHost, registerHostBackEnd);
  std::string problem;
  const llvm::Target *backEnd = llvm::TargetRegistry::lookupTarget(triple, problem);
  return backEnd ? *backEnd : throw std::logic_error(problem);
}

} // namespace

Target::Target(std::string cpu)
    : tripleName(hostProcessor.triple), cpuName(cpu.empty() ? defaultCpu() : std::move(cpu)) {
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
  enabled = featuresOf(cpuName);
}

Target::Target(std::string cpu, std::string features)
    : tripleName(hostProcessor.triple), cpuName(std::move(cpu)), featureList(std::move(features)) {
  if (featureList.empty())
    enabled = featuresOf(cpuName);
  for (llvm::StringRef feature : llvm::split(featureList, ','))
    if (feature.consume_front("+"))
      enabled.push_back(feature.str());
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
  // A short loop that straddles two cache lines can take half as long again, so LLVM's 16 would leave speed to luck.
  if (tripleName.isX86() && level == OptLevel::Full)
    options.LoopAlignment = 32;
  llvm::CodeGenOptLevel effort = level == OptLevel::None   ? llvm::CodeGenOptLevel::None
                                 : level == OptLevel::Less ? llvm::CodeGenOptLevel::Less
                                 : level == OptLevel::Full ? llvm::CodeGenOptLevel::Aggressive
                                                           : llvm::CodeGenOptLevel::Default;
  return std::unique_ptr<llvm::TargetMachine>(backEndFor(tripleName)
                                                  .createTargetMachine(tripleName, cpuName, featureList, options,
                                                                       llvm::Reloc::PIC_, llvm::CodeModel::Small,
                                                                       effort));
}

std::vector<runtime::CpuFeature> Target::requiredFeatures() const {
  std::vector<runtime::CpuFeature> required;
  std::ranges::copy_if(checkedFeatures(), std::back_inserter(required),
                       [&](const runtime::CpuFeature &feature) { return has(feature.name); });
  return required;
}

} // namespace monocc
