#include "monocc/target/target.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/TargetRegistry.h>

#include <mutex>

namespace monocc {
namespace {

/// Registering waits until now, because a program that runs from the JIT's snapshot may compile nothing.
const llvm::Target &backEndFor(const llvm::Triple &triple, const Architecture *architecture) {
  static std::mutex registry;
  std::scoped_lock lock(registry);
  if (architecture)
    architecture->registerBackEnd();

  std::string problem;
  const llvm::Target *backEnd = llvm::TargetRegistry::lookupTarget(triple, problem);
  return backEnd ? *backEnd : throw std::logic_error(problem);
}

} // namespace

Target::Target(const std::string &cpu, const Architecture &architecture)
    : Target(architecture.findModel(cpu), architecture) {}

Target::Target(CpuModel model, const Architecture &architecture)
    : described(&architecture), tripleName(architecture.processor.triple), cpuName(std::move(model.name)),
      featureList(std::move(model.features)) {
  if (featureList.empty())
    enabled = architecture.featuresOf(cpuName);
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
  options.TrapUnreachable = described != nullptr;
  // A short loop that straddles two cache lines can take half as long again, so LLVM's 16 would leave speed to luck.
  if (tripleName.isX86() && level == OptLevel::Full)
    options.LoopAlignment = 32;
  llvm::CodeGenOptLevel effort = level == OptLevel::None   ? llvm::CodeGenOptLevel::None
                                 : level == OptLevel::Less ? llvm::CodeGenOptLevel::Less
                                 : level == OptLevel::Full ? llvm::CodeGenOptLevel::Aggressive
                                                           : llvm::CodeGenOptLevel::Default;
  std::unique_ptr<llvm::TargetMachine> machine(backEndFor(tripleName, described)
                                                   .createTargetMachine(tripleName, cpuName, featureList, options,
                                                                        llvm::Reloc::PIC_, llvm::CodeModel::Small,
                                                                        effort));
  // AArch64 would choose it at -O0, where it is slower than FastISel.
  machine->setGlobalISel(machine->Options.EnableGlobalISel && !described);
  return machine;
}

std::vector<runtime::CpuFeature> Target::requiredFeatures() const {
  std::vector<runtime::CpuFeature> required;
  std::ranges::copy_if(described->checkedFeatures, std::back_inserter(required),
                       [&](const runtime::CpuFeature &feature) { return has(feature.name); });
  return required;
}

} // namespace monocc
