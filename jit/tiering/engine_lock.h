#pragma once

#include "frontend/types/assembly.h"

#include <functional>
#include <mutex>

namespace monocc {

/// The one lock over the type system, the live image and the compilers, none of which is safe for concurrent use.
struct EngineLock {
  /// For a thread that may run LLVM.
  static constexpr unsigned compilerStackSize = 16 << 20;

  /// For work that running code asks for. It gets the lock and enough stack for LLVM. A failure ends the process.
  /// If the work throws UnboundToken, the program is asked, and the work starts again.
  void *enter(const std::function<void *()> &work);
  /// The same, for work that lets go of the lock for a while.
  void *enter(const std::function<void *(std::unique_lock<std::mutex> &)> &work);

  std::mutex mutex;
  /// Runs the program's load contexts and handlers, and so is called without the lock.
  std::function<void(const UnboundToken &)> askProgram;
};

} // namespace monocc
