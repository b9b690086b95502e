#include "jit/memory/clean_pages.h"

#include <doctest/doctest.h>

#include <cstdint>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace {

constexpr size_t pageSize = 4096;
/// A fault maps its neighbours too, so the test uses pages that are far from other constants.
constexpr size_t middle = 64 * pageSize;
alignas(pageSize) constexpr char constants[2 * middle] = {1};

bool isMapped(const char *address) {
  uint64_t entry = 0;
  int pagemap = open("/proc/self/pagemap", O_RDONLY);
  auto offset = static_cast<off_t>(reinterpret_cast<uintptr_t>(address) / pageSize * sizeof entry);
  REQUIRE(pread(pagemap, &entry, sizeof entry, offset) == sizeof entry);
  close(pagemap);
  return entry >> 63;
}

} // namespace

TEST_CASE("a page of constants is unmapped, unless it has been changed as a debugger would") {
  char *changed = const_cast<char *>(constants) + middle, *untouched = changed + pageSize;
  REQUIRE(mprotect(changed, pageSize, PROT_READ | PROT_WRITE) == 0);
  *static_cast<volatile char *>(changed) = 7;
  REQUIRE(mprotect(changed, pageSize, PROT_READ) == 0);
  REQUIRE(*static_cast<volatile char *>(untouched) == 0);
  REQUIRE(isMapped(untouched));

  monocc::releaseCleanPages();
  CHECK(!isMapped(untouched));
  CHECK(*static_cast<volatile char *>(changed) == 7);
}
