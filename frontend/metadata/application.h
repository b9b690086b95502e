#pragma once

#include "contract/processor.h"
#include "frontend/support/error.h"

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace monocc {

/// The folder of the .NET installation: DOTNET_ROOT, else the `dotnet` on PATH, else the usual places.
std::optional<std::filesystem::path> findDotnetRoot();

/// The child of a folder that is named by the highest 10.0.x version.
std::optional<std::filesystem::path> newestVersionIn(const std::filesystem::path &folder);

struct Framework {
  std::string name, version;
  std::filesystem::path folder, nativeFolder;
};

/// A framework for another processor than this machine's comes from a NuGet package, which `dotnet restore` fetches.
struct MissingRuntimePack : Error {
  explicit MissingRuntimePack(Error problem) : Error(std::move(problem)) {}
};

/// What the .NET host works out before it starts a program: where its assemblies are, and its settings.
class Application {
public:
  /// Reads NAME.runtimeconfig.json and NAME.deps.json, where they exist beside the assembly.
  explicit Application(const std::filesystem::path &assembly, const Processor &processor = hostProcessor);

  /// One that has no files.
  Application() = default;

  struct Location {
    std::filesystem::path path;
    bool inFramework;
  };
  /// A satellite is named `culture/Name.resources`.
  std::optional<Location> findAssembly(std::string_view name) const;

  /// One of the framework's `libSystem.*` native libraries, by the name that P/Invokes use, or a package's by its
  /// file's.
  std::optional<std::filesystem::path> findFrameworkLibrary(std::string_view name) const;

  /// Whether a boolean runtime setting is present and true.
  bool isEnabled(const std::string &setting) const;
  /// Whether it is present and not true.
  bool isDisabled(const std::string &setting) const { return settings.contains(setting) && !isEnabled(setting); }

  /// Throws if it is not installed.
  void addFramework(const std::string &name);
  /// How many assemblies deps.json lists: the program's own, its projects' and its packages'.
  size_t dependencyCount() const { return dependencies.size(); }

  /// The name of every assembly that `findAssembly` can find, satellites too.
  std::set<std::string> assemblyNames() const;

  const Processor *processor = &hostProcessor;
  std::filesystem::path entryAssembly;
  /// Microsoft.NETCore.App first, then any other shared framework that the program names.
  std::vector<Framework> frameworks;
  /// Where the assemblies that deps.json does not list are looked for.
  std::vector<std::filesystem::path> folders;
  /// Packages' assemblies that are newer than the framework's of the same name, and so are used instead.
  std::map<std::string, std::filesystem::path, std::less<>> replacements;
  /// Packages' native libraries for this platform, by the names of their files.
  std::map<std::string, std::filesystem::path, std::less<>> nativeLibraries;
  std::map<std::string, std::string> settings;

private:
  void readRuntimeConfig(const std::filesystem::path &file);
  void readDependencies(const std::filesystem::path &file);
  void addNativeLibrary(const std::filesystem::path &file);
  Framework installedFramework(const std::string &name) const;
  Framework runtimePack(const std::string &name) const;
  /// The frameworks' folders, and then the program's.
  std::vector<std::filesystem::path> allFolders() const;

  std::map<std::string, std::filesystem::path, std::less<>> dependencies;
};

} // namespace monocc
