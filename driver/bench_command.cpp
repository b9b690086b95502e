#include "driver/bench_command.h"

#include "aot/link/subprocess.h"
#include "driver/bench_peers.h"
#include "driver/bench_service.h"
#include "driver/dotnet_sdk.h"

namespace monocc {
namespace fs = std::filesystem;
namespace {

std::optional<std::string> execute(Peer &peer, const Command &options) {
  if (peer.command.empty())
    return std::nullopt;
  std::vector<std::string> arguments(peer.command.begin() + 1, peer.command.end());
  llvm::append_range(arguments, options.programArguments);
  ToolResult run = runTool(peer.command[0], arguments, /*keepsErrors=*/false);
  if (!run.succeeded) {
    peer.giveUp("the program failed");
    return std::nullopt;
  }
  peer.result.seconds.push_back(run.seconds);
  return run.output;
}

void timePrograms(std::span<Peer> peers, const Command &options) {
  // These runs are not timed. They also fill the JIT's cache.
  execute(peers[Jit], options);
  std::optional<std::string> expected = execute(peers[Dotnet], options);
  for (Peer &peer : peers) {
    std::vector<std::string> command = peer.command;
    llvm::append_range(command, options.programArguments);
    peer.result.seconds.clear();
    peer.result.peakBytes = peer.command.empty() ? 0 : peakMemoryOf(command);
  }

  for (unsigned round = 0; round < options.rounds; ++round)
    for (Peer &peer : peers)
      if (std::optional<std::string> output = execute(peer, options); output && expected)
        peer.result.outputDiffers |= output != expected;
}

std::vector<Measurement> measure(const fs::path &source, const Command &options) {
  TemporaryFolder scratch;
  bool isService = !options.loadCommand.empty();
  std::vector<Peer> peers = buildPeers(source, options, scratch.path(), [&](Peer &trainer) {
    if (isService)
      timeServices({&trainer, 1}, options);
    else
      execute(trainer, options);
  });
  (isService ? timeServices : timePrograms)(peers, options);

  std::vector<Measurement> results;
  results.reserve(peers.size());
  for (Peer &peer : peers)
    results.push_back(std::move(peer.result));
  return results;
}

std::vector<fs::path> programsIn(const Command &command) {
  std::vector<fs::path> programs;
  for (const fs::path &path : command.benchmarks) {
    std::vector<fs::path> found;
    if (fs::is_directory(path) && command.loadCommand.empty()) {
      for (const fs::directory_entry &entry : fs::recursive_directory_iterator(fs::canonical(path)))
        if (entry.path().extension() == ".cs")
          found.push_back(entry.path());
    } else if (needsSdk(path) || path.extension() == ".dll") {
      found.push_back(fs::canonical(path));
    }
    if (found.empty())
      throw Error("{}: not a .cs file, a .dll, a project, or a folder of .cs files", path.string());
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
  for (const fs::path &program : programsIn(command)) {
    console.status(fmt::format("measuring program {}", results.size() + 1));
    const auto &rows = results
                           .emplace_back(ProgramResults{program.parent_path().filename(), program.stem(),
                                                        measure(program, command), !command.loadCommand.empty()})
                           .measurements;
    isSound &= !rows[Executable].seconds.empty() && !rows[Jit].seconds.empty() &&
               std::ranges::none_of(rows, &Measurement::outputDiffers);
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
