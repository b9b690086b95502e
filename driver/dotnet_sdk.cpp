#include "driver/dotnet_sdk.h"

#include "aot/link/subprocess.h"
#include "frontend/metadata/application.h"
#include "frontend/support/error.h"
#include "frontend/support/files.h"
#include "frontend/support/text.h"
#include "monocc/units/installation.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

namespace monocc {
namespace fs = std::filesystem;
namespace {

/// What a new console project has.
constexpr const char *implicitUsings =
    "global using System;\nglobal using System.Collections.Generic;\n"
    "global using System.IO;\nglobal using System.Linq;\nglobal using System.Net.Http;\n"
    "global using System.Threading;\nglobal using System.Threading.Tasks;\n";

constexpr const char *selfContainedProject = R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <TargetFramework>net10.0</TargetFramework><RuntimeIdentifier>{}</RuntimeIdentifier><SelfContained>true</SelfContained>
</PropertyGroup></Project>)";

bool hasExtension(const fs::path &path, std::string_view extension) {
  return boost::iequals(path.extension().string(), extension);
}

bool isProject(const fs::path &path) {
  return hasExtension(path, ".csproj") || hasExtension(path, ".fsproj") || hasExtension(path, ".vbproj");
}

std::string readWithoutByteOrderMark(const fs::path &file) {
  std::string text = readFile(file);
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

/// Named after the source, as far as the C# compiler and the copy of Monocc.dll beside it allow.
std::string assemblyFileFor(const fs::path &source) {
  std::string name = toUtf8(toUtf16(boost::trim_copy(source.stem().string())));
  std::ranges::replace_if(name, [](char c) { return c == '"' || c == '\\' || c == ':' || c == '\n'; }, '_');
  return (name.empty() || boost::iequals(name, "Monocc") ? name + '_' : name) + ".dll";
}

class Sdk {
public:
  Sdk(fs::path input, bool forDebugging)
      : input(std::move(input)), root(findDotnetRoot().value_or("")), folder(versionIn("sdk")),
        forDebugging(forDebugging) {}

  /// Calls the C# compiler itself, which takes a fraction of MSBuild's time and needs no package feed.
  fs::path compileSource(const fs::path &scratch) const {
    // The compiler reads `,` and `;` in a path as separators and `*` as a wildcard, so it gets plain names.
    fs::path source = scratch / "source.cs", usings = scratch / "usings.cs",
             assembly = scratch / assemblyFileFor(input);
    // The directive puts the user's own path in messages and in the PDB. It cannot hold a quote or a line break.
    std::string text = readWithoutByteOrderMark(input), name = fs::absolute(input);
    std::ranges::replace_if(name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '?');
    bool isUtf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    replaceFile(source, isUtf16 ? text : fmt::format("#line 1 \"{}\"\n{}", name, text));
    fs::copy_file(Installation::around("/proc/self/exe").supportFolder / "Monocc.dll", scratch / "Monocc.dll");
    replaceFile(usings, implicitUsings);
    std::vector<std::string> arguments{folder / "Roslyn" / "bincore" / "csc.dll",
                                       "-nologo",
                                       "-noconfig",
                                       forDebugging ? "-optimize-" : "-optimize",
                                       "-unsafe",
                                       "-deterministic",
                                       "-debug:portable",
                                       "-fullpaths",
                                       "-pathmap:" + scratch.string() + "=/_", // Each build has another scratch.
                                       "-r:" + (scratch / "Monocc.dll").string(),
                                       "-nullable:annotations",
                                       "-warn:0",
                                       "-out:" + assembly.string(),
                                       source,
                                       usings};
    for (const fs::directory_entry &entry :
         fs::directory_iterator(versionIn("packs/Microsoft.NETCore.App.Ref") / "ref" / "net10.0"))
      if (entry.path().extension() == ".dll")
        arguments.push_back("-r:" + entry.path().string());
    ToolResult result = runTool(root / "dotnet", arguments);
    if (constexpr std::string_view noMain = "error CS5001"; result.output.starts_with(noMain)) {
      arguments.emplace_back("-target:library");
      result = runTool(root / "dotnet", arguments);
    }
    if (!result.succeeded)
      fail(result.output);
    return assembly;
  }

  /// Like `dotnet build`, it uses the C# compiler's server, which saves a rebuild two seconds.
  fs::path buildProject(const fs::path &project, const fs::path &scratch) const {
    fs::path answer = scratch / "target";
    ToolResult result =
        runTool(root / "dotnet",
                {"build", fs::absolute(project), "-c", forDebugging ? "Debug" : "Release", "--nologo", "-v:quiet",
                 "-t:Build", "-nodeReuse:false", "-getProperty:TargetPath", "-getResultOutputFile:" + answer.string()});
    if (!result.succeeded)
      fail(result.output);
    std::string target = boost::trim_copy(readFile(answer));
    if (target.empty())
      throw Error("{}: the project has no single target framework", project.string())
          .note("build it with dotnet, and give monocc the .dll");
    return target;
  }

  /// The SDK fetches every framework for a self-contained project, in the version that it was released with.
  void restoreRuntimePacks(const fs::path &scratch, std::string_view runtimeId) const {
    fs::path project = scratch / "packs" / "packs.csproj";
    fs::create_directory(project.parent_path());
    replaceFile(project, fmt::format(selfContainedProject, runtimeId));
    // NuGet looks for its settings from the project's folder upwards, which for the user is the current one.
    ToolResult result =
        runTool(root / "dotnet", {"restore", project, "-v:quiet", "--disable-build-servers",
                                  "-p:RestoreRootConfigDirectory=\"" + fs::current_path().string() + '"'});
    if (!result.succeeded)
      throw Error("{}: it needs the package Microsoft.NETCore.App.Runtime.{}, which could not be fetched:\n{}",
                  input.string(), runtimeId, boost::trim_copy(result.output))
          .note(fmt::format("in any project's folder, run: dotnet restore -r {} -p:SelfContained=true", runtimeId));
  }

private:
  fs::path versionIn(const fs::path &part) const {
    std::optional<fs::path> newest = root.empty() ? std::nullopt : newestVersionIn(root / part);
    if (!newest)
      throw Error("{}: building it needs the .NET 10 SDK, which was not found", input.string())
          .note("install it and put dotnet on PATH, or set DOTNET_ROOT; or give monocc a built .dll");
    return *newest;
  }

  [[noreturn]] void fail(const std::string &output) const {
    throw Error("{}: the .NET SDK could not build it:\n{}", input.string(), boost::trim_copy(output));
  }

  fs::path input, root, folder;
  bool forDebugging;
};

fs::path projectIn(const fs::path &folder) {
  std::vector<fs::path> projects;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder))
    if (isProject(entry.path()))
      projects.push_back(entry.path());
  if (projects.size() != 1)
    throw Error("{}: the folder holds {} project files, and monocc needs exactly one", folder.string(),
                projects.size());
  return projects.front();
}

} // namespace

bool needsSdk(const fs::path &input) {
  std::error_code ignored;
  return hasExtension(input, ".cs") || isProject(input) || fs::is_directory(input, ignored);
}

fs::path buildWithSdk(const fs::path &input, const fs::path &scratch, bool forDebugging) {
  fs::path file = fs::is_directory(input) ? projectIn(input) : input;
  std::string text = readWithoutByteOrderMark(file);
  // Only MSBuild understands a source file's own `#:package` and `#:property` lines.
  bool isPlainSource = !isProject(file) && !text.starts_with("#!") && ("\n" + text).find("\n#:") == std::string::npos;
  Sdk sdk(file, forDebugging);
  return isPlainSource ? sdk.compileSource(scratch) : sdk.buildProject(file, scratch);
}

bool lacksRuntimePack(const fs::path &assembly, const Processor &processor) try {
  if (&processor != &hostProcessor)
    const Application found(assembly, processor);
  return false;
} catch (const MissingRuntimePack &) {
  return true;
}

void restoreRuntimePacks(const fs::path &input, const fs::path &scratch, const Processor &processor) {
  Sdk(input, /*forDebugging=*/false).restoreRuntimePacks(scratch, fmt::format("linux-{}", processor.dotnetName));
}

} // namespace monocc
