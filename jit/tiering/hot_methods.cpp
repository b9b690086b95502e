#include "jit/tiering/hot_methods.h"

#include "frontend/import/body_provider.h"

#include <atomic>
#include <cmath>

namespace monocc {
namespace {

using namespace std::chrono_literals;

/// A waiting method comes back to the engine after so many.
constexpr int64_t callsWhileWaiting = 10'000'000;
constexpr auto rankingInterval = 10ms, halfLife = 100ms;

} // namespace

/// The instructions that a call runs, against those that LLVM must compile.
double HotMethods::gainPerCallOf(Method *method, bool isOptimized) {
  constexpr double costOfUnit = 200, instructionsPerCount = 15, turnsOfLoop = 4, gainOverBuiltCode = 0.2;
  const ir::Function &body = provider.bodyOf(method);
  const MethodProfile *profile = profiler.profileOf(method);
  auto size = static_cast<double>(body.size());
  double work = profile ? instructionsPerCount * profile->countsPerCall() : body.hasLoop() ? turnsOfLoop * size : size;
  return work / (size + costOfUnit) * (isOptimized ? gainOverBuiltCode : 1);
}

void HotMethods::reweigh() {
  for (Entry &entry : entries)
    entry.gainPerCall = gainPerCallOf(entry.method, entry.isOptimized);
  lastRanked -= rankingInterval;
}

void HotMethods::add(Method *method, MethodCell *cell, bool isOptimized) {
  double gainPerCall = gainPerCallOf(method, isOptimized);
  std::atomic_ref(cell->callsLeft).store(callsWhileWaiting, std::memory_order_relaxed);
  if (auto known = std::ranges::find(entries, cell, &Entry::cell); known != entries.end()) {
    known->callsLeft = std::min(known->callsLeft, callsWhileWaiting) + callsWhileWaiting;
    return;
  }
  entries.insert(entries.begin(), {method, cell, isOptimized, gainPerCall, 1, callsWhileWaiting});
}

void HotMethods::remove(Method *method) {
  std::erase_if(entries, [&](const Entry &entry) { return entry.method == method; });
}

void HotMethods::rank() {
  Clock::time_point now = Clock::now();
  if (now < lastRanked + rankingInterval)
    return;
  double kept = std::exp2(std::chrono::duration<double>(std::exchange(lastRanked, now) - now) / halfLife);
  for (Entry &entry : entries) {
    int64_t callsLeft = std::atomic_ref(entry.cell->callsLeft).load(std::memory_order_relaxed);
    int64_t calls = std::max<int64_t>(std::exchange(entry.callsLeft, callsLeft) - callsLeft, 0);
    entry.recentCalls = entry.recentCalls * kept + static_cast<double>(calls);
  }
  std::ranges::sort(entries, {}, &Entry::gain);
}

Method *HotMethods::busiest() {
  rank();
  return entries.back().method;
}

std::vector<Method *> HotMethods::busy() {
  constexpr double widestGap = 500;
  rank();
  std::vector<Method *> methods;
  for (const Entry &entry : entries)
    if (entry.gain() * widestGap >= entries.back().gain())
      methods.push_back(entry.method);
  return methods;
}

} // namespace monocc
