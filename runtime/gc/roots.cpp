// The mark table finds the old object around an address. Young objects are in no table, so that making one costs no
// more than moving a pointer: the few addresses that may be theirs are sorted, and the areas that those fall in are
// walked from object to object.
#include "runtime/gc/roots.h"

#include "runtime/gc/space.h"
#include "runtime/gc/world.h"
#include "runtime/host/process.h"

#include <cstdlib>

namespace monocc::runtime {

/// Its memory follows it.
struct alignas(granuleSize) RootBlock {
  RootBlock *next;
  size_t size, capacity;

  char *memory() { return reinterpret_cast<char *>(this + 1); }
};

namespace {

struct RootRange {
  const void *begin, *end;
};

constinit MappedVector<RootRange> staticRanges;
constinit MappedVector<char *> unresolved;

class RootFinder {
public:
  RootFinder(MappedVector<Object *> &found, bool wantsOld) : found(found), wantsOld(wantsOld) {
    found.clear();
    unresolved.clear();
  }

  /// A stack has gaps that ASan has poisoned, and native code may be writing to it.
  [[clang::no_sanitize("address", "thread")]] size_t scan(const void *begin, const void *end) {
    Extent heap = space.used();
    const auto *first = static_cast<char *const *>(begin), *last = static_cast<char *const *>(end);
    for (char *const *word = first; word < last; ++word)
      if (char *address = *word; address >= heap.begin && address < heap.end)
        add(address);
    return (last - first) * sizeof *first;
  }

  void resolve(std::span<const YoungArea> areas) {
    std::ranges::sort(unresolved);
    const YoungArea *area = areas.data(), *areasEnd = area + areas.size();
    char *position = nullptr; // Nothing before this is still to be found.
    for (char *address : unresolved) {
      while (area != areasEnd && area->filled <= address)
        ++area;
      if (area == areasEnd)
        return;
      for (position = std::max(position, area->begin); position <= address;)
        position = step(position, address, *area);
    }
  }

private:
  [[gnu::noinline]] void add(char *address) {
    Object *old = space.marks.objectAround(address);
    if (!old)
      unresolved.push(address);
    else if (wantsOld)
      found.push(old);
  }

  /// Passes one object or gap, and notes the object if it holds the address.
  char *step(char *position, const char *address, const YoungArea &area) {
    if (char *free = space.marks.firstFree({position, area.filled}); free != position)
      return free;
    Object *object = objectAt(position);
    if (!object->type)
      return position + granuleSize;
    char *end = position + sizeOf(object);
    if (address < end)
      found.push(object);
    return end;
  }

  MappedVector<Object *> &found;
  bool wantsOld;
};

[[clang::no_sanitize("address", "thread")]] void findOnStack(const ThreadHeap &thread, std::span<AddressRange> ranges) {
  const auto *first = std::bit_cast<const char *const *>(thread.stoppedAt);
  for (const char *word : std::span(first, reinterpret_cast<const char *const *>(thread.stackEnd)))
    if (auto range = std::ranges::upper_bound(ranges, word, {}, &AddressRange::end);
        range != ranges.end() && range->begin <= word)
      range->isFound = true;
}

} // namespace

void Roots::find(std::span<const YoungArea> areas, bool isFull) {
  bytesScanned = 0;
  RootFinder stacks(ofStacks, /*wantsOld=*/true);
  for (ThreadHeap *thread = firstThread(); thread; thread = thread->next)
    bytesScanned += stacks.scan(std::bit_cast<const void *>(thread->stoppedAt), thread->stackEnd);
  stacks.resolve(areas);

  RootFinder statics(ofStatics, isFull);
  for (auto [begin, end] : staticRanges)
    bytesScanned += statics.scan(begin, end);
  for (ThreadHeap *thread = firstThread(); thread; thread = thread->next) {
    bytesScanned += statics.scan(thread->nearRoots.begin(), thread->nearRoots.end());
    for (RootBlock *block = thread->rootBlocks; block; block = block->next)
      bytesScanned += statics.scan(block->memory(), block->memory() + block->size);
  }
  statics.resolve(areas);
}

void findOnStacks(std::span<AddressRange> ranges) {
  whileNative([&] {
    HeapLock lock;
    stopWorld();
    for (ThreadHeap *thread = firstThread(); thread; thread = thread->next)
      findOnStack(*thread, ranges);
    resumeWorld();
  });
}

void addRoots(const void *begin, const void *end) {
  HeapLock lock;
  if (RootRange *known = std::ranges::find(staticRanges, begin, &RootRange::begin); known != staticRanges.end())
    known->end = end;
  else
    staticRanges.push({begin, end});
}

void *allocateThreadRoots(size_t size) {
  constexpr size_t usualCapacity = 1024;
  size = granulesFor(size) * granuleSize;
  RootBlock *block = threadHeap->rootBlocks;
  if (!block || block->capacity - block->size < size) {
    size_t capacity = std::max(size, usualCapacity);
    void *memory = std::calloc(1, sizeof(RootBlock) + capacity);
    if (!memory)
      fatal("Out of memory.");
    block = new (memory) RootBlock{block, 0, capacity};
  }
  Uninterruptible scope;
  threadHeap->rootBlocks = block;
  return block->memory() + std::exchange(block->size, block->size + size);
}

void freeThreadRoots(ThreadHeap &thread) {
  while (RootBlock *block = thread.rootBlocks) {
    thread.rootBlocks = block->next;
    std::free(block);
  }
}

} // namespace monocc::runtime
