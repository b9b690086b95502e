// Starts the runtime of a shared or static library.
#include "runtime/linked_program.h"
#include "runtime/threads/threads.h"

#include <cerrno>
#include <cstdlib>

namespace monocc::runtime {
namespace {

void startLibrary() {
  static LinkedHost host;
  if (!host.start(program_invocation_name, {.ownsProcess = false}))
    std::abort();
  initializeForHost();
}

} // namespace

/// Every export calls this first.
extern "C" void monocc_library_start() {
  if (currentThread()) [[likely]]
    return;
  static std::once_flag hasStarted;
  std::call_once(hasStarted, startLibrary);
}

} // namespace monocc::runtime
