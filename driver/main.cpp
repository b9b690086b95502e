#include "driver/bench_command.h"
#include "driver/build_command.h"
#include "driver/cache_command.h"
#include "driver/doctor_command.h"
#include "driver/malloc_tuning.h"
#include "driver/run_command.h"
#include "frontend/metadata/disassembler.h"

using namespace monocc;

namespace {

constexpr int failureStatus = 1, usageStatus = 2, internalErrorStatus = 70;

int print(const std::string &text) {
  writeStandardOutput(text);
  return 0;
}

int disassembleFile(std::span<const std::string> arguments) {
  if (arguments.size() != 1)
    throw UsageError("dis takes one assembly");
  if (arguments[0] == "--help")
    return print(helpText());
  MappedFile file(arguments[0]);
  return print(disassemble(Metadata(file.bytes(), arguments[0])));
}

int examineMachine(std::span<const std::string> arguments) {
  if (arguments.empty())
    return runDoctorCommand();
  if (arguments[0] != "--help")
    throw UsageError("doctor takes no arguments");
  return print(helpText());
}

int dispatch(std::span<const std::string> arguments, Console &console) {
  if (arguments.empty())
    throw UsageError("a command is needed");
  const std::string &name = arguments[0];
  if (name == "--help" || name == "-h" || name == "help")
    return print(helpText());
  if (name == "--version")
    return print(versionText());
  if (name == "doctor")
    return examineMachine(arguments.subspan(1));
  if (name == "dis")
    return disassembleFile(arguments.subspan(1));
  if (name == "cache")
    return print(runCacheCommand(arguments.subspan(1), console));
  auto *parse = name == "build"     ? parseBuildCommand
                : name == "run"     ? parseRunCommand
                : name == "explain" ? parseExplainCommand
                : name == "bench"   ? parseBenchCommand
                                    : throw UsageError("unknown command '{}'", name);
  Command command = parse(arguments.subspan(1));
  if (command.wantsHelp)
    return print(helpText());
  if (name == "bench")
    return runBenchCommand(command, console);
  return name == "run" ? runProgramCommand(command, console) : runBuildCommand(std::move(command), console);
}

} // namespace

int main(int argc, char **argv) { // NOLINT(bugprone-exception-escape): only running out of memory can.
  Console console;
  try {
    if (argc > 1 && std::string_view(argv[1]) == "build")
      tuneMallocForBuilding(argv);
    return dispatch(std::vector<std::string>(argv + 1, argv + argc), console);
  } catch (UsageError &problem) {
    console.error(std::move(problem).note("see 'monocc --help'"));
    return usageStatus;
  } catch (const Error &problem) {
    console.error(problem);
  } catch (const BuildFailure &failure) {
    for (const Error &problem : failure.errors)
      console.error(problem);
  } catch (const std::filesystem::filesystem_error &problem) {
    console.error(Error("{}: {}", problem.path1().string(), problem.code().message()));
  } catch (const std::exception &problem) {
    console.error(Error("internal error: {}", problem.what()).note("this is a fault in monocc, not in your program"));
    return internalErrorStatus;
  }
  return failureStatus;
}
