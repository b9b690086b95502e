#include "aot/subprocess.h"

#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <llvm/Support/Program.h>

namespace monocc {

ToolResult runTool(const std::filesystem::path &program, const std::vector<std::string> &arguments) {
  TemporaryFolder folder;
  std::string log = folder.path() / "output", problem;
  std::vector<llvm::StringRef> command{program.native()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  bool failedToStart = false;
  int status = llvm::sys::ExecuteAndWait(program.native(), command, std::nullopt, {{""}, {log}, {log}}, 0, 0, &problem,
                                         &failedToStart);
  if (failedToStart)
    throw Error("{}: cannot run it: {}", program.string(), problem);
  return {status == 0, readFile(log) + problem};
}

} // namespace monocc
