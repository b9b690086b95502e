#pragma once

#include "frontend/uses/uses_file.h"
#include "jit/snapshot.h"
#include "jit/tool_support.h"
#include "monocc/installation.h"
#include "monocc/unit_cache.h"
#include "reflection/running_program.h"
#include "runtime/process.h"

#include <condition_variable>
#include <thread>

namespace monocc {

struct EngineOptions {
  std::filesystem::path assembly;
  Installation installation;
  std::optional<std::filesystem::path> cacheFolder;
  bool fastMath = false;
  bool tracesCompilation = false;
  /// Inside another program, which keeps its signal handlers and may load further assemblies.
  bool isEmbedded = false;
  /// Where to note what the program reaches by reflection.
  std::optional<std::filesystem::path> usesFile;
};

/// Compiles methods as they are first called, and again, optimised, once they are hot. A process has at most one, and
/// it is never destroyed: managed threads may run until the process ends.
class Engine final : public runtime::Host, public reflection::RunningProgram {
public:
  /// Starts the runtime on the calling thread.
  static Engine &start(EngineOptions options);

  /// Runs Main, waits for foreground threads, and gives the exit status.
  int runMain(std::vector<std::string> arguments);

  Assembly &loadAssembly(const std::filesystem::path &path);
  /// A C function that calls the one static method of the assembly that matches the pattern.
  void *hostFunction(Assembly &assembly, std::string_view pattern);

  /// Stops compiling in the background, and saves what a later run can use.
  void finish() override;

private:
  enum class Tier : uint8_t { Quick, Optimized };

  explicit Engine(EngineOptions options);

  void describeProgram();
  bool isTiered() const;
  void *onCounterExpired(MethodCell *cell);
  void *onDispatchMiss(runtime::Object *receiver, const runtime::MethodKey *key);
  /// Runs the work with the lock held and with enough stack for LLVM. A failure ends the process.
  void *enter(const std::function<void *(std::unique_lock<std::mutex> &)> &work);
  /// If `mayUnlock`, other threads can use the engine while LLVM works.
  void compile(Method *method, Tier tier, MethodCompiler &compiler, std::unique_lock<std::mutex> &lock, bool mayUnlock);
  void optimizeHotMethods();

  // What the runtime asks.
  bool isManagedCode(uintptr_t address) override { return image.arena.holdsCode(address); }
  const char *framesAt(const char *returnAddress) override;
  void *findKeyedTarget(runtime::Object *receiver, const runtime::MethodKey *key) override;
  runtime::TypeRecord *findArrayType(runtime::TypeRecord *element, uint32_t rank) override;
  void *openFrameworkLibrary(const char *name) override;
  const char *pathOf(runtime::AssemblyRecord *assembly) override;
  void noteUse(runtime::TypeRecord *type) override;

  // What reflection asks.
  void exclusively(const std::function<void()> &work) override;
  TypeSystem &typeSystem() override { return types; }
  void *use(const ir::Symbol &symbol) override;
  void *describe(const ir::Symbol &symbol) override { return image.addressOf(symbol); }
  ir::Symbol symbolAt(const void *address) override { return image.symbolAt(address); }
  bool canCompile() const override { return true; }
  void recordAssemblies();

  const EngineOptions options;
  Target quickTarget, optimizedTarget;
  TypeSystem types;
  BodyProvider provider;
  InlinePlanner planner;
  ObjectCache cache;
  UnitCache quickUnits, optimizedUnits;
  MethodCompiler quickCompiler, optimizingCompiler;
  LiveImage image;
  std::optional<ObjectLinker> linker;
  ToolSupport tools;
  std::optional<Snapshot> snapshot;
  std::optional<UsesRecorder> recorder;
  size_t recordedAssemblies = 0;
  runtime::ProgramRecord program{};
  std::vector<const char *> settings;
  std::string baseDirectory;

  std::mutex mutex;
  std::condition_variable hasHotMethods;
  std::deque<Method *> hotMethods;
  std::thread background;
  bool isFinishing = false;
};

} // namespace monocc
