#include "driver/run_command.h"

#include "driver/cache_command.h"
#include "driver/dotnet_sdk.h"
#include "jit/engine.h"
#include "monocc/freestanding/carried_kernels.h"

namespace monocc {

int runProgramCommand(const Command &command, Console &console) {
  std::filesystem::path assembly = command.input;
  if (needsSdk(assembly)) {
    // Static, so that it is removed even if the program calls Environment.Exit.
    static TemporaryFolder scratch;
    console.status("building with the .NET SDK");
    assembly = buildWithSdk(assembly, scratch.path());
    console.clearProgress();
  }
  Installation installation = Installation::around("/proc/self/exe");
  // The program's streams get no warning: it hears of a kernel that cannot be compiled when it loads one.
  KernelCompiler compileKernel = kernelCompiler(installation, command.options.fastMath, [](const Error &) {});
  return Engine::start({.assembly = assembly,
                        .installation = installation,
                        .cacheFolder = command.usesCache ? ObjectCache::defaultFolder() : std::nullopt,
                        .fastMath = command.options.fastMath,
                        .tracesCompilation = command.tracesJit,
                        .usesFile = command.recording,
                        .methodListFile = command.methodList,
                        .makeFrameworkImage = [&] { prepareCacheInChild(console); },
                        .actsAsClosed = command.recording && !command.options.hasJit,
                        .progress = command.tracesJit ? nullptr : &console,
                        .compileKernel = compileKernel})
      .runMain(command.programArguments);
}

} // namespace monocc
