#include "driver/build_command.h"

#include "aot/build.h"
#include "driver/dotnet_sdk.h"
#include "driver/malloc_tuning.h"
#include "monocc/freestanding/platforms.h"
#include "monocc/units/object_cache.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

namespace monocc {
namespace fs = std::filesystem;
namespace {

/// Finds a hopeless output before the build, not after it.
void checkOutput(const fs::path &output, const Command &command) {
  std::error_code ignored;
  if (fs::equivalent(output, command.input, ignored) || fs::equivalent(output, command.options.assembly, ignored))
    throw Error("{}: the output would overwrite the input", output.string()).note("name another with -o");
  requireWritable(output);
}

/// Gives the status as `wait` reports it.
int runProgram(const fs::path &program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), fs::absolute(program));
  std::vector<char *> words;
  words.reserve(arguments.size() + 1);
  for (std::string &argument : arguments)
    words.push_back(argument.data());
  words.push_back(nullptr);
  pid_t child = fork();
  if (child == 0) {
    execv(words[0], words.data());
    std::perror(words[0]);
    _exit(127);
  }
  if (child < 0)
    throw Error("{}: cannot run it: {}", program.string(), std::strerror(errno));
  // The terminal sends these to the program too, and it decides what they mean.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGQUIT, SIG_IGN);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

} // namespace

int runBuildCommand(Command command, Console &console) {
  TemporaryFolder scratch;
  BuildOptions &options = command.options;
  options.installation = Installation::around("/proc/self/exe");
  options.cacheFolder = command.usesCache ? ObjectCache::defaultFolder() : std::nullopt;
  options.assembly = command.input;
  const Processor &processor = options.isFreestanding ? hostProcessor : runtimeArchitecture(options.triple).processor;
  TimeReport times;
  if (needsSdk(command.input)) {
    times.startPhase("building with the .NET SDK");
    console.status("building with the .NET SDK");
    options.assembly =
        buildWithSdk(command.input, scratch.path(), options.code.emitsDwarf && options.level == OptLevel::None);
  }
  if (lacksRuntimePack(options.assembly, processor)) {
    console.status("fetching the target's class library");
    restoreRuntimePacks(command.input, scratch.path(), processor);
  }
  fs::path output = command.output ? *command.output : (command.runs ? scratch.path() : "") / defaultOutput(command);
  if (output != "-")
    checkOutput(output, command);
  std::string header = output == "-" ? "" : cHeaderFor(options);
  fs::path headerFile = fs::path(output).replace_extension(".h");
  if (!header.empty() && headerFile == output)
    throw Error("{}: the library's header needs that name", output.string()).note("name another with -o");
  if (!header.empty())
    checkOutput(headerFile, command);

  auto report = [&](const std::string &text) { console.report(text, output == "-"); };
  times.startPhase("loading assemblies");
  std::jthread heapPreparer = startPreparingHeap();
  std::string product =
      build(options, {[&](const Error &problem) { console.warning(problem); }, console, report,
                      command.reportsTime ? &times : nullptr, [&](const std::string &text) { console.note(text); }});
  heapPreparer.request_stop();
  console.clearProgress();
  times.startPhase("writing the output");
  if (output == "-")
    writeStandardOutput(product);
  else
    replaceFile(output, product, options.product == BuildOptions::Product::Executable);
  if (!header.empty())
    replaceFile(headerFile, header);
  if (command.reportsTime)
    report(times.text());
  if (!command.runs)
    return 0;
  int status = runProgram(output, command.programArguments);
  constexpr int signalledBase = 128; // As a shell reports it.
  return WIFSIGNALED(status) ? signalledBase + WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace monocc
