#include "driver/doctor_command.h"

#include "aot/link/linker.h"
#include "aot/link/subprocess.h"
#include "driver/console.h"
#include "frontend/metadata/application.h"
#include "frontend/support/files.h"
#include "monocc/units/installation.h"
#include "monocc/units/object_cache.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>

namespace monocc {
namespace fs = std::filesystem;
namespace {

std::string describeLlvm() { return LLVM_VERSION_STRING ", built in"; }

std::string describeRuntime() {
  std::optional<fs::path> root = findDotnetRoot();
  if (!root)
    throw Error("Microsoft.NETCore.App 10.0 was not found")
        .note("install the .NET 10 SDK or runtime, and put dotnet on PATH or set DOTNET_ROOT to its folder");
  fs::path framework = *newestVersionIn(*root / "shared" / "Microsoft.NETCore.App");
  const char *asked = std::getenv("DOTNET_ROOT");
  bool isIgnored = asked && *asked && *root != asked;
  return fmt::format("{}, in {}{}", framework.filename().string(), root->string(),
                     isIgnored ? fmt::format(" (DOTNET_ROOT is {}, which has no .NET 10)", asked) : "");
}

std::string describeSdk() {
  std::optional<fs::path> root = findDotnetRoot(), sdk = root ? newestVersionIn(*root / "sdk") : std::nullopt;
  if (!sdk)
    throw Error("it was not found, so monocc can take a .dll but no .cs file or project")
        .note("install the .NET 10 SDK, and put its dotnet on PATH or set DOTNET_ROOT to its folder");
  return fmt::format("{}, in {}", sdk->filename().string(), root->string());
}

std::string describeLinker() {
  fs::path linker = findLinker();
  ToolResult answer = runTool(linker, {"--version"});
  if (!answer.succeeded)
    throw Error("{} does not run", linker.string()).note("install lld-22 again");
  std::string version = answer.output.substr(0, answer.output.find_first_of("(\n"));
  return fmt::format("{}, at {}", llvm::StringRef(version).trim().str(), linker.string());
}

std::string describeOwnFiles() try {
  fs::path folder = Installation::around("/proc/self/exe").supportFolder;
  RuntimeFiles runtime(folder, hostProcessor);
  for (const fs::path &file : {runtime.object("runtime.o"), runtime.folder / "libc.so", folder / "Monocc.dll"})
    const MappedFile mustBeReadable(file);
  return folder;
} catch (Error &problem) {
  throw std::move(problem).note("install monocc again, and keep its bin and lib folders together");
}

std::string describeArm64() {
  return RuntimeFiles(Installation::around("/proc/self/exe").supportFolder, arm64).object("open.o").parent_path();
}

std::string describeCache() {
  if (std::optional<fs::path> folder = ObjectCache::defaultFolder())
    return *folder;
  throw Error("there is none, so every build starts from nothing").note("set HOME or XDG_CACHE_HOME");
}

struct Check {
  std::string_view subject;
  std::string (*describe)(); ///< Throws an Error whose notes are the remedy.
  bool isRequired = true;
};

constexpr Check versionChecks[] = {{"LLVM", describeLlvm}, {".NET", describeRuntime}, {"linker", describeLinker}};
constexpr Check furtherChecks[] = {{".NET SDK", describeSdk, false},
                                   {"own files", describeOwnFiles},
                                   {"Arm64", describeArm64, false},
                                   {"cache", describeCache, false}};

struct Report {
  std::string text = fmt::format("monocc {} (LLVM {})\n", MONOCC_VERSION, LLVM_VERSION_STRING);
  bool isHealthy = true;

  void add(std::span<const Check> checks) {
    for (const Check &check : checks) {
      try {
        addLine(check.subject, check.describe());
      } catch (const Error &problem) {
        isHealthy &= !check.isRequired;
        addLine(check.subject, fmt::format("missing: {}", problem.what()));
        for (const std::string &remedy : problem.notes)
          addLine("", remedy);
      }
    }
  }

  void addLine(std::string_view subject, std::string_view detail) {
    text += fmt::format("  {:<11}{}\n", subject, detail);
  }
};

} // namespace

std::string versionText() {
  Report report;
  report.add(versionChecks);
  return report.text;
}

int runDoctorCommand() {
  Report report;
  report.add(versionChecks);
  report.add(furtherChecks);
  writeStandardOutput(report.text + (report.isHealthy ? "Ready to build.\n" : "Not ready: see what is missing.\n"));
  return report.isHealthy ? 0 : 1;
}

} // namespace monocc
