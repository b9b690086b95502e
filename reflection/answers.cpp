// A cache with one place for each question, in which each place is guarded by a sequence lock.
#include "reflection/answers.h"

#include <atomic>

namespace monocc::reflection {
namespace {

using enum std::memory_order;

std::atomic<uint64_t> epochs;

} // namespace

struct alignas(64) Question::Slot {
  std::atomic<uint64_t> version; ///< Odd while it is being written.
  std::atomic<uint64_t> epoch;
  std::atomic<const void *> answer;
  /// The first is the asker, which fixes how the others are read, and so how many they are.
  std::array<std::atomic<uint64_t>, capacity> words;
};

uint64_t Question::currentEpoch() { return epochs.load(acquire); }
void Question::forgetAll() { ++epochs; }

Question::Slot &Question::slot() const {
  constexpr unsigned slotBits = 11;
  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  static constinit Slot slots[1 << slotBits];
  uint64_t hash = 0;
  for (uint64_t word : std::span(words).first(size))
    hash = (std::rotl(hash, 29) ^ word) * goldenRatio;
  return slots[hash >> (64 - slotBits)];
}

const void *Question::recall() const {
  if (size > capacity)
    return nullptr;
  const Slot &known = slot();
  uint64_t version = known.version.load(acquire);
  bool matches = version % 2 == 0 && known.epoch.load(relaxed) == epoch;
  for (size_t index = 0; matches && index < size; ++index)
    matches = known.words[index].load(relaxed) == words[index];
  const void *answer = known.answer.load(relaxed);
  std::atomic_thread_fence(acquire);
  return matches && known.version.load(relaxed) == version ? answer : nullptr;
}

void Question::remember(const void *answer) const {
  if (!answer || size > capacity)
    return;
  Slot &known = slot();
  uint64_t version = known.version.load(relaxed);
  if (version % 2 != 0 || !known.version.compare_exchange_strong(version, version + 1, acquire))
    return;
  std::atomic_thread_fence(release);
  known.epoch.store(epoch, relaxed);
  known.answer.store(answer, relaxed);
  for (size_t index = 0; index < size; ++index)
    known.words[index].store(words[index], relaxed);
  known.version.store(version + 2, release);
}

} // namespace monocc::reflection
