#pragma once

#include "frontend/uses/uses_file.h"
#include "jit/link/direct_calls.h"
#include "jit/link/tool_support.h"
#include "jit/memory/partial_records.h"
#include "jit/tiering/engine_lock.h"
#include "jit/tiering/hot_methods.h"
#include "jit/tiering/observed_facts.h"
#include "jit/tiering/start_up_progress.h"
#include "jit/tiering/tier_targets.h"
#include "monocc/units/code_sharing.h"
#include "monocc/units/unit_cache.h"

#include <llvm/Support/thread.h>

#include <condition_variable>

namespace monocc {

struct TieringOptions {
  std::string compilerId;
  bool fastMath;
  bool tracesCompilation;
  UsesRecorder *recorder; ///< May be null.
  StartUpProgress &progress;
  PartialRecords *partialRecords; ///< Null but in an open executable.
  /// In an open executable, those of the methods that the build optimised.
  std::span<const MethodCell> optimizedCells;
};

/// Compiles a method quickly at its first call, and counts its calls. Once it is hot, a background thread profiles it
/// and then optimises it.
class TieredCompiler {
public:
  TieredCompiler(const TierTargets &targets, BodyProvider &provider, const ObjectCache &cache, LiveImage &image,
                 EngineLock &lock, TieringOptions options);

  /// A method's stub comes here at the first call, and again when the method has become hot. Gives the code to run.
  void *onCounterExpired(MethodCell *cell);
  /// Gives each its quick code, on every processor, before any program runs.
  void precompile(std::span<Method *const> methods);
  /// Frees a dynamic method that nothing refers to, once no thread is in it. The lock is held.
  void discard(Method *method);
  /// Waits until no thread is optimising. False if it had been stopped already.
  bool stop();

  /// Everything but the assemblies that decides what code is generated.
  std::string context() const {
    return fmt::format("{} {} {}", optimizedUnits.context(), options.fastMath, provider.options.features.text());
  }
  /// Whether a debugger, a profiler or a recording must be told of each method as it is linked.
  bool isObserved() const { return tools.isActive() || options.recorder; }
  /// Whether some code throws for want of a file or a member, which another run may have.
  bool hasLinkedErrors() const { return linkedErrors; }
  /// Those with quick code that are the same in every program.
  std::span<Method *const> frameworkMethods() const { return independentMethods; }

private:
  enum class Tier : uint8_t { Quick, Instrumented, Optimized };

  struct Compiled {
    LinkedCode code;
    bool wasCached;
  };

  using Clock = std::chrono::steady_clock;
  using Held = std::unique_lock<std::mutex>;

  bool isOwn(Method *method) const;
  bool startsOptimized(Method *method) const;
  /// Only the method's own callers wait for that.
  void compileFirst(MethodCell *cell, Held &held);
  MethodCell *cellFor(Method *method) const {
    return cellOf(static_cast<char *>(image.addressOf(ir::Symbol::code(method))));
  }
  bool wasBuiltOptimized(const MethodCell *cell) const;
  void enqueueHot(MethodCell *cell);
  void waitForHotMethods(Held &held);
  void optimizeHotMethods();
  /// Of the busy methods that need one.
  void recordProfiles(Held &held);
  /// On a failure, the method keeps the code that it has.
  void compileInBackground(Method *method, Tier tier, Held &held);
  /// The lock is held, but other threads can use the engine while LLVM works.
  void compile(Method *method, Tier tier, Held &held);
  bool mayHaveLongLoop(Method *method);
  OptLevel optimizedLevelFor(Method *method);
  Unit unitFor(Method *method, Tier tier, ObservedFacts &facts);
  Compiled codeFor(const Unit &unit, Tier tier, Held &held);
  /// For a unit whose code is shared. Only the first with that code needs LLVM.
  Compiled sharerFor(const Unit &unit, Held &held);
  UnitCache::Result objectFor(const Unit &unit, Tier tier, Held &held);
  LinkedCode link(const Unit &unit, const std::string &name, std::string object, Tier tier);

  const TierTargets &targets;
  BodyProvider &provider;
  LiveImage &image;
  EngineLock &lock;
  const TieringOptions options;
  InlinePlanner planner;
  std::optional<CodeSharing> sharing;
  boost::unordered_flat_map<std::string, const char *> sharedEntries; ///< By the shared code's name.
  UnitCache quickUnits, optimizedUnits;
  /// The quick ones, and the optimising ones. They are slow to make.
  std::array<std::vector<std::unique_ptr<MethodCompiler>>, 2> idleCompilers;
  std::optional<ObjectLinker> linker; ///< A run that a snapshot serves in full never needs it.
  DirectCalls directCalls;
  ObservedCalls observed;
  Profiler profiler;
  ToolSupport tools;
  std::vector<Method *> independentMethods;

  bool linkedErrors = false;

  std::condition_variable hasCompiled;
  std::unordered_set<MethodCell *> beingCompiled; ///< For their first call.
  Clock::time_point lastFirstCall = Clock::now();

  std::condition_variable hasHotMethods;
  HotMethods hotMethods{provider, profiler};
  const Clock::time_point created = Clock::now();
  Method *inBackground = nullptr;
  /// What the background thread needs to know, but cannot ask the program itself.
  std::vector<UnboundToken> questions;
  llvm::thread background;
  std::unordered_map<Method *, std::vector<Method *>> loopEntries; ///< Of dynamic methods.
  std::vector<Method *> discarded;
  size_t stillRunning = 0; ///< How many of those the last sweep had to leave.
  bool isStopping = false;
};

} // namespace monocc
