#pragma once

#include "driver/bench_results.h"
#include "driver/command_line.h"
#include "frontend/support/files.h"

#include <functional>

namespace monocc {

/// One way to run a program.
struct Peer {
  Measurement result;
  std::vector<std::string> command; ///< Empty once the peer is unavailable.

  void giveUp(std::string reason) { *this = {{result.peer, std::move(reason)}}; }
};

/// The first three of every list of peers.
enum PeerIndex : uint8_t { Executable, Jit, Dotnet };

/// Builds the program for each peer, in the scratch folder. `train` runs one as it will be timed, for its profile.
std::vector<Peer> buildPeers(const std::filesystem::path &source, const Command &options,
                             const std::filesystem::path &scratch, const std::function<void(Peer &)> &train);

/// A line of a tool's output that is likely to say what went wrong.
std::string firstProblem(const std::string &output);

} // namespace monocc
