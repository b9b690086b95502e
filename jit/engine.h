#pragma once

#include "jit/jit_host.h"
#include "jit/memory/snapshot.h"
#include "monocc/units/installation.h"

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
  /// Where to list, at exit, the framework's methods that were compiled.
  std::optional<std::filesystem::path> methodListFile;
  /// Puts an image in the cache, for a framework that the installed one does not fit. May be empty.
  std::function<void()> makeFrameworkImage;
  /// Libraries are told that they cannot emit code, so that they take the paths that a closed executable would.
  bool actsAsClosed = false;
  ProgressLine *progress = nullptr;
  /// Empty in libmonocc.so and in executables, which have no back ends for GPUs.
  KernelCompiler compileKernel;
};

/// An open executable that is running already.
struct OpenProgram {
  std::vector<TypeSystem::Image> assemblies;
  const reflection::ReflectionRecord &symbols;
  const reflection::OpenProgramRecord &build;
  runtime::ProgramRecord &record;
  Arena &arena;
  std::span<const MethodCell> optimizedCells;
};

/// Connects the parts of the JIT to each other and to the runtime. A process has at most one, and it is never
/// destroyed: managed threads may run until the process ends.
class Engine {
public:
  /// Starts the runtime on the calling thread.
  static Engine &start(EngineOptions options);
  /// For an open executable, whose engine is made only when something first needs it.
  static void startOnDemand(std::function<Engine *()> make);
  Engine(EngineOptions options, OpenProgram program);
  static Engine &current();

  /// Runs Main, waits for foreground threads, and gives the exit status.
  int runMain(std::vector<std::string> arguments);

  Assembly &loadAssembly(const std::filesystem::path &path);
  /// A C function that calls the one static method of the assembly that matches the pattern.
  void *hostFunction(Assembly &assembly, std::string_view pattern);

  /// Stops compiling in the background, and saves what a later run can use.
  void finish();

  JitHost &host() { return jitHost; }

private:
  /// `open` is null unless the engine joins an executable.
  Engine(EngineOptions options, TierTargets targets, OpenProgram *open);

  static void setCallbacks();
  void startRuntime();
  void mapFramework();
  void writeProgramRecord();

  const EngineOptions options;
  const TierTargets targets;
  TypeSystem types;
  Method *main = nullptr; ///< Only under `monocc run`.
  BodyProvider provider;
  ObjectCache cache;
  std::unique_ptr<CompiledSymbols> compiled;
  LiveImage image;
  std::unique_ptr<PartialRecords> partialRecords;
  std::unique_ptr<UsesRecorder> recorder;
  EngineLock lock;
  StartUpProgress progress;
  TieredCompiler compiler;
  JitHost jitHost;
  std::optional<Snapshot> snapshot;

  runtime::ProgramRecord program{};
  std::vector<char> programData; ///< The lists and texts that `program` points to.
};

} // namespace monocc
