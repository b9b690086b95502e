#pragma once

#include "runtime/host/process.h"

namespace monocc::runtime {

struct StartOptions {
  /// Whether the runtime may set signal handlers.
  bool ownsProcess = true;
  /// Where `monocc_dispatch` jumps, with every argument intact, for a key that it lacks. By default the call fails.
  void *dispatchMiss = nullptr;
};

/// Starts the runtime for a program, on the calling thread.
void start(const ProgramRecord &program, Host &host, StartOptions options = {});

/// For a program that has no `Main`: prepares the class library, and gives the calling thread back to C.
void initializeForHost();

} // namespace monocc::runtime
