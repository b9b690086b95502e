#pragma once

#include "aot/analysis/call_targets.h"
#include "aot/analysis/heat.h"
#include "aot/analysis/profiled_calls.h"
#include "aot/compile/code_options.h"
#include "monocc/facts/profile.h"
#include "monocc/units/inlining.h"
#include "monocc/units/installation.h"

namespace monocc {

/// Decides how each method of a program is compiled: with how much effort, and with what knowledge of the rest.
class UnitPlanner final : ProgramFacts {
public:
  /// `reachable` has been run. With `isClosed`, no code but that program's can hand it an object.
  UnitPlanner(BodyProvider &provider, Reachability &reachable, const Installation &installation, OptLevel level,
              const CodeOptions &options, bool isClosed);

  std::vector<Error> warnings;

  Unit unitFor(Method *method);
  /// Whether the JIT may replace quick code. A debugger and a profile both need the code that was built.
  bool isTiered() const { return provider.options.features.hasJit && !options.emitsDwarf && !options.generatesProfile; }

private:
  OptLevel levelFor(Method *method) const;
  void readProfiles(const Reachability &reachable);

  const CallTargets &targetsOf(const ir::Function &body, const ir::Instruction &call) override;
  std::span<const uint64_t> countsOf(Method *method) override;
  bool isHot(Method *method) override { return hot.contains(method); }
  std::optional<uint64_t> hotCallCount() override { return fewestHotCalls; }

  BodyProvider &provider;
  const OptLevel level;
  const CodeOptions options;
  InlinePlanner inliner;
  std::optional<Devirtualizer> devirtualizer;
  std::optional<ProfiledCalls> profiledCalls;
  std::unordered_set<Method *> hot; ///< A profile shows that they do much of the work.
  std::optional<uint64_t> fewestHotCalls;
  std::unordered_map<Method *, Heat> heat;
  std::unordered_map<Method *, std::vector<uint64_t>> counts;
};

} // namespace monocc
