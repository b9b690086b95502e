#include "driver/bench_command.h"

#include "aot/link/subprocess.h"
#include "driver/bench_results.h"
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

struct Peer {
  Measurement result;
  std::vector<std::string> command;
};

/// Builds one program for each peer, and then runs them in turn.
class Contest {
public:
  Contest(fs::path source, const Command &options) : source(std::move(source)), options(options) {}

  std::vector<Measurement> run() {
    fs::path assembly = source;
    if (source.extension() == ".cs") {
      assembly = buildWithSdk(source, scratch.path());
      replaceFile(fs::path(assembly).replace_extension(".runtimeconfig.json"), runtimeConfig);
    }
    std::vector<Peer> peers{
        built("monocc", self, {"build", assembly, "-o", scratch.path() / "monocc"}, scratch.path() / "monocc"),
        {{"monocc run"}, {self, "run", assembly}},
        {{"dotnet"}, {dotnet, assembly}},
        nativeAot(),
        clang()};
    if (options.options.code.generatesProfile)
      peers.push_back(profileGuided(assembly));
    // These runs are not timed. They also fill the JIT's cache.
    execute(peers[1]);
    std::optional<std::string> expected = execute(peers[2]);
    for (Peer &peer : peers) {
      peer.result.seconds.clear();
      peer.result.peakBytes = peer.command.empty() ? 0 : peakMemoryOf(peer.command);
    }
    for (unsigned round = 0; round < options.rounds; ++round)
      for (Peer &peer : peers)
        if (std::optional<std::string> output = execute(peer); output && expected)
          peer.result.outputDiffers |= output != expected;

    std::vector<Measurement> results;
    results.reserve(peers.size());
    for (Peer &peer : peers)
      results.push_back(std::move(peer.result));
    return results;
  }

private:
  static std::string firstProblem(const std::string &output) {
    size_t at = output.find("error");
    std::string line = output.substr(at == std::string::npos ? 0 : at);
    return line.substr(0, std::min<size_t>(line.find('\n'), 120));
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
    fs::path product = scratch.path() / "guided", profile = scratch.path() / "guided.profile";
    Peer trainer = built(name, self, {"build", assembly, "--profile-generate", "-o", product}, product);
    setenv("MONOCC_PROFILE", profile.c_str(), /*overwrite=*/1);
    if (!execute(trainer))
      return trainer;
    return built(name, self, {"build", assembly, "--profile-use", profile, "-o", product}, product);
  }

  Peer nativeAot() const {
    if (!options.usesNativeAot || source.extension() != ".cs")
      return {{"NativeAOT", options.usesNativeAot ? "it needs C# source" : "left out"}};
    fs::path folder = scratch.path() / "nativeaot";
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
                      scratch.path() / "c"},
                     scratch.path() / "c");
    return {{"C", "clang was not found"}};
  }

  static std::optional<std::string> execute(Peer &peer) {
    if (peer.command.empty())
      return std::nullopt;
    ToolResult run = runTool(peer.command[0], {peer.command.begin() + 1, peer.command.end()}, /*keepsErrors=*/false);
    if (!run.succeeded) {
      peer = {{peer.result.peer, "the program failed"}};
      return std::nullopt;
    }
    peer.result.seconds.push_back(run.seconds);
    return run.output;
  }

  fs::path source, self = fs::read_symlink("/proc/self/exe"), dotnet = findDotnetRoot().value_or("") / "dotnet";
  const Command &options;
  TemporaryFolder scratch;
};

std::vector<fs::path> programsIn(const std::vector<fs::path> &paths) {
  std::vector<fs::path> programs;
  for (const fs::path &path : paths) {
    std::vector<fs::path> found;
    if (fs::is_directory(path)) {
      for (const fs::directory_entry &entry : fs::recursive_directory_iterator(fs::canonical(path)))
        if (entry.path().extension() == ".cs")
          found.push_back(entry.path());
    } else if (path.extension() == ".cs" || path.extension() == ".dll") {
      found.push_back(fs::canonical(path));
    }
    if (found.empty())
      throw Error("{}: not a .cs file, a .dll, or a folder of .cs files", path.string());
    std::ranges::sort(found);
    programs.insert(programs.end(), found.begin(), found.end());
  }
  return programs;
}

} // namespace

int runBenchCommand(const Command &command, Console &console) {
  for (const std::optional<fs::path> &report : {command.jsonReport, command.chart})
    if (report)
      requireWritable(*report);
  std::vector<ProgramResults> results;
  bool isSound = true;
  for (const fs::path &program : programsIn(command.benchmarks)) {
    console.status(fmt::format("measuring program {}", results.size() + 1));
    const auto &rows = results
                           .emplace_back(ProgramResults{program.parent_path().filename(), program.stem(),
                                                        Contest(program, command).run()})
                           .measurements;
    isSound &=
        !rows[0].seconds.empty() && !rows[1].seconds.empty() && std::ranges::none_of(rows, &Measurement::outputDiffers);
  }
  console.clearProgress();
  writeStandardOutput(formatTable(results));
  if (command.jsonReport)
    replaceFile(*command.jsonReport, formatJson(results));
  if (command.chart)
    replaceFile(*command.chart, formatChart(results));
  return isSound ? 0 : 1;
}

} // namespace monocc
