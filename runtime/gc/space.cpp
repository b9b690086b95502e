#include "runtime/gc/space.h"

#include "contract/processor.h"
#include "runtime/host/futex.h"
#include "runtime/host/memory_limit.h"
#include "runtime/host/process.h"

#include <climits>
#include <cstring>
#include <sys/mman.h>

namespace monocc::runtime {

constinit Space space;

namespace {

constexpr size_t megabyte = size_t{1} << 20, hugePageSize = 2 * megabyte, kernelPageSize = hostProcessor.pageSize;

// The heap's bytes for each byte of a table.
constexpr size_t markRatio = MarkTable::bytesPerWord / sizeof(uint64_t);
constexpr size_t suppressionRatio = size_t{granuleSize} * CHAR_BIT;

size_t roundUp(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }
size_t tableSize(size_t heapSize, size_t ratio) { return roundUp(heapSize / ratio, kernelPageSize); }

/// Objects never move, so a large one may need new addresses although there is memory for it.
size_t addressesFor(uint64_t limit) {
  uint64_t wanted = 2 * (limit ? std::min(limit, 2 * physicalMemory()) : physicalMemory()) + 64 * megabyte;
  // Stacks, libraries and malloc need addresses too.
  if (std::optional<uint64_t> left = addressSpaceLeft())
    wanted = std::min(wanted, *left / 2);
  return roundUp(wanted, hugePageSize);
}

} // namespace

void Space::reserve(uint64_t limit) {
  void *memory = MAP_FAILED;
  for (reserved = addressesFor(limit);; reserved = reserved / 2 / hugePageSize * hugePageSize) {
    if (reserved < hugePageSize)
      fatal("there are no addresses left for the heap");
    size_t tables =
        tableSize(reserved, markRatio) + tableSize(reserved, suppressionRatio) + tableSize(reserved, pageSize);
    memory = mmap(nullptr, hugePageSize + reserved + tables, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED)
      break;
  }

  // The first megabyte has small pages, so that a small program stays small and starts quickly.
  auto address = reinterpret_cast<uintptr_t>(memory);
  base = top = static_cast<char *>(memory) + (roundUp(address + megabyte, hugePageSize) - megabyte - address);
  adviseHugePages(MADV_HUGEPAGE);
  markWords = base + reserved;
  suppressed = reinterpret_cast<uint8_t *>(markWords + tableSize(reserved, markRatio));
  isResident = reinterpret_cast<bool *>(suppressed + tableSize(reserved, suppressionRatio));
  marks.place(base, markWords);

  // The tables count towards a limit too, and come to less than a 32nd.
  pageLimit = (limit ? std::min(limit - limit / 32, reserved) : reserved) / pageSize;
}

void Space::adviseHugePages(int advice) { madvise(base + megabyte, reserved - megabyte, advice); }

/// A hypervisor may take back its guest's free huge pages, and the kernel may have to compact memory to find one. A
/// huge page then costs several times as much as its small ones, which only a program that runs on makes up for.
void Space::avoidHugePagesIfSlow(char *freshPage) {
  constexpr int64_t slowFault = 1'000'000, shortRun = 2'000'000'000;
  int64_t start = monotonicNanoseconds();
  *static_cast<volatile char *>(freshPage) = 0;
  if (monotonicNanoseconds() - start < slowFault)
    return;
  adviseHugePages(MADV_NOHUGEPAGE);
  pages = Pages::SmallForNow;
  smallPagesEnd = start + shortRun;
}

bool Space::commit(size_t size) {
  size = std::min(roundUp(size + committed / 8, hugePageSize) + megabyte, reserved);
  auto open = [&](void *table, size_t ratio) {
    size_t before = tableSize(committed, ratio), added = tableSize(size, ratio) - before;
    return added == 0 || mprotect(static_cast<char *>(table) + before, added, PROT_READ | PROT_WRITE) == 0;
  };
  if (!open(base, 1) || !open(markWords, markRatio) || !open(suppressed, suppressionRatio) ||
      !open(isResident, pageSize))
    return false;
  if (pages == Pages::HugeOnTrial && committed > 0 && size > committed)
    avoidHugePagesIfSlow(base + committed);
  committed = size;
  return true;
}

std::optional<char *> Space::populate(Extent extent, uint64_t spare) {
  if (pages == Pages::SmallForNow && monotonicNanoseconds() > smallPagesEnd) {
    adviseHugePages(MADV_HUGEPAGE); // The kernel joins the small ones in the background.
    pages = Pages::Huge;
  }

  size_t first = pageOf(extent.begin), end = pageOf(extent.end - 1) + 1;
  size_t knownEnd = std::clamp(committed / pageSize, first, end);
  size_t added = end - first - std::count(isResident + first, isResident + knownEnd, true);
  if (added == 0) {
    top = std::max(top, extent.end);
    return extent.end;
  }
  if (residentPages + added + spare / pageSize > pageLimit || (end > knownEnd && !commit(end * pageSize)))
    return std::nullopt;

  size_t clean = knownEnd;
  while (clean > first && !isResident[clean - 1])
    --clean;
  std::fill(isResident + first, isResident + end, true);
  residentPages += added;
  top = std::max(top, extent.end);
  return std::clamp(base + clean * pageSize, extent.begin, extent.end);
}

void Space::release(Extent extent, uint64_t goal) {
  size_t first = pageOf(extent.begin + pageSize - 1), end = std::min(pageOf(extent.end), committed / pageSize);
  while (end > first && residentBytes() > goal) {
    size_t page = end;
    for (; page > first && isResident[page - 1] && residentBytes() > goal; --residentPages)
      isResident[--page] = false;
    // Locked memory cannot be given back, but must be zero all the same.
    if (size_t size = (end - page) * pageSize; size && madvise(base + page * pageSize, size, MADV_DONTNEED) != 0)
      std::memset(base + page * pageSize, 0, size);
    end = page == end ? end - 1 : page;
  }
}

void Space::poison(Extent extent) const {
  constexpr int pattern = 0xDB;
  for (char *next = extent.begin, *end = std::min(extent.end, top); next < end;) {
    char *pageEnd = std::min(end, base + (pageOf(next) + 1) * pageSize);
    if (isResident[pageOf(next)])
      std::memset(next, pattern, pageEnd - next);
    next = pageEnd;
  }
}

bool Space::isSuppressed(const Object *object) const {
  size_t granule = (reinterpret_cast<const char *>(object) - base) / granuleSize;
  return std::atomic_ref(suppressed[granule / CHAR_BIT]).load(std::memory_order_relaxed) >> granule % CHAR_BIT & 1;
}

void Space::setSuppressed(const Object *object, bool value) {
  if (isSuppressed(object) == value)
    return;
  size_t granule = (reinterpret_cast<const char *>(object) - base) / granuleSize;
  std::atomic_ref bits(suppressed[granule / CHAR_BIT]);
  auto bit = static_cast<uint8_t>(1 << granule % CHAR_BIT);
  if (value)
    bits |= bit;
  else
    bits &= ~bit;
}

} // namespace monocc::runtime
