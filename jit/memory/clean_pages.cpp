#include "jit/memory/clean_pages.h"

#include <algorithm>
#include <cstdint>
#include <fcntl.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace monocc {
namespace {

/// Of the loaded file that holds this code: those that the program cannot write to.
std::vector<std::pair<uintptr_t, uintptr_t>> readOnlyRanges() {
  std::vector<std::pair<uintptr_t, uintptr_t>> ranges;
  auto visit = [](dl_phdr_info *file, size_t, void *state) -> int {
    auto &found = *static_cast<decltype(ranges) *>(state);
    found.clear();
    for (const Elf64_Phdr &segment : std::span(file->dlpi_phdr, file->dlpi_phnum))
      if (segment.p_type == PT_GNU_RELRO || (segment.p_type == PT_LOAD && !(segment.p_flags & PF_W)))
        found.emplace_back(file->dlpi_addr + segment.p_vaddr, file->dlpi_addr + segment.p_vaddr + segment.p_filesz);
    auto here = reinterpret_cast<uintptr_t>(&releaseCleanPages);
    return std::ranges::any_of(found, [&](auto range) { return range.first <= here && here < range.second; });
  };
  dl_iterate_phdr(visit, &ranges);
  return ranges;
}

/// By its entry in `/proc/self/pagemap`. A relocation or a breakpoint gives a page contents that its file does not
/// have.
bool isCleanAndMapped(uint64_t entry) {
  constexpr uint64_t isPresent = uint64_t{1} << 63, isOfFile = uint64_t{1} << 61;
  return (entry & isPresent) && (entry & isOfFile);
}

} // namespace

void releaseCleanPages() {
  int pagemap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  if (pagemap < 0)
    return;

  const size_t pageSize = getpagesize();
  for (auto [start, end] : readOnlyRanges()) {
    size_t first = (start + pageSize - 1) / pageSize;
    std::vector<uint64_t> entries(std::max(first, end / pageSize) - first);
    size_t size = entries.size() * sizeof(uint64_t);
    if (pread(pagemap, entries.data(), size, static_cast<off_t>(first * sizeof(uint64_t))) !=
        static_cast<ssize_t>(size))
      continue;
    for (auto run = entries.begin(); (run = std::find_if(run, entries.end(), isCleanAndMapped)) != entries.end();) {
      auto runEnd = std::find_if_not(run, entries.end(), isCleanAndMapped);
      madvise(reinterpret_cast<void *>((first + (run - entries.begin())) * pageSize), (runEnd - run) * pageSize,
              MADV_DONTNEED);
      run = runEnd;
    }
  }
  close(pagemap);
}

} // namespace monocc
