#pragma once

#include "monocc/target/arch/architecture.h"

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
  /// `cpu` is an LLVM name or "native". Empty means the architecture's default.
  explicit Target(const std::string &cpu = "", const Architecture &architecture = hostArchitecture);
  /// The same as one whose `cpu` and `features` these are.
  explicit Target(CpuModel model, const Architecture &architecture = hostArchitecture);
  /// Any architecture, once its back end is registered. `abilities` are what `has` reports, by x86's names.
  Target(llvm::Triple triple, std::string cpu, std::string features, std::vector<std::string> abilities);

  const llvm::Triple &triple() const { return tripleName; }
  const std::string &cpu() const { return cpuName; }
  const std::string &features() const { return featureList; }
  bool has(std::string_view feature) const;
  bool hasFma() const { return has("fma") || has("neon"); }
  /// Whether an atomic update, which acquires and releases, still lets a later plain access pass an earlier one.
  bool hasWeakAtomics() const { return tripleName.isAArch64() && !has("lse"); }
  /// That of a target which the runtime runs on.
  const Architecture &architecture() const { return *described; }

  std::unique_ptr<llvm::TargetMachine> createMachine(OptLevel level) const;
  /// In bytes: that of `Vector<T>`.
  uint32_t vectorSize() const { return has("avx2") ? 32 : 16; }
  /// What a program checks for when it starts.
  std::vector<runtime::CpuFeature> requiredFeatures() const;

private:
  const Architecture *described = nullptr;
  llvm::Triple tripleName;
  std::string cpuName, featureList;
  std::vector<std::string> enabled;
};

} // namespace monocc
