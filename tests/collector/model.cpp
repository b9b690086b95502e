// `collector-model THREADS STEPS SEED` tests the collector alone. Each thread changes a graph of objects at random, and
// the same graph in ordinary memory, and from time to time compares the two. scripts/test-collector runs it under ASan
// and TSan.
#include "runtime/gc/cards.h"
#include "runtime/host/process.h"

#include <array>
#include <cstring>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

using namespace monocc;
using namespace monocc::runtime;

namespace {

using Id = uint64_t; ///< 0 is null.

void require(bool holds, const char *what) {
  if (!holds)
    fatal(what);
}

/// A type, and the test's own account of it. Every object has its id in the first word that is not a reference.
struct Kind {
  TypeRecord record;
  size_t idWord, firstSlotWord, wordsPerSlot;
  size_t fixedSlots; ///< 0 for an array.

  bool isArray() const { return record.flags & TypeRecord::HasComponentSize; }
};

constexpr uint32_t arrayFlag = TypeRecord::HasComponentSize, arrayBase = 24, arrayBaseWithId = 32;
constexpr ReferenceSeries longMap[] = {{0, 2}, {2, 40}, {42, 600}};

Kind kinds[] = {
    {{.granules = 2, .references = 0b1100'1}, 1, 2, 1, 2},
    {{.granules = 5, .references = 0b101010100'1}, 1, 2, 2, 4},
    {{.flags = TypeRecord::HasFinalizer, .granules = 2, .references = 0b1100'1}, 1, 2, 1, 2},
    {{.granules = 321, .references = std::bit_cast<uintptr_t>(&longMap[0])}, 1, 2, 1, 640},
    // The id takes the place of a multi-dimensional array's bounds.
    {{.flags = arrayFlag | 8, .baseSize = arrayBaseWithId, .references = 0b1'1}, 2, 3, 1, 0},
    {{.flags = arrayFlag | 24, .baseSize = arrayBaseWithId, .references = 0b10'1}, 2, 4, 3, 0},
    {{.flags = arrayFlag | 8, .baseSize = arrayBase}, 2, 0, 0, 0},
};

uint64_t *wordsOf(Object *object) { return reinterpret_cast<uint64_t *>(object); }
const Kind &kindOf(Object *object) { return *reinterpret_cast<Kind *>(object->type); }
Id idOf(Object *object) { return object ? wordsOf(object)[kindOf(object).idWord] : 0; }

Object **slotOf(Object *object, size_t index) {
  const Kind &kind = kindOf(object);
  return reinterpret_cast<Object **>(object) + kind.firstSlotWord + index * kind.wordsPerSlot;
}

/// As compiled code does it.
void store(Object **slot, Object *value) {
  markCards({reinterpret_cast<char *>(slot), reinterpret_cast<char *>(slot + 1)});
  std::atomic_signal_fence(std::memory_order_seq_cst);
  std::atomic_ref(*slot).store(value, std::memory_order_release);
}

std::mutex finalizedMutex;
std::set<Id> finalized;
std::atomic<Id> lastId;

void runFinalizers() {
  while (Object *object = takeFinalizable()) {
    require(kindOf(object).record.flags & TypeRecord::HasFinalizer, "an object without a finalizer was queued");
    whileNative([] { finalizedMutex.lock(); });
    require(finalized.insert(idOf(object)).second, "an object was finalized twice");
    finalizedMutex.unlock();
  }
}

class Mutator {
public:
  explicit Mutator(uint64_t seed) : random(seed) {}

  void run(uint64_t steps) {
    for (uint64_t step = 1; step <= steps; ++step) {
      change();
      if (step % 2000 == 0)
        compare();
    }
    std::fill_n(roots, rootCount, nullptr);
  }

  /// Those whose targets nothing refers to any longer.
  std::vector<Handle *> weakHandles() const {
    std::vector<Handle *> all;
    all.reserve(weak.size());
    for (const auto &[id, handle] : weak)
      all.push_back(handle);
    return all;
  }

private:
  static constexpr size_t rootCount = 64;

  struct Node {
    std::vector<Id> edges;
    DependentHandle *handle = nullptr;
    Id dependent = 0;
  };

  size_t below(size_t limit) { return random() % limit; }

  /// A root points anywhere within its object.
  Object *root(size_t index) const { return roots[index] ? objectAt(roots[index] - rootOffsets[index]) : nullptr; }

  void setRoot(size_t index, Object *object) {
    rootOffsets[index] = object ? below(sizeOf(object)) : 0;
    roots[index] = bytesOf(object) + rootOffsets[index];
  }

  Object *make() {
    Kind &kind = kinds[below(8) ? below(3) : below(std::size(kinds))];
    size_t length = 1 + below(size_t{1} << below(below(50) ? 9 : 16));
    Object *object =
        kind.isArray() ? monocc_new_array(&kind.record, static_cast<int64_t>(length)) : monocc_new_object(&kind.record);
    require(std::all_of(wordsOf(object) + (kind.isArray() ? 2 : 1), wordsOf(object) + sizeOf(object) / pointerSize,
                        std::logical_not()),
            "a new object is not zero");
    Id id = wordsOf(object)[kind.idWord] = ++lastId;
    if (!kind.wordsPerSlot)
      std::fill_n(wordsOf(object) + kind.idWord, length, id);
    nodes[id].edges.resize(kind.isArray() && kind.wordsPerSlot ? length : kind.fixedSlots);
    if (kind.record.flags & TypeRecord::HasFinalizer)
      registerFinalizer(object);
    if (below(20) == 0)
      weak[id] = monocc_handle_new(object, below(2) ? HandleKind::Weak : HandleKind::WeakTrackResurrection);
    return object;
  }

  void link(Object *holder, Object *target) {
    std::vector<Id> &edges = nodes.at(idOf(holder)).edges;
    if (edges.empty())
      return;
    size_t index = below(edges.size());
    edges[index] = idOf(target);
    store(slotOf(holder, index), target);
  }

  void moveWithin(Object *holder) {
    std::vector<Id> &edges = nodes.at(idOf(holder)).edges;
    if (kindOf(holder).wordsPerSlot != 1)
      return;
    size_t from = below(edges.size()), to = below(edges.size()), count = below(edges.size() - std::max(from, to) + 1);
    std::memmove(&edges[to], &edges[from], count * sizeof(Id));
    monocc_move_references(reinterpret_cast<uint8_t *>(slotOf(holder, to)),
                           reinterpret_cast<uint8_t *>(slotOf(holder, from)), count * pointerSize);
  }

  void addDependent(Object *target) {
    if (nodes.at(idOf(target)).handle)
      return;
    Object *dependent = make();
    Node &node = nodes.at(idOf(target));
    node.dependent = idOf(dependent);
    node.handle = monocc_dependent_new(target, dependent);
  }

  void change() {
    size_t choice = below(1000);
    Object *holder = root(below(rootCount));
    if (!holder || choice < 20)
      setRoot(below(rootCount), make());
    else if (choice < 500)
      link(holder, make());
    else if (choice < 650)
      link(holder, below(10) ? root(below(rootCount)) : nullptr);
    else if (size_t count = nodes.at(idOf(holder)).edges.size(); choice < 900 && count)
      setRoot(below(rootCount), *slotOf(holder, below(count)));
    else if (choice < 950)
      moveWithin(holder);
    else if (choice < 970)
      addDependent(holder);
    else if (choice < 990)
      runFinalizers();
    else if (choice < 999)
      whileNative([] { std::this_thread::yield(); });
    else
      monocc_heap_collect(below(4) ? 0 : 2, /*shrinks=*/below(4) == 0);
  }

  void compareObject(Object *object, std::vector<Object *> &pending) {
    Id id = idOf(object);
    const Node &node = nodes.at(id);
    for (size_t index = 0; index < node.edges.size(); ++index) {
      require(idOf(pending.emplace_back(*slotOf(object, index))) == node.edges[index], "a reference has changed");
    }
    if (const Kind &kind = kindOf(object); !kind.wordsPerSlot)
      require(static_cast<size_t>(std::count(wordsOf(object) + kind.idWord,
                                             wordsOf(object) + kind.idWord + lengthOf(object), id)) == lengthOf(object),
              "an array's numbers have changed");
    if (node.handle)
      require(idOf(pending.emplace_back(monocc_handle_get(monocc_dependent_handle(node.handle)))) == node.dependent,
              "a live object has lost its dependent");
    if (auto handle = weak.find(id); handle != weak.end())
      require(monocc_handle_get(handle->second) == object, "a weak handle to a live object was cleared");
  }

  void compare() {
    std::set<Id> reached;
    std::vector<Object *> pending(rootCount);
    for (size_t index = 0; index < rootCount; ++index)
      pending[index] = root(index);
    while (!pending.empty()) {
      Object *object = pending.back();
      pending.pop_back();
      if (object && reached.insert(idOf(object)).second)
        compareObject(object, pending);
    }

    std::erase_if(nodes, [&](const auto &entry) {
      bool isDead = !reached.contains(entry.first);
      if (isDead && entry.second.handle)
        monocc_dependent_free(entry.second.handle);
      return isDead;
    });
    whileNative([&] {
      std::scoped_lock lock(finalizedMutex);
      require(std::ranges::none_of(reached, [](Id id) { return finalized.contains(id); }),
              "a live object was finalized");
    });
  }

  std::mt19937_64 random;
  char **roots = static_cast<char **>(allocateThreadRoots(rootCount * sizeof(char *)));
  std::array<size_t, rootCount> rootOffsets{};
  std::map<Id, Node> nodes;
  std::map<Id, Handle *> weak;
};

template <class Work> void onThreadWithHeap(Work work) {
  ThreadHeap thread;
  thread.stackEnd = static_cast<char *>(__builtin_frame_address(0));
  joinHeap(thread);
  [[clang::noinline]] work();
  leaveHeap();
}

/// A list of trees that is long enough for other threads to help to mark it, and that nothing changes.
Handle *makeForest() {
  constexpr int64_t trees = 4000, length = 50;
  Object *forest = monocc_new_array(&kinds[4].record, trees);
  for (int64_t tree = 0; tree < trees; ++tree) {
    for (int64_t index = 0; index < length; ++index) {
      Object *node = monocc_new_object(&kinds[0].record);
      store(slotOf(node, 0), *slotOf(forest, tree));
      store(slotOf(forest, tree), node);
    }
  }
  return monocc_handle_new(forest, HandleKind::Normal);
}

} // namespace

int main(int count, char **arguments) try {
  require(count == 4, "usage: collector-model THREADS STEPS SEED");
  uint64_t threadCount = std::stoull(arguments[1]), steps = std::stoull(arguments[2]), seed = std::stoull(arguments[3]);
  startHeap(/*limit=*/uint64_t{1} << 30, /*ownsProcess=*/true);
  setFinalizationNotifier([] {});
  Handle *forest = nullptr;
  onThreadWithHeap([&] { forest = makeForest(); });

  std::vector<std::vector<Handle *>> weakHandles(threadCount);
  std::vector<std::thread> threads;
  threads.reserve(threadCount);
  for (uint64_t index = 0; index < threadCount; ++index)
    threads.emplace_back([&, index] {
      onThreadWithHeap([&] {
        Mutator mutator(seed * threadCount + index);
        mutator.run(steps);
        weakHandles[index] = mutator.weakHandles();
      });
    });
  for (std::thread &thread : threads)
    thread.join();

  // An idle thread's stack is not scanned, so there are no roots, and everything must go.
  auto collectWhileIdle = [] {
    becomeIdle();
    monocc_heap_collect(2, /*shrinks=*/true);
    resumeManaged();
  };
  onThreadWithHeap([&] {
    monocc_handle_free(forest);
    runFinalizers(); // What is still queued would keep other finalizable objects for one collection more.
    collectWhileIdle();
    runFinalizers();
    collectWhileIdle();
    require(!finalized.empty(), "nothing was finalized");
    require(monocc_heap_in_use() == 0, "garbage is left");
    for (const std::vector<Handle *> &handles : weakHandles)
      require(std::ranges::none_of(handles, monocc_handle_get), "a weak handle outlived its target");
  });
  return 0;
} catch (const std::exception &problem) {
  fatal(problem.what());
}
