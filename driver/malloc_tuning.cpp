#include "driver/malloc_tuning.h"

#include <cstdlib>
#include <filesystem>
#include <malloc.h>
#include <unistd.h>

namespace monocc {

void tuneMallocForBuilding(char **argv) {
  // Huge pages and longer free lists save a large build an eighth of its time. Only the loader can set them.
  constexpr const char *variable = "GLIBC_TUNABLES",
                       *tunables = "glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=2000";
  const char *given = std::getenv(variable);
  if (!given) {
    setenv(variable, tunables, /*replace=*/1);
    execv(std::filesystem::read_symlink("/proc/self/exe").c_str(), argv);
  }
  if (!given || std::string_view(given) == tunables)
    unsetenv(variable); // They are not meant for the SDK, or for the user's program.

  constexpr int heapStep = 16 << 20;
  mallopt(M_TOP_PAD, heapStep); // A large build would otherwise ask the kernel for memory ten thousand times.
}

} // namespace monocc
