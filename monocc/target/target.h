#pragma once

#include "contract/records.h"

#include <llvm/Target/TargetMachine.h>

namespace monocc {

/// How much effort a method gets.
enum class OptLevel : uint8_t {
  None,  ///< -O0, the JIT's first tier, and code that hardly runs.
  Less,  ///< -O1
  Size,  ///< -Os
  Speed, ///< -O2
  Full,  ///< -O3
};

/// The processor to compile for.
class Target {
public:
  /// `cpu` is an LLVM name or "native". Empty means x86-64-v3, or the highest level below it that this machine has.
  explicit Target(std::string cpu = "");
  /// The same as one whose `cpu` and `features` these are.
  Target(std::string cpu, std::string features);
  /// Any architecture, once its back end is registered. `abilities` are what `has` reports, by x86's names.
  Target(llvm::Triple triple, std::string cpu, std::string features, std::vector<std::string> abilities);

  const llvm::Triple &triple() const { return tripleName; }
  const std::string &cpu() const { return cpuName; }
  const std::string &features() const { return featureList; }
  bool has(std::string_view feature) const;

  std::unique_ptr<llvm::TargetMachine> createMachine(OptLevel level) const;
  /// In bytes: that of `Vector<T>`.
  uint32_t vectorSize() const { return has("avx2") ? 32 : 16; }
  /// What a program checks for when it starts.
  std::vector<runtime::CpuFeature> requiredFeatures() const;

private:
  llvm::Triple tripleName;
  std::string cpuName, featureList;
  std::vector<std::string> enabled;
};

} // namespace monocc
