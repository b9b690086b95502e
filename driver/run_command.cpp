#include "driver/run_command.h"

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
                        .actsAsClosed = command.recording && !command.options.hasJit,
                        .progress = command.tracesJit ? nullptr : &console,
                        .compileKernel = compileKernel})
      .runMain(command.programArguments);
}

std::string runCacheCommand(std::span<const std::string> arguments) {
  if (arguments.size() != 1 || (arguments[0] != "info" && arguments[0] != "clear"))
    throw UsageError("cache takes info or clear");
  std::optional<std::filesystem::path> folder = ObjectCache::defaultFolder();
  if (!folder)
    throw Error("there is no cache, because neither XDG_CACHE_HOME nor HOME is set");
  ObjectCache cache(folder);
  auto [entries, bytes] = cache.usage();
  constexpr double megabyte = 1 << 20;
  if (arguments[0] == "info")
    return fmt::format("folder:  {}\nentries: {}\nsize:    {:.1f} MB\nlimit:   {:.1f} MB\n", folder->string(), entries,
                       bytes / megabyte, ObjectCache::sizeLimit() / megabyte);
  cache.clear();
  return fmt::format("removed {} entries, {:.1f} MB\n", entries, bytes / megabyte);
}

} // namespace monocc
