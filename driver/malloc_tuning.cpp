#include "driver/malloc_tuning.h"

#include <cstdlib>
#include <filesystem>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace monocc {
namespace {

constexpr size_t hugePageSize = 2 << 20, heapStep = 8 * hugePageSize;

/// Of the heap that the first thread allocates from.
char *lastWholePageEnd() {
  auto *end = static_cast<char *>(sbrk(0));
  return end - reinterpret_cast<uintptr_t>(end) % hugePageSize;
}

/// The advice changes no contents, so it is harmless if malloc has used the page already, or has given it back.
void prepareHeapAsItGrows(const std::stop_token &stop, char *next) {
  for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(2)))
    for (; next < lastWholePageEnd(); next += hugePageSize)
      for (int advice : {MADV_HUGEPAGE, MADV_POPULATE_WRITE})
        madvise(next, hugePageSize, advice);
}

} // namespace

void tuneMallocForBuilding(char **argv) {
  // Only the loader can set these. With long lists for each thread, the shared ones for small blocks only cost time.
  constexpr const char *variable = "GLIBC_TUNABLES", *tunables = "glibc.malloc.tcache_count=2000:glibc.malloc.mxfast=0";
  const char *given = std::getenv(variable);
  if (!given) {
    setenv(variable, tunables, /*replace=*/1);
    execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), argv);
  }
  if (!given || std::string_view(given) == tunables)
    unsetenv(variable); // They are not meant for the SDK, or for the user's program.

  mallopt(M_TOP_PAD, heapStep); // A large build would otherwise ask the kernel for memory ten thousand times.
}

std::jthread startPreparingHeap() { return std::jthread(prepareHeapAsItGrows, lastWholePageEnd()); }

} // namespace monocc
