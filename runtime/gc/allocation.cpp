// Makes objects. monocc/passes/thread_fast_paths.cpp does the first step in line: it takes from the thread's small run.
#include "runtime/gc/collector.h"
#include "runtime/gc/finalization.h"
#include "runtime/gc/space.h"
#include "runtime/gc/world.h"
#include "runtime/host/process.h"

#include <cstdlib>
#include <cstring>

namespace monocc::runtime {
namespace {

/// A larger object that does not fit in the small run's hole leaves that hole to smaller ones.
constexpr size_t maxSmallSize = 256;
/// A larger one has a range to itself.
constexpr size_t maxMediumSize = FreeSpace::chunkSize / 4;

/// Moves on to the next hole of the run that is large enough. Those that it passes are zeroed too, so that the run can
/// be walked.
[[gnu::noinline]] bool findHole(Run &run, size_t size) {
  Uninterruptible scope;
  while (run.room() < size && run.limit != run.end) {
    char *begin = space.marks.firstFree({run.limit, run.end});
    char *end = space.marks.firstUsed({begin, reachOfHole(*threadHeap, run, begin)});
    std::memset(begin, 0, end - begin);
    enterHole(*threadHeap, run, {begin, end});
  }
  return run.room() >= size;
}

[[noreturn, gnu::noinline]] void throwOutOfMemory() {
  clearDeadFrames();
  managed().outOfMemory();
  std::abort();
}

/// A collection does not scan the frames of `work`, where addresses of objects that are long dead may linger.
template <class Work> void mayCollect(Work work) {
  whileNative([&] {
    locked(work);
    announceFinalizers();
  });
}

/// Gives a run whose current hole has room. Unless `needsZeroes`, a large object's hole may hold anything.
[[gnu::noinline]] Run &makeRoom(size_t size, bool needsZeroes) {
  // Under stress the small run stays empty, so that every allocation comes here.
  bool isStressed = collector.stressInterval != 0, isLarge = size > maxMediumSize;
  if (isStressed)
    mayCollect([] { collector.stress(); });

  Run &run = isLarge ? threadHeap->large : size > maxSmallSize || isStressed ? threadHeap->medium : threadHeap->small;
  while (run.room() < size && !findHole(run, size)) {
    std::optional<size_t> unzeroed;
    mayCollect([&] { unzeroed = collector.refill(run, size, isLarge); });
    if (!unzeroed)
      throwOutOfMemory();
    if (needsZeroes || !isLarge)
      std::memset(run.cursor, 0, *unzeroed);
  }
  return run;
}

[[gnu::always_inline]] inline Run &runWithRoom(size_t size, bool needsZeroes = true) {
  return threadHeap->small.room() >= size ? threadHeap->small : makeRoom(size, needsZeroes);
}

/// A collection may stop the thread anywhere in this. Until the cursor moves, it takes the object for part of the hole.
[[gnu::always_inline]] inline Object *allocate(Run &run, TypeRecord *type, size_t size,
                                               std::optional<uint64_t> length) {
  __builtin_prefetch(run.cursor + zeroingStep);
  auto *object = new (run.cursor) Object{type};
  if (length)
    std::memcpy(run.cursor + arrayLengthOffset, &*length, sizeof *length);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  run.cursor += size;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return object;
}

[[gnu::noinline]] Object *allocateAligned(TypeRecord *type, size_t size, int64_t length, bool needsZeroes) {
  constexpr size_t lineSize = 64;
  Run &run = runWithRoom(size + lineSize - granuleSize, needsZeroes);
  size_t gap = -reinterpret_cast<uintptr_t>(run.cursor + arrayBoundsOffset) % lineSize;
  std::memset(run.cursor, 0, gap); // A walk of the run steps over zeroes.
  std::atomic_signal_fence(std::memory_order_seq_cst);
  run.cursor += gap;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return allocate(run, type, size, length);
}

[[gnu::always_inline]] inline Object *allocateArray(TypeRecord *type, int64_t length, bool needsZeroes) {
  if (length < 0 || length > maxArrayLength) [[unlikely]]
    managed().badArrayLength(length);
  size_t size = arraySizeFor(type, length);
  if (size >= alignedArraySize) [[unlikely]]
    return allocateAligned(type, size, length, needsZeroes);
  return allocate(runWithRoom(size, needsZeroes), type, size, length);
}

} // namespace

extern "C" {

/// For lowered code alone: the optimiser is told that the object is all zeroes, and lowering writes the type again.
Object *monocc_new(TypeRecord *type) {
  size_t size = size_t{type->granules} * granuleSize;
  return allocate(runWithRoom(size), type, size, std::nullopt);
}
Object *monocc_new_object(TypeRecord *type) { return monocc_new(type); }

/// Makes strings and multi-dimensional arrays too, given their total length.
Object *monocc_new_array(TypeRecord *type, int64_t length) { return allocateArray(type, length, true); }

Object *monocc_new_uninitialized_array(TypeRecord *type, int64_t length) {
  return allocateArray(type, length, type->references != 0);
}
}

} // namespace monocc::runtime
