// Each shared or static library has its own collector, and a process may have several.
#include "runtime/gc/boehm.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"

#include <cerrno>
#include <csignal>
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

} // namespace

void unblockCollectorSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, GC_get_suspend_signal());
  sigaddset(&signals, GC_get_thr_restart_signal());
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

void startBesideOtherCollectors(void (*start)()) {
  int turn = takeTurn();
  GC_set_suspend_signal(claimSignal());
  GC_set_thr_restart_signal(claimSignal());
  close(turn);
  unblockCollectorSignals();

  start();
  otherListener = GC_get_on_collection_event();
  GC_set_on_collection_event(onCollectionEvent);
}

} // namespace monocc::runtime
