#include "runtime/host/process.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <optional>
#include <sched.h>
#include <string>
#include <unistd.h>
#include <utility>

namespace monocc::runtime {
namespace {

const ProgramRecord *currentProgram;
Host *currentHost;
thread_local std::optional<std::string> pendingError;
constinit std::mutex totalsLock;
JitTotals processTotals;
thread_local JitTotals threadTotals;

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

void setProgram(const ProgramRecord &program, Host &host) {
  currentProgram = &program;
  currentHost = &host;
}

const ProgramRecord &program() { return *currentProgram; }
Host &host() { return *currentHost; }

void countCompilation(const JitTotals &work) {
  std::scoped_lock held(totalsLock);
  for (JitTotals *totals : {&processTotals, &threadTotals})
    *totals = {totals->methods + work.methods, totals->ilBytes + work.ilBytes, totals->nanoseconds + work.nanoseconds};
}

pthread_key_t newThreadKey(void (*onThreadExit)(void *)) {
  pthread_key_t key = 0;
  if (pthread_key_create(&key, onThreadExit) != 0)
    fatal("the process has no thread-specific key to spare");
  return key;
}

void setHostError(std::string_view text) { pendingError = text; }

const char *takeHostError() {
  if (!pendingError)
    return nullptr;
  thread_local std::string taken;
  taken = *std::exchange(pendingError, std::nullopt);
  return taken.c_str();
}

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

const TraceEntry *monocc_frames_at(uintptr_t returnAddress, int32_t *count) {
  Frames frames = host().framesAt(reinterpret_cast<const char *>(returnAddress));
  *count = static_cast<int32_t>(frames.size());
  return frames.data();
}
TypeRecord *monocc_array_type(TypeRecord *element, uint32_t rank) { return host().findArrayType(element, rank); }
void *monocc_open_framework_library(const char *name) { return host().openFrameworkLibrary(name); }
const char *monocc_assembly_path(AssemblyRecord *assembly) { return host().pathOf(assembly); }
void monocc_note_use(TypeRecord *type) { host().noteUse(type); }
void monocc_set_host_error(const char *text) { setHostError(text); }

void monocc_jit_totals(bool isForThread, JitTotals *totals) {
  std::scoped_lock held(totalsLock);
  *totals = isForThread ? threadTotals : processTotals;
}

void monocc_exit(int32_t status) {
  host().finish();
  std::exit(status);
}

char **monocc_environment() { return environ; }
}

} // namespace monocc::runtime
