#include "jit/tiering/profiler.h"

#include "frontend/import/body_provider.h"
#include "monocc/facts/call_samples.h"
#include "monocc/facts/profile.h"

#include <llvm/ADT/STLExtras.h>

namespace monocc {
namespace {

using Candidate = CallTargets::Candidate;

constexpr uint64_t fewestCounts = 50;
/// A method that runs once for each slow request needs seconds for these, but then costs little while it is recorded.
constexpr uint64_t enoughCalls = 200, enoughTurns = 5000;

/// Threads share a recording without a lock. They may lose each other's counts, but never tear a word.
template <class T> T peek(const T &word) {
  return std::atomic_ref(const_cast<T &>(word)).load(std::memory_order_relaxed);
}

} // namespace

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
  return symbol.isTransient() ? Candidate() : monocc::candidateFor(call, symbol);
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
      if (uint64_t count = peek(entry.count))
        targets.candidates.emplace_back(candidateFor(*call, peek(entry.value))).timesReached = count;
    }
    keepLikeliest(targets);
  }
  return profile;
}

} // namespace monocc
