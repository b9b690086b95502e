#include "jit/memory/arena.h"

#include "frontend/support/text.h"

#include <bit>
#include <cassert>
#include <cerrno>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace monocc {
namespace {

constexpr uintptr_t usualAddress = 0x2000'0000'0000;
/// An executable is at the bottom of the address space, and its `brk` heap starts up to 1 GB above it.
constexpr uintptr_t nearLimit = uintptr_t{2} << 30;
/// By placement. An arena takes seven times as much, and the first two must fit in 2 GB together.
constexpr size_t segmentCapacities[] = {size_t{240} << 20, size_t{48} << 20, size_t{80} << 20};

char *checked(void *memory) {
  if (memory == MAP_FAILED)
    throw Error("the JIT cannot reserve executable memory: {}", std::strerror(errno))
        .note("an executable from `monocc build --no-jit` needs none");
  return static_cast<char *>(memory);
}

// Each of these puts executable pages at the address, and gives another at which they can be written.

/// Null under qemu. With an old size of zero, `mremap` makes a second mapping of shared pages.
char *mapPagesTwice(char *code, size_t size) {
  checked(mmap(code, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0));
  void *second = mremap(code, 0, size, MREMAP_MAYMOVE);
  if (second == MAP_FAILED)
    return nullptr;
  return checked(mprotect(second, size, PROT_READ | PROT_WRITE) == 0 ? second : MAP_FAILED);
}

/// The second choice, because `ulimit -f` applies to it.
char *mapFileTwice(char *code, size_t size) {
  int file = memfd_create("monocc-jit", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, static_cast<off_t>(size)) != 0)
    checked(MAP_FAILED);
  checked(mmap(code, size, PROT_READ | PROT_EXEC, MAP_SHARED | MAP_FIXED, file, 0));
  char *second = checked(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0));
  close(file);
  return second;
}

/// Four sizes to each power of two, so that a freed block soon finds another use.
size_t blockSizeFor(size_t size) {
  return alignUp(size, std::max(std::bit_floor(size) / 4, Arena::transientAlignment));
}

} // namespace

Arena::Arena(Placement placement) : segmentCapacity(segmentCapacities[static_cast<size_t>(placement)]) {
  uintptr_t wanted = placement == Placement::Usual
                         ? usualAddress
                         : (placement == Placement::Framework ? usualAddress : nearLimit) - size();
  base = checked(mmap(reinterpret_cast<void *>(wanted), size(), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  if (placement != Placement::Usual && reinterpret_cast<uintptr_t>(base) != wanted)
    throw Error("the JIT cannot reserve its memory: the addresses from {:#x} are in use", wanted);

  writable = mapPagesTwice(base, codeCapacity());
  isEmulated = !writable;
  if (isEmulated)
    writable = mapFileTwice(base, codeCapacity());
}

bool Arena::isAtUsualAddress() const { return reinterpret_cast<uintptr_t>(base) == usualAddress; }

bool Arena::holds(const void *address) const {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(base) < size();
}

CodePlace Arena::takeCodeSpace(size_t start) const {
  if (codeSize + transientSize > codeCapacity())
    throw Error("the JIT has used all {} MB of its space for code", codeCapacity() >> 20);
  return placeOf(base + start);
}

CodePlace Arena::allocateCode(size_t size, size_t alignment) {
  size_t start = alignUp(codeSize, alignment);
  codeSize = start + size;
  return takeCodeSpace(start);
}

CodePlace Arena::allocateTransientCode(size_t size) {
  std::vector<const char *> &blocks = freeBlocks[blockSizeFor(size)];
  if (blocks.empty())
    return takeCodeSpace(codeCapacity() - (transientSize += blockSizeFor(size)));
  CodePlace block = placeOf(blocks.back());
  blocks.pop_back();
  std::memset(block.writable, 0, size);
  return block;
}

void Arena::freeTransientCode(const char *start, size_t size) {
  // Before 8.1, qemu would go on running its translation of the old code.
  if (!isEmulated)
    freeBlocks[blockSizeFor(size)].push_back(start);
}

char *Arena::addressOf(Location location) const {
  if (location.offset > segmentCapacity)
    throw Error("the JIT has used all {} MB of its space for static data", segmentCapacity >> 20);
  return base + codeCapacity() + static_cast<size_t>(location.segment) * segmentCapacity + location.offset;
}

Location Arena::locationOf(const void *address) const {
  assert(address >= base + codeCapacity() && address < static_cast<void *>(scratch().data()) && "it is in a segment");
  size_t offset = static_cast<const char *>(address) - base - codeCapacity();
  return {static_cast<Segment>(offset / segmentCapacity), offset % segmentCapacity};
}

std::span<void *> Arena::scratch() const {
  return {reinterpret_cast<void **>(base + size() - segmentCapacity), segmentCapacity / sizeof(void *)};
}

} // namespace monocc
