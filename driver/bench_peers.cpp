#include "driver/bench_peers.h"

#include "aot/link/subprocess.h"
#include "driver/dotnet_sdk.h"
#include "frontend/metadata/application.h"

#include <llvm/Support/Program.h>

namespace monocc {
namespace fs = std::filesystem;
namespace {

/// ICU's start-up would only add the same time to every peer.
constexpr const char *runtimeConfig =
    R"({"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"},
  "configProperties": {"System.Globalization.Invariant": true}}})";

constexpr const char *nativeAotProject = R"(<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework><AllowUnsafeBlocks>true</AllowUnsafeBlocks>
  <ImplicitUsings>enable</ImplicitUsings><InvariantGlobalization>true</InvariantGlobalization><PublishAot>true</PublishAot>
  <OptimizationPreference>Speed</OptimizationPreference><IlcInstructionSet>{}</IlcInstructionSet>
</PropertyGroup></Project>)";

struct PeerBuilder {
  std::vector<Peer> buildAll() const {
    fs::path assembly = needsSdk(source) ? buildWithSdk(source, scratch) : source;
    if (assembly.parent_path() == scratch)
      replaceFile(fs::path(assembly).replace_extension(".runtimeconfig.json"), runtimeConfig);

    std::vector<Peer> peers{built("monocc", self, {"build", assembly, "-o", scratch / "monocc"}, scratch / "monocc"),
                            {{"monocc run"}, {self, "run", assembly}},
                            {{"dotnet"}, {dotnet, assembly}},
                            nativeAot(assembly),
                            clang()};
    if (options.options.code.generatesProfile)
      peers.push_back(profileGuided(assembly));
    return peers;
  }

  static Peer built(const char *name, const fs::path &tool, const std::vector<std::string> &arguments,
                    const fs::path &product) {
    ToolResult build = runTool(tool, arguments);
    if (!build.succeeded)
      return {{name, firstProblem(build.output)}};
    return {{.peer = name, .fileBytes = fs::file_size(product), .buildSeconds = build.seconds}, {product}};
  }

  /// It is trained on the very run that is then timed, so it shows the most that a profile can give.
  Peer profileGuided(const fs::path &assembly) const {
    constexpr const char *name = "monocc PGO";
    fs::path product = scratch / "guided", profile = scratch / "guided.profile";
    Peer trainer = built(name, self, {"build", assembly, "--profile-generate", "-o", product}, product);
    setenv("MONOCC_PROFILE", profile.c_str(), /*overwrite=*/1);
    train(trainer);
    if (trainer.command.empty())
      return trainer;
    return built(name, self, {"build", assembly, "--profile-use", profile, "-o", product}, product);
  }

  Peer nativeAot(const fs::path &assembly) const {
    if (!options.usesNativeAot || !needsSdk(source))
      return {{"NativeAOT", options.usesNativeAot ? "it needs C# source" : "left out"}};
    fs::path folder = scratch / "nativeaot";
    if (source.extension() != ".cs")
      return built("NativeAOT", dotnet,
                   {"publish", source, "--use-current-runtime", "--disable-build-servers", "--artifacts-path", folder,
                    "-p:PublishAot=true", "-p:OptimizationPreference=Speed", "-p:IlcInstructionSet=" + Target().cpu(),
                    "-o", folder / "out"},
                   folder / "out" / assembly.stem());

    fs::create_directory(folder);
    replaceFile(folder / "Program.cs", readFile(source));
    replaceFile(folder / "program.csproj", fmt::format(fmt::runtime(nativeAotProject), Target().cpu()));
    return built("NativeAOT", dotnet,
                 {"publish", folder, "--use-current-runtime", "--disable-build-servers", "-o", folder / "out"},
                 folder / "out" / "program");
  }

  Peer clang() const {
    fs::path port = fs::path(source).replace_extension(".c");
    if (!fs::exists(port))
      return {{"C", "there is no " + port.filename().string()}};
    for (const char *name : {"clang-22", "clang"})
      if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name))
        return built("C", *path,
                     {"-O3", "-march=" + Target().cpu(), "-ffp-contract=off", "-fno-math-errno", port, "-lm", "-o",
                      scratch / "c"},
                     scratch / "c");
    return {{"C", "clang was not found"}};
  }

  const fs::path &source, &scratch;
  const Command &options;
  const std::function<void(Peer &)> &train;
  fs::path self = fs::read_symlink("/proc/self/exe"), dotnet = findDotnetRoot().value_or("") / "dotnet";
};

} // namespace

std::vector<Peer> buildPeers(const fs::path &source, const Command &options, const fs::path &scratch,
                             const std::function<void(Peer &)> &train) {
  return PeerBuilder{source, scratch, options, train}.buildAll();
}

std::string firstProblem(const std::string &output) {
  size_t at = output.find("error");
  std::string line = output.substr(at == std::string::npos ? 0 : at);
  return line.substr(0, std::min<size_t>(line.find('\n'), 120));
}

} // namespace monocc
