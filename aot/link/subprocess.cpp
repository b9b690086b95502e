#include "aot/link/subprocess.h"

#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <llvm/Support/Program.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace monocc {

ToolResult runTool(const std::filesystem::path &program, const std::vector<std::string> &arguments, bool keepsErrors) {
  TemporaryFolder folder;
  std::string log = folder.path() / "output", problem;
  std::vector<llvm::StringRef> command{program.native()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  bool failedToStart = false;
  auto start = std::chrono::steady_clock::now();
  int status = llvm::sys::ExecuteAndWait(program.native(), command, std::nullopt,
                                         {{""}, {log}, {keepsErrors ? llvm::StringRef(log) : ""}}, 0, 0, &problem,
                                         &failedToStart);
  std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (failedToStart)
    throw Error("{}: cannot run it: {}", program.string(), problem);
  return {status == 0, readFile(log) + problem, elapsed.count()};
}

uint64_t peakMemoryOf(const std::vector<std::string> &command) {
  // A process's peak includes that of the one it was forked from. So a small shell starts it, and leaves it to us.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::vector<std::string> arguments{"-c", R"((sleep 0.05; exec "$@") >/dev/null 2>&1 & echo $!)", "sh"};
  arguments.insert(arguments.end(), command.begin(), command.end());
  rusage usage{};
  wait4(std::stoi(runTool("/bin/sh", arguments).output), nullptr, 0, &usage);
  return static_cast<uint64_t>(usage.ru_maxrss) * 1024;
}

} // namespace monocc
