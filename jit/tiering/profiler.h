#pragma once

#include "jit/memory/live_image.h"
#include "jit/tiering/method_profile.h"

namespace monocc {

/// Learns what hot methods do, by running instrumented copies of them for a while. The engine's lock guards it.
class Profiler {
public:
  Profiler(BodyProvider &provider, LiveImage &image, ProfileStore store)
      : provider(provider), image(image), store(std::move(store)) {}

  /// Whether the method should be instrumented before it is optimised.
  bool wantsToRecord(Method *method);
  /// Before its instrumented code is compiled. It is not asked for again, even if that fails.
  void prepare(Method *method);
  /// The memory that the code records in.
  void *recordingOf(Method *method) const { return recordings.at(method).counters.data(); }
  void setCode(Method *method, void *instrumented) { recordings.at(method).code = instrumented; }

  /// Sends calls to the instrumented code that has been set.
  void start();
  /// These send them back, and make the profiles: of one method, of those that have run enough, or of all.
  void stop(Method *method);
  void stopWhereEnough();
  void stopAll();

  /// From this run or an earlier one. Null if the method has none, or an empty one.
  const MethodProfile *profileOf(Method *method);

private:
  struct Recording {
    std::span<uint64_t> counters; ///< The samples of calls follow them.
    void *code = nullptr;
    void *replaced = nullptr; ///< While the instrumented code is in use.
  };

  bool canHaveProfile(Method *method);
  MethodProfile read(Method *method, const uint64_t *words);
  /// Its target is null if there is none that a guard could call.
  CallTargets::Candidate candidateFor(const ir::Instruction &call, const void *sample);
  std::atomic_ref<void *> bodyOf(Method *method);

  BodyProvider &provider;
  LiveImage &image;
  ProfileStore store;
  std::unordered_map<Method *, Recording> recordings;
  /// Without a value, the store has been asked in vain.
  std::unordered_map<Method *, std::optional<MethodProfile>> profiles;
};

} // namespace monocc
