#include "runtime/gc/cards.h"

#include "runtime/gc/space.h"
#include "runtime/gc/world.h"
#include "runtime/host/process.h"

#include <cstring>
#include <functional>
#include <numeric>
#include <sys/mman.h>

namespace monocc::runtime {

constinit CardTable cardTable{};

namespace {

/// The most that is copied or cleared without letting a collection start.
constexpr size_t pieceSize = size_t{16} << 10;

/// memmove may leave a word half written at any moment, and does not keep what it has stored in a register.
void movePiece(char *destination, const char *source, size_t size) {
  Uninterruptible scope;
  markCards({destination, destination + size});
  std::memmove(destination, source, size);
}

} // namespace

// Any address has a card, so a barrier need not ask whether it is in the heap. Those outside share the heap's.
void mapCardTable() {
  size_t count = std::bit_ceil(space.all().size() / cardSize);
  void *cards = mmap(nullptr, count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (cards == MAP_FAILED)
    fatal("there are no addresses left for the heap");
  // Each thread's stack would otherwise take a huge page.
  madvise(cards, count, MADV_NOHUGEPAGE);
  cardTable = {static_cast<uint8_t *>(cards), count - 1};
}

void takeDirtyCards(MappedVector<char *> &dirty) {
  constexpr size_t wordsInGroup = 16, groupSize = wordsInGroup * sizeof(uint64_t);
  Extent heap = space.used();
  for (char *start = heap.begin; start < heap.end; start += groupSize * cardSize) {
    uint8_t *group = &cardTable.cards[reinterpret_cast<uintptr_t>(start) / cardSize & cardTable.mask];
    const auto *words = reinterpret_cast<const uint64_t *>(group);
    if (std::accumulate(words, words + wordsInGroup, uint64_t{0}, std::bit_or()) == 0)
      continue;
    // Most cards that are marked are those of young objects, far from any old one.
    char *end = start + groupSize * cardSize;
    for (char *old = start; (old = space.marks.firstUsed({old, end})) != end;) {
      size_t card = (old - start) / cardSize;
      if (group[card])
        dirty.push(start + card * cardSize);
      const auto *next = static_cast<uint8_t *>(std::memchr(group + card + 1, 1, groupSize - card - 1));
      old = next ? start + (next - group) * cardSize : end;
    }
    std::memset(group, 0, groupSize);
  }
}

extern "C" {

/// memmove, for memory that holds references.
void monocc_move_references(uint8_t *destination, uint8_t *source, uintptr_t size) {
  // A thread that sees one of these references must see what was written to its object.
  std::atomic_thread_fence(std::memory_order_release);
  auto *to = reinterpret_cast<char *>(destination), *from = reinterpret_cast<char *>(source);
  for (bool goesBackwards = to > from; size > pieceSize; size -= pieceSize) {
    size_t offset = goesBackwards ? size - pieceSize : 0;
    movePiece(to + offset, from + offset, pieceSize);
    to += goesBackwards ? 0 : pieceSize;
    from += goesBackwards ? 0 : pieceSize;
  }
  if (size)
    movePiece(to, from, size);
}

void monocc_clear_references(uint8_t *start, uintptr_t size) {
  for (size_t done = 0; done < size; done += pieceSize) {
    Uninterruptible scope;
    std::memset(start + done, 0, std::min(pieceSize, size - done));
  }
}
}

} // namespace monocc::runtime
