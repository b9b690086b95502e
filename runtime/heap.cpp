// Small objects come from per-thread free lists, which are refilled a block at a time. They are of a kind of our own,
// because Boehm's usual kind adds a byte to each object and so turns 32 bytes into 48. Only arrays need that byte:
// a byref just past the last element must still keep its array alive.
#include "runtime/heap.h"

#include "runtime/boehm.h"
#include "runtime/process.h"
#include "runtime/threads.h"

#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace monocc::runtime {
namespace {

constexpr size_t minimumBytesBetweenCollections = size_t{24} << 20;
constexpr int64_t maxArrayLength = 0x7FFFFFC7;
constexpr uint32_t absentHeaderSize = 8; // `baseSize` counts a header that we do not allocate.

int exactKind;

[[noreturn]] void outOfMemory() {
  managed().outOfMemory();
  std::abort();
}

template <class T> T *orOutOfMemory(T *memory) {
  if (!memory)
    outOfMemory();
  return memory;
}

[[gnu::noinline]] void *refill(uint32_t granules) {
  // Helper threads pay off only once a program has a heap to mark.
  static std::atomic<bool> hasMarkers;
  if (GC_get_gc_no() > 1 && !hasMarkers.exchange(true))
    GC_start_mark_threads();
  void *&list = currentThread->cache.free[granules];
  GC_generic_malloc_many(size_t{granules} * granuleSize, exactKind, &list);
  return orOutOfMemory(list);
}

[[gnu::noinline]] void *allocateLarge(size_t size, bool hasReferences) {
  if (hasReferences)
    return orOutOfMemory(GC_malloc(size));
  return std::memset(orOutOfMemory(GC_malloc_atomic(size)), 0, size);
}

Object *allocate(TypeRecord *type, size_t granules) {
  void *memory = nullptr;
  if (granules <= AllocationCache::maxGranules) [[likely]] {
    void *&list = currentThread->cache.free[granules];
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
  GC_expand_hp(minimumBytesBetweenCollections);
  exactKind = static_cast<int>(GC_new_kind(GC_new_free_list(), GC_DS_LENGTH, /*add size*/ 1, /*clear*/ 1));
}

void addRoots(void *begin, void *end) { GC_add_roots(begin, end); }
void *allocateCollected(size_t size) { return orOutOfMemory(GC_malloc(size)); }
void *allocateRoot(size_t size) { return orOutOfMemory(GC_malloc_uncollectable(size)); }
void freeRoot(void *memory) { GC_free(memory); }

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

Object *monocc_new(TypeRecord *type) { return allocate(type, type->granules); }

/// Makes strings and multi-dimensional arrays too, given their total length.
Object *monocc_new_array(TypeRecord *type, int64_t length) {
  if (length < 0 || length > maxArrayLength) [[unlikely]]
    managed().badArrayLength(length);
  size_t size = type->baseSize - absentHeaderSize + static_cast<size_t>(length) * (type->flags & UINT16_MAX);
  Object *array = allocate(type, size / granuleSize + 1);
  *reinterpret_cast<int32_t *>(array + 1) = static_cast<int32_t>(length);
  return array;
}

void monocc_heap_allow_foreign_threads() { allowForeignThreads(); }

void monocc_heap_collect() {
  // Dead frames below this one could otherwise keep objects alive when the collector's own frames reuse them.
  constexpr size_t staleStackSize = 16384;
  explicit_bzero(__builtin_alloca_with_align(staleStackSize, 128), staleStackSize);
  GC_gcollect();
}

int64_t monocc_heap_collections() { return static_cast<int64_t>(GC_get_gc_no()); }
int64_t monocc_heap_size() { return static_cast<int64_t>(GC_get_heap_size()); }
int64_t monocc_heap_in_use() { return static_cast<int64_t>(GC_get_memory_use()); }
int64_t monocc_heap_allocated() { return static_cast<int64_t>(GC_get_total_bytes()); }
}

} // namespace monocc::runtime
