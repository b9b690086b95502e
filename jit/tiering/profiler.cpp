#include "jit/tiering/profiler.h"

#include "frontend/import/body_provider.h"
#include "frontend/types/dispatch.h"
#include "jit/tiering/observed_calls.h"
#include "monocc/facts/call_samples.h"
#include "monocc/facts/indirect_calls.h"
#include "monocc/facts/profile.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {
namespace {

using Candidate = CallTargets::Candidate;

constexpr uint64_t fewestCounts = 50;
/// A method that runs once for each slow request needs seconds for these, but then costs little while it is recorded.
constexpr uint64_t enoughCalls = 200, enoughTurns = 5000;
/// A target is worth a guard if it has one in so many of the calls.
constexpr uint64_t rarestTarget = 6;

/// Threads share a recording without a lock. They may lose each other's counts, but never tear a word.
template <class T> T peek(const T &word) {
  return std::atomic_ref(const_cast<T &>(word)).load(std::memory_order_relaxed);
}
template <class T> void poke(T &word, T value) { std::atomic_ref(word).store(value, std::memory_order_relaxed); }

} // namespace

/// A value that finds no free entry wears down the rarest, so only common ones stay.
extern "C" [[gnu::used, gnu::retain, gnu::visibility("default")]] void monocc_sample_call(CallSamples *samples,
                                                                                          const void *value) {
  poke(samples->total, peek(samples->total) + 1);
  auto &entries = samples->entries;
  auto *entry = std::ranges::find(entries, value, [](auto &known) { return peek(known.value); });
  if (entry != entries.end())
    return poke(entry->count, peek(entry->count) + 1);

  entry = std::ranges::min_element(entries, {}, [](auto &known) { return peek(known.count); });
  if (uint64_t count = peek(entry->count); count > 1)
    return poke(entry->count, count - 1);
  poke(entry->value, value);
  poke(entry->count, uint64_t{1});
}

/// A transient method may be freed, and a continuation is optimised at once, or seldom run.
bool Profiler::canHaveProfile(Method *method) {
  return !method->isTransient() && !method->isContinuation() && isWorthInstrumenting(provider.bodyOf(method));
}

const MethodProfile *Profiler::profileOf(Method *method) {
  auto known = profiles.find(method);
  if (known == profiles.end()) {
    if (!canHaveProfile(method))
      return nullptr;
    std::optional<MethodProfile> stored = store.find(method);
    // An assembly that the method only uses may have changed its IR.
    const ir::Function &body = provider.bodyOf(method);
    if (stored && stored->shape != CounterLayout(body).shape)
      stored.reset();
    known = profiles.emplace(method, std::move(stored)).first;
  }
  const std::optional<MethodProfile> &profile = known->second;
  return profile && !profile->counts.empty() ? &*profile : nullptr;
}

bool Profiler::wantsToRecord(Method *method) {
  return !profileOf(method) && canHaveProfile(method) && !profiles[method];
}

void Profiler::prepare(Method *method) {
  const ir::Function &body = provider.bodyOf(method);
  size_t counters = CounterLayout(body).size;
  size_t size = counters * sizeof(uint64_t) + sampledCallsOf(body).size() * sizeof(CallSamples);
  profiles[method].emplace();
  recordings[method] = {{static_cast<uint64_t *>(image.allocateZeroed(size)), counters}};
}

std::atomic_ref<void *> Profiler::bodyOf(Method *method) {
  return std::atomic_ref(cellOf(static_cast<char *>(image.addressOf(ir::Symbol::code(method))))->body);
}

void Profiler::start() {
  for (auto &[method, recording] : recordings)
    if (recording.code && !recording.replaced)
      recording.replaced = bodyOf(method).exchange(recording.code);
}

void Profiler::stop(Method *method) {
  auto entry = recordings.extract(method);
  if (!entry)
    return;
  if (entry.mapped().replaced)
    bodyOf(method).store(entry.mapped().replaced);
  if (MethodProfile profile = read(method, entry.mapped().counters.data()); !profile.counts.empty())
    store.save(method, profiles[method].emplace(std::move(profile)));
}

void Profiler::stopWhereEnough() {
  std::vector<Method *> done;
  for (const auto &[method, recording] : recordings)
    if (peek(recording.counters.front()) >= enoughCalls ||
        std::ranges::any_of(recording.counters, [](const uint64_t &count) { return peek(count) >= enoughTurns; }))
      done.push_back(method);
  for (Method *method : done)
    stop(method);
}

void Profiler::stopAll() {
  while (!recordings.empty())
    stop(recordings.begin()->first);
}

Candidate Profiler::candidateFor(const ir::Instruction &call, const void *sample) try {
  ir::Symbol symbol = image.symbolAt(sample);
  if (!symbol || symbol.isTransient())
    return {};
  if (call.op == ir::Op::Call)
    return {call.symbol.method(), symbol.type()};
  if (symbol.kind() == ir::Symbol::Kind::Type)
    return candidateOf(symbol.type(), call.symbol.method());
  return {symbol.method()};
} catch (const UnboundToken &) {
  return {};
}

MethodProfile Profiler::read(Method *method, const uint64_t *words) {
  const ir::Function &body = provider.bodyOf(method);
  CounterLayout layout(body);
  MethodProfile profile{layout.shape};
  std::ranges::transform(std::span(words, layout.size), std::back_inserter(profile.counts), peek<uint64_t>);
  if (llvm::sum_of(profile.counts) < fewestCounts)
    return {};

  const auto *samples = reinterpret_cast<const CallSamples *>(words + layout.size);
  for (const ir::Instruction *call : sampledCallsOf(body)) {
    CallTargets &targets = profile.calls.emplace_back(CallTargets{.timesCalled = peek(samples->total)});
    for (const CallSamples::Entry &entry : std::exchange(samples, samples + 1)->entries) {
      uint64_t count = peek(entry.count);
      if (count == 0 || count * rarestTarget < targets.timesCalled)
        continue;
      if (Candidate candidate = candidateFor(*call, peek(entry.value)); candidate.target)
        targets.candidates.push_back({candidate.target, candidate.receiver, count});
    }
    std::ranges::sort(targets.candidates, std::greater(), &Candidate::timesReached);
    targets.candidates.resize(std::min(targets.candidates.size(), maxGuards));
  }
  return profile;
}

} // namespace monocc
