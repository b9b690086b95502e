// Starts the runtime of a shared or static library. Each library has its own collector, and a process may have several.
#include "runtime/boehm.h"
#include "runtime/linked_program.h"
#include "runtime/threads.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace monocc::runtime {
namespace {

/// Excludes the other libraries of this process, with which this one shares no symbol. Gives what `close` releases.
int takeTurn() {
  int file = open("/proc/self/comm", O_RDONLY | O_CLOEXEC);
  while (flock(file, LOCK_EX) != 0 && errno == EINTR) {
  }
  return file;
}

/// A real-time signal that nothing else handles. The collector replaces the handler that marks it as taken.
int claimSignal() {
  for (int number = SIGRTMAX - 1; number > SIGRTMIN; --number) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL &&
        std::signal(number, SIG_IGN) != SIG_ERR)
      return number;
  }
  fatal("no real-time signal is free for the collector");
}

GC_on_collection_event_proc otherListener;

/// Two collectors that stopped each other's threads would wait for ever.
void onCollectionEvent(GC_EventType event) {
  static int turn;
  if (event == GC_EVENT_PRE_STOP_WORLD)
    turn = takeTurn();
  else if (event == GC_EVENT_POST_START_WORLD)
    close(turn);
  if (otherListener)
    otherListener(event);
}

/// Servers often block every signal in their workers, which could then never be stopped.
void unblockCollectorSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, GC_get_suspend_signal());
  sigaddset(&signals, GC_get_thr_restart_signal());
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void startLibrary() {
  int turn = takeTurn();
  GC_set_suspend_signal(claimSignal());
  GC_set_thr_restart_signal(claimSignal());
  close(turn);
  unblockCollectorSignals();
  if (!startLinkedProgram(program_invocation_name, {.ownsProcess = false}))
    std::abort();
  otherListener = GC_get_on_collection_event();
  GC_set_on_collection_event(onCollectionEvent);
  managed().initialize();
}

} // namespace

/// Every export calls this first.
extern "C" void monocc_library_start() {
  if (currentThread) [[likely]]
    return;
  static std::once_flag hasStarted;
  std::call_once(hasStarted, startLibrary);
  unblockCollectorSignals();
}

} // namespace monocc::runtime
