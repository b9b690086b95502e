#pragma once

#include "driver/bench_peers.h"

namespace monocc {

/// Starts each peer on a port of its own, warms it up, and then runs the load command against each in turn.
void timeServices(std::span<Peer> peers, const Command &options);

} // namespace monocc
