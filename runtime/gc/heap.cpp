// Small objects come from per-thread free lists, which are refilled a block at a time. They are of a kind of our own,
// because Boehm's usual kind adds a byte to each object and so turns 32 bytes into 48. Only arrays need that byte.
#include "runtime/gc/heap.h"

#include "runtime/gc/boehm.h"
#include "runtime/gc/collection_control.h"
#include "runtime/host/memory_limit.h"
#include "runtime/host/process.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace monocc::runtime {

constinit thread_local ThreadHeap *threadHeap = nullptr;

namespace {

static_assert(offsetof(ThreadHeap, cache) == 0, "code that allocates in line counts on it");

constexpr size_t minimumBytesBetweenCollections = size_t{24} << 20;
constexpr size_t pageSize = 4096, hugePageSize = size_t{2} << 20;

int exactKind;
uint64_t sizeLimit;      ///< 0 for none.
uint64_t stressInterval; ///< In allocations, from one collection to the next; 0 for the usual schedule.

/// Memory that is given up piece by piece when the heap is full, so that there is room to throw and catch the
/// exception.
class Reserve {
public:
  static constexpr size_t pieceSize = size_t{64} << 10;

  void restock() {
    for (std::atomic<void *> &piece : pieces)
      if (!piece && GC_get_free_bytes() + GC_get_unmapped_bytes() > 2 * pieces.size() * pieceSize)
        GC_free(piece.exchange(GC_malloc_atomic_uncollectable(pieceSize)));
  }

  bool release() {
    return std::ranges::any_of(pieces, [](std::atomic<void *> &piece) {
      void *memory = piece.exchange(nullptr);
      GC_free(memory);
      return memory;
    });
  }

private:
  std::array<std::atomic<void *>, 16> pieces{};
};
constinit Reserve reserve;

void *orOutOfMemory(void *memory, size_t size) {
  if (memory)
    return memory;
  // After a large request fails, there is usually room for the exception. If not, making it comes here again.
  if (size < Reserve::pieceSize && !reserve.release())
    fatal("Out of memory.");
  managed().outOfMemory();
  std::abort();
}

/// Asks for huge pages in the part by which the heap has grown, if it has. The collector does not say where that is,
/// but the block that it has just given out starts it; advice that strays changes no meaning.
bool adviseNewMemory(void *block, size_t size) {
  // The first part is left alone, so that a small program stays small and starts quickly.
  static std::atomic<size_t> requested, advised = hugePageSize;
  if (requested < hugePageSize / 2 && requested.fetch_add(size) + size < hugePageSize / 2)
    return false;
  size_t total = GC_get_heap_size() + GC_get_unmapped_bytes(), before = advised;
  if (total <= before || !advised.compare_exchange_strong(before, total))
    return false;
  madvise(static_cast<char *>(block) - reinterpret_cast<uintptr_t>(block) % pageSize, total - before, MADV_HUGEPAGE);
  return true;
}

/// The collector's tables take up to a tenth as much as the objects, and must fit too: if the kernel refuses it memory
/// for one, it leaves a block half made and crashes on it later.
void limitGrowth() {
  uint64_t most = sizeLimit - sizeLimit / 10;
  if (std::optional<uint64_t> left = addressSpaceLeft()) {
    constexpr uint64_t spare = 2 << 20;
    uint64_t fits = GC_get_heap_size() + GC_get_unmapped_bytes() + (*left - std::min(*left, spare)) / 5 * 4;
    most = most ? std::min(most, fits) : fits;
  }
  GC_set_max_heap_size(most);
}

/// It waits for the first managed allocation, by which time the JIT too has the program's settings.
void sizeHeap() {
  sizeLimit = heapLimit(program().settings, containerMemoryLimit());
  limitGrowth();
  // A heap that cannot grow is collected before an allocation fails.
  GC_set_max_retries(1);
  GC_expand_hp(sizeLimit ? std::min<size_t>(sizeLimit / 2, minimumBytesBetweenCollections)
                         : minimumBytesBetweenCollections);
  reserve.restock();
  if (const char *interval = std::getenv("MONOCC_GC_STRESS"))
    stressInterval = std::strtoull(interval, nullptr, 10);
}

/// The upkeep that only the slow paths of allocation can afford.
void doPeriodicUpkeep() {
  [[maybe_unused]] static const bool isSized = (sizeHeap(), true);
  endExhaustedRegion();
  static std::atomic<size_t> allocations, lastCollection;
  if (stressInterval && ++allocations % stressInterval == 0)
    GC_gcollect();
  size_t collection = GC_get_gc_no();
  if (lastCollection == collection || lastCollection.exchange(collection) == collection)
    return;
  reserve.restock();
  // Helper threads pay off only once a program has a heap to mark.
  static std::atomic<bool> hasMarkers;
  if (collection > 1 && !stressInterval && !hasMarkers.exchange(true))
    GC_start_mark_threads();
  limitGrowth(); // New threads and libraries have taken address space.
}

size_t lengthOf(void *list) {
  size_t length = 0;
  for (; list; list = *static_cast<void **>(list))
    ++length;
  return length;
}

uint64_t bytesIn(const AllocationCache &cache) {
  uint64_t bytes = 0;
  for (uint32_t granules = 1; granules <= AllocationCache::maxGranules; ++granules)
    bytes += lengthOf(cache.free[granules]) * granules * granuleSize;
  return bytes;
}

[[gnu::noinline]] void *refill(uint32_t granules) {
  doPeriodicUpkeep();
  size_t size = size_t{granules} * granuleSize;
  void *&list = threadHeap->cache.free[granules];
  // Under stress a list has one object, so that every allocation comes here. That function adds a byte.
  if (stressInterval)
    list = GC_generic_malloc(size - 1, exactKind);
  else
    GC_generic_malloc_many(size, exactKind, &list);
  adviseNewMemory(orOutOfMemory(list, size), pageSize);
  // A list has a page of objects, or less.
  threadHeap->bytesTaken += threadHeap->countsListsExactly ? lengthOf(list) * size : pageSize;
  return list;
}

[[gnu::noinline]] void *allocateLarge(size_t size, bool hasReferences) {
  doPeriodicUpkeep();
  auto *memory = static_cast<char *>(orOutOfMemory(hasReferences ? GC_malloc(size) : GC_malloc_atomic(size), size));
  threadHeap->bytesTaken += size;
  bool isNew = adviseNewMemory(memory, size);
  if (hasReferences)
    return memory;
  // The kernel clears new pages when they are first touched, which for part of a large array may be never.
  size_t leftToKernel = isNew && size >= hugePageSize ? size / pageSize * pageSize : 0;
  if (leftToKernel && madvise(memory, leftToKernel, MADV_DONTNEED) != 0)
    leftToKernel = 0;
  std::memset(memory + leftToKernel, 0, size - leftToKernel);
  return memory;
}

Object *allocate(TypeRecord *type, size_t granules) {
  void *memory = nullptr;
  if (granules <= AllocationCache::maxGranules) [[likely]] {
    void *&list = threadHeap->cache.free[granules];
    memory = list ? list : refill(granules);
    list = *static_cast<void **>(memory);
    // The link must be in the list before the type replaces it, should a collection stop the thread here.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  } else {
    memory = allocateLarge(granules * granuleSize, type->flags & TypeRecord::HasReferences);
  }
  return new (memory) Object{type};
}

} // namespace

void startHeap() {
  GC_set_all_interior_pointers(1);
  GC_set_no_dls(1);
  GC_set_dont_precollect(1);
  GC_set_finalize_on_demand(1);
  GC_set_java_finalization(1);
  GC_set_warn_proc(GC_ignore_warn_proc);
  GC_set_min_bytes_allocd(minimumBytesBetweenCollections);
  // Left to itself, the collector would take this to be the process's first thread.
  if (GC_stack_base base{}; gettid() != getpid() && GC_get_stack_base(&base) == GC_SUCCESS)
    GC_set_stackbottom(nullptr, &base);
  GC_init();
  GC_clear_roots();
  watchCollections();
  exactKind = static_cast<int>(GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, /*add size*/ 1, /*clear*/ 1));
}

int64_t threadHeapOffset() {
  return reinterpret_cast<char *>(&threadHeap) - static_cast<char *>(__builtin_thread_pointer());
}

uint64_t heapCapacity() { return sizeLimit ? sizeLimit : physicalMemory(); }

void addRoots(void *begin, void *end) { GC_add_roots(begin, end); }
void *allocateCollected(size_t size) { return orOutOfMemory(GC_malloc(size), size); }

void *allocateOrDie(size_t size) {
  do
    if (void *memory = GC_malloc(size))
      return memory;
  while (reserve.release());
  fatal("Out of memory.");
}

void *allocateRoot(size_t size) { return orOutOfMemory(GC_malloc_uncollectable(size), size); }
void freeRoot(void *memory) { GC_free(memory); }

[[gnu::noinline, gnu::zero_call_used_regs("all-gpr")]] void clearDeadFrames() {
  std::array<char, 16384> frames;
  explicit_bzero(frames.data(), frames.size());
}

void emptyAllocationCache() {
  threadHeap->bytesTaken -= bytesIn(threadHeap->cache);
  threadHeap->cache = {};
}

void allowForeignThreads() { GC_allow_register_threads(); }

bool registerStack() {
  if (GC_thread_is_registered())
    return false;
  GC_stack_base base{};
  GC_get_stack_base(&base);
  return GC_register_my_thread(&base) == GC_SUCCESS;
}

void unregisterStack() { GC_unregister_my_thread(); }

int createThread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  return GC_pthread_create(thread, attributes, run, argument);
}

extern "C" {

/// For lowered code alone: the optimiser is told that the object is all zeroes, and lowering writes the type again.
Object *monocc_new(TypeRecord *type) { return allocate(type, type->granules); }
Object *monocc_new_object(TypeRecord *type) { return allocate(type, type->granules); }

/// Makes strings and multi-dimensional arrays too, given their total length.
Object *monocc_new_array(TypeRecord *type, int64_t length) {
  if (length < 0 || length > maxArrayLength) [[unlikely]]
    managed().badArrayLength(length);
  size_t size = type->baseSize - absentHeaderSize + static_cast<size_t>(length) * (type->flags & UINT16_MAX);
  Object *array = allocate(type, granulesFor(size + arraySpareBytes));
  *reinterpret_cast<int32_t *>(array + 1) = static_cast<int32_t>(length);
  return array;
}

void monocc_heap_allow_foreign_threads() { allowForeignThreads(); }

/// Counting the objects of each new list would slow every program, so it starts with a thread's first question.
int64_t monocc_heap_allocated_by_thread() {
  ThreadHeap &thread = *threadHeap;
  thread.countsListsExactly = true;
  return static_cast<int64_t>(thread.bytesTaken - bytesIn(thread.cache));
}
}

} // namespace monocc::runtime
