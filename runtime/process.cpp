#include "runtime/process.h"

#include "runtime/heap.h"
#include "runtime/threads.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sched.h>
#include <unistd.h>

namespace monocc::runtime {
namespace {

const ProgramRecord *currentProgram;

void onMemoryFault(int /*signal*/, siginfo_t *info, void * /*context*/) {
  if (ThreadState *thread = currentThread; thread && thread->isNearStackLimit(info->si_addr))
    report({"Stack overflow.\n"});
  else
    report({"Fatal error. System.AccessViolationException: Attempted to read or write protected memory.\n"});
  std::abort();
}

void installSignalHandlers() {
  struct sigaction action{};
  action.sa_sigaction = onMemoryFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  // The class library expects a write to a closed pipe to fail, not to end the process.
  std::signal(SIGPIPE, SIG_IGN);
}

/// The number of processors that the container's quota pays for, or 0 if it has none.
long processorQuota() {
  long quota = 0, period = 0;
  if (std::FILE *file = std::fopen("/sys/fs/cgroup/cpu.max", "re")) {
    char line[64] = {};
    char *rest = std::fgets(line, sizeof line, file);
    if (rest) {
      quota = std::strtol(line, &rest, 10);
      period = std::strtol(rest, nullptr, 10);
    }
    std::fclose(file);
  }
  return quota > 0 && period > 0 ? (quota + period - 1) / period : 0;
}

} // namespace

void start(const ProgramRecord &program) {
  currentProgram = &program;
  startHeap();
  attachThread();
  installSignalHandlers();
}

const ProgramRecord &program() { return *currentProgram; }

void report(std::initializer_list<std::string_view> parts) {
  for (std::string_view part : parts)
    if (write(STDERR_FILENO, part.data(), part.size()) < 0)
      return;
}

void fatal(std::string_view cause) {
  report({"Fatal error. ", cause, "\n"});
  std::abort();
}

extern "C" {

const ProgramRecord *monocc_current_program() { return currentProgram; }

void monocc_report(const char *text, int32_t length) { report({{text, static_cast<size_t>(length)}}); }

int32_t monocc_processor_count() {
  if (const char *setting = std::getenv("DOTNET_PROCESSOR_COUNT"))
    if (long count = std::strtol(setting, nullptr, 10); count > 0 && count <= UINT16_MAX)
      return static_cast<int32_t>(count);
  cpu_set_t allowed;
  long count =
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  long quota = processorQuota();
  return static_cast<int32_t>(quota > 0 && quota < count ? quota : count);
}

char **monocc_environment() { return environ; }
}

} // namespace monocc::runtime
