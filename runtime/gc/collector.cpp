// A collection marks from the roots, and what it marks stays marked. A young one stops at what is marked already, so it
// also starts from the dirty cards; a full one clears the marks first. Then the world resumes, and the collecting
// thread looks for holes in what it collected.
#include "runtime/gc/collector.h"

#include "runtime/gc/cards.h"
#include "runtime/gc/finalization.h"
#include "runtime/gc/handles.h"
#include "runtime/gc/marker.h"
#include "runtime/gc/space.h"
#include "runtime/gc/verifier.h"
#include "runtime/gc/world.h"
#include "runtime/host/futex.h"
#include "runtime/host/process.h"

#include <cstdlib>

namespace monocc::runtime {

constinit Collector collector;

namespace {

constexpr uint64_t megabyte = uint64_t{1} << 20;
constexpr size_t largestChunk = 4 * FreeSpace::chunkSize;

uint64_t numberFromEnvironment(const char *name) {
  const char *text = std::getenv(name);
  return text ? std::strtoull(text, nullptr, 10) : 0;
}

} // namespace

void Collector::start(uint64_t heapLimit) {
  limit = heapLimit;
  startTime = monotonicNanoseconds();
  stressInterval = numberFromEnvironment("MONOCC_GC_STRESS");
  verifies = numberFromEnvironment("MONOCC_GC_VERIFY") != 0;
  space.reserve(limit);
  mapCardTable();
  policy.start(space.capacity());
  reserve = reserveSize = std::min(megabyte, space.capacity() / 4 / Space::pageSize * Space::pageSize);
  Extent all = space.all();
  freeSpace.sweep({&all, 1}, /*poisons=*/false);
}

std::optional<Grant> Collector::findSpace(size_t size, size_t wanted, bool isExact) {
  auto take = [&](bool isThrifty) {
    uint64_t spare = reserve + (isExact ? 0 : policy.roomForLargeObjects(bytesGranted));
    return freeSpace.take({size, isThrifty ? FreeSpace::chunkSize : wanted, isExact, isThrifty, spare});
  };
  if (regionBudget ? bytesGranted + size > regionBudget : bytesGranted >= policy.youngBudget())
    collect(policy.isFullDue() ? Generation::Oldest : Generation::Young);
  bool isWasteful = freeSpace.crumbBytes() > std::max(8 * megabyte, oldBytes / 4) || stressInterval;
  std::optional<Grant> grant = take(isWasteful);
  if (!grant)
    grant = take(/*isThrifty=*/true);
  if (!grant && bytesGranted >= megabyte) {
    collect(Generation::Young);
    grant = take(/*isThrifty=*/true);
  }
  if (!grant) {
    collect(Generation::Oldest);
    grant = take(/*isThrifty=*/true);
  }
  if (grant || size >= Space::pageSize)
    return grant;

  // Throwing and catching the exception take memory too. If a page is not enough, they come here again.
  if (reserve == 0)
    fatal("Out of memory.");
  reserve -= Space::pageSize;
  return std::nullopt;
}

std::optional<size_t> Collector::refill(Run &run, size_t size, bool isExact) {
  ThreadHeap &thread = *threadHeap;
  // A thread prefetches past the end of its chunk, into another's. So a busy one's chunks grow until a collection.
  size_t lastChunk = &run == &thread.small ? run.end - run.begin : 0;
  size_t wanted = std::clamp(2 * lastChunk, FreeSpace::chunkSize, largestChunk);
  retire(thread, run);
  std::optional<Grant> grant = findSpace(size, wanted, isExact);
  if (!grant)
    return std::nullopt;

  bytesGranted += grant->freeBytes;
  auto [begin, end] = grant->range;
  run.begin = begin;
  run.end = end;
  Extent hole{begin, reachOfHole(thread, run, begin)};
  enterHole(thread, run, grant->freeBytes == grant->range.size() ? hole : Extent{begin, space.marks.firstUsed(hole)});
  return std::min(run.limit, grant->zeroFrom) - begin;
}

void Collector::retire(ThreadHeap &thread, Run &run) {
  if (run.begin != run.end)
    youngAreas.push({run.begin, run.cursor, run.end});
  enterHole(thread, run, {});
  run = {};
}

void Collector::retire(ThreadHeap &thread) {
  for (Run *run : {&thread.small, &thread.medium, &thread.large})
    retire(thread, *run);
  allocatedByEndedThreads += thread.bytesTaken.exchange(0);
}

/// A thread may have stopped halfway through an allocation, so it keeps its current holes. It loses the rest.
void Collector::gatherAreas() {
  keptHoles.clear();
  for (ThreadHeap *thread = firstThread(); thread; thread = thread->next) {
    for (Run *run : {&thread->small, &thread->medium, &thread->large}) {
      if (run->begin != run->cursor)
        youngAreas.push({run->begin, run->cursor, run->cursor});
      if (run->cursor != run->limit)
        keptHoles.push({run->cursor, run->limit});
      if (run->limit != run->end)
        youngAreas.push({run->limit, run->limit, run->end});
      run->begin = run->cursor;
      run->end = run->limit;
    }
  }
  std::ranges::sort(youngAreas, {}, &YoungArea::begin);
}

void Collector::mark(bool isFull, CollectionRecord &record) {
  roots.find(youngAreas, isFull);
  dirtyCards.clear();
  takeDirtyCards(dirtyCards);
  if (isFull) {
    space.marks.clearUpTo(space.used().end);
    markFinalizationQueues();
  } else {
    std::ranges::for_each(dirtyCards, scanCardLater);
  }
  std::ranges::for_each(roots.ofStacks, markLater);
  std::ranges::for_each(roots.ofStatics, markLater);
  selectHandles(isFull);
  markStrongHandles();
  markThroughDependentHandles();

  clearDeadHandles(HandleKind::Weak);
  record.finalizersDue = static_cast<int64_t>(queueDeadObjects(isFull));
  markThroughDependentHandles();
  clearDeadHandles(HandleKind::WeakTrackResurrection);
  clearDeadHandles(HandleKind::Dependent);
  if (verifies)
    verifyMarks();

  // A method that has made a small object stores to it without a barrier, and may not have finished.
  for (Object *object : roots.ofStacks)
    if (size_t size = sizeOf(object); object->type->references && size <= maxBarrierFreeSize)
      markCards({bytesOf(object), bytesOf(object) + size});
}

void Collector::sweep(bool isFull) {
  areasToSweep.clear();
  if (isFull) {
    freeSpace.forget();
    std::ranges::sort(keptHoles, {}, &Extent::begin);
    char *next = space.all().begin;
    for (Extent hole : keptHoles)
      areasToSweep.push({std::exchange(next, hole.end), hole.begin});
    areasToSweep.push({next, space.all().end});
  } else {
    for (const YoungArea &area : youngAreas)
      areasToSweep.push({area.begin, area.end});
  }
  youngAreas.clear();
  freeSpace.sweep(areasToSweep, verifies);
}

unsigned Collector::busyProcessors(unsigned stoppedThreads) {
  if (stoppedThreads > 0 && processorCount == 0)
    processorCount = monocc_processor_count();
  return std::min(stoppedThreads, processorCount - 1);
}

void Collector::collect(Generation generation) {
  bool isFull = generation != Generation::Young;
  regionBudget = 0;
  startMarkersIfNeeded();
  int64_t pauseStart = monotonicNanoseconds();
  CollectionRecord record{.index = counts[0] + 1, .generation = static_cast<int64_t>(generation)};

  unsigned stoppedThreads = stopWorld();
  uint64_t allocated = bytesAllocated(/*areOthersStopped=*/true);
  record.youngBytesBefore = static_cast<int64_t>(allocated - std::exchange(allocatedAtLastCollection, allocated));
  record.oldBytesBefore = static_cast<int64_t>(oldBytes);
  gatherAreas();
  mark(isFull, record);
  for (size_t index = 0; index <= static_cast<size_t>(generation); ++index)
    ++counts[index];
  resumeWorld();

  uint64_t marked = takeMarkedBytes();
  oldBytes = marked + (isFull ? 0 : oldBytes);
  sweep(isFull);
  // Looking for dirty cards costs about as much as marking an eighth as many bytes as there are cards.
  uint64_t work = marked + roots.bytesScanned + dirtyCards.size() * cardSize + space.used().size() / cardSize / 8;
  policy.learn({isFull, std::exchange(bytesGranted, 0), work, oldBytes + freeSpace.crumbBytes(),
                busyProcessors(stoppedThreads)});
  uint64_t pinnedDown = oldBytes + freeSpace.narrowBytes();
  freeSpace.release(pinnedDown + policy.freeBytesToKeep());
  if (reserve != reserveSize && pinnedDown + 2 * reserveSize < space.capacity()) {
    freeSpace.release(space.capacity() - reserveSize);
    reserve = reserveSize;
  }

  int64_t now = monotonicNanoseconds();
  record.markedBytes = static_cast<int64_t>(marked);
  record.oldBytes = static_cast<int64_t>(oldBytes);
  record.fragmentedBytes = static_cast<int64_t>(freeSpace.narrowBytes());
  record.residentBytes = static_cast<int64_t>(space.residentBytes());
  record.nanosecondsPaused = now - pauseStart;
  record.allNanosecondsPaused = nanosecondsPaused += record.nanosecondsPaused;
  record.processNanoseconds = now - startTime;
  (generation == Generation::Oldest ? lastFull : lastYoung) = record;
}

void Collector::stress() {
  constexpr uint64_t collectionsPerFull = 16;
  if (++stressCount % stressInterval == 0 && !regionBudget)
    collect(stressCount / stressInterval % collectionsPerFull ? Generation::Young : Generation::Oldest);
}

bool Collector::startNoGcRegion(uint64_t size) {
  // Objects are rounded up, and threads take space a chunk at a time and leave the ends of holes.
  uint64_t needed = size + size / 2 + 4 * largestChunk;
  if (oldBytes + size + reserve > space.capacity())
    return false;
  regionBudget = bytesGranted + needed;
  return true;
}

uint64_t Collector::bytesAllocated(bool areOthersStopped) const {
  uint64_t total = allocatedByEndedThreads;
  for (const ThreadHeap *thread = firstThread(); thread; thread = thread->next)
    total += areOthersStopped || thread == threadHeap ? bytesAllocatedBy(*thread) : thread->bytesTaken.load();
  return total;
}

uint64_t Collector::bytesInUse() const {
  return oldBytes + bytesAllocated(/*areOthersStopped=*/false) - allocatedAtLastCollection;
}

} // namespace monocc::runtime
