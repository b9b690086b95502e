// What becomes of a hot method: the background thread profiles it, and then optimises it.
#include "jit/tiering/tiered_compiler.h"

#include "jit/memory/clean_pages.h"
#include "runtime/host/process.h"

#include <llvm/Support/SaveAndRestore.h>

#include <malloc.h>

namespace monocc {
namespace {

using namespace std::chrono_literals;

/// While new methods keep coming the program is starting, and the optimiser would only slow it.
constexpr auto quietTime = 25ms;
constexpr auto recordingTime = 50ms;
constexpr auto idleTime = 2s;
/// After a release, touching the pages again takes a few milliseconds.
constexpr auto timeBetweenReleases = 250ms;
/// Profiling slows built code for a moment, which only a program that runs on makes up for.
constexpr auto ageForReoptimizing = 2s;
constexpr int64_t callsUntilOlder = 1'000'000;

void releaseMemory(std::unique_lock<std::mutex> &held) {
  held.unlock();
  malloc_trim(0);
  releaseCleanPages();
  held.lock();
}

} // namespace

bool TieredCompiler::wasBuiltOptimized(const MethodCell *cell) const {
  std::span<const MethodCell> cells = options.optimizedCells;
  return std::less_equal()(cells.data(), cell) && std::less()(cell, cells.data() + cells.size());
}

void TieredCompiler::enqueueHot(MethodCell *cell) {
  if (wasBuiltOptimized(cell) && Clock::now() < created + ageForReoptimizing) {
    cell->callsLeft = callsUntilOlder;
    return;
  }
  Method *method = image.symbolAt(cell->stub).method();
  hotMethods.add(method, cell, wasBuiltOptimized(cell));
  observed.noteHot(method);
  if (!isStopping && !background.joinable())
    background = llvm::thread(std::optional(EngineLock::compilerStackSize), [this] { optimizeHotMethods(); });
  hasHotMethods.notify_one();
}

void TieredCompiler::waitForHotMethods(Held &held) {
  auto hasWork = [&] { return isStopping || !hotMethods.empty(); };
  if (hasHotMethods.wait_for(held, idleTime, hasWork))
    return;
  // The program has warmed up, and may run for weeks. What is freed can be made again.
  idleCompilers = {};
  if (beingCompiled.empty())
    provider.trim();
  releaseMemory(held);
  hasHotMethods.wait(held, hasWork);
}

void TieredCompiler::optimizeHotMethods() try {
  Held held(lock.mutex);
  for (Clock::time_point nextRelease = created;;) {
    waitForHotMethods(held);
    if (isStopping)
      return profiler.stopAll();
    profiler.stopWhereEnough();
    if (Clock::now() < lastFirstCall + quietTime) {
      hasHotMethods.wait_until(held, lastFirstCall + quietTime);
      continue;
    }
    if (Clock::now() >= nextRelease) {
      releaseMemory(held);
      nextRelease = Clock::now() + timeBetweenReleases;
      continue;
    }

    Method *method = hotMethods.busiest();
    if (profiler.wantsToRecord(method)) {
      recordProfiles(held);
      continue;
    }
    profiler.stop(method);
    if (MethodCell *cell = cellFor(method); wasBuiltOptimized(cell) && !profiler.profileOf(method))
      cell->target = cell->body; // Nothing is known that the build did not know.
    else
      compileInBackground(method, Tier::Optimized, held);
    hotMethods.remove(method);
  }
} catch (const std::exception &problem) {
  runtime::fatal(problem.what());
}

/// Instrumented code inlines nothing, so it may call methods that had no code of their own, and those become hot in
/// turn.
void TieredCompiler::recordProfiles(Held &held) {
  constexpr unsigned maxRounds = 4;
  for (unsigned round = 0; round < maxRounds && !isStopping; ++round) {
    std::vector<Method *> methods = hotMethods.busy();
    std::erase_if(methods, [&](Method *method) { return !profiler.wantsToRecord(method); });
    if (methods.empty())
      break;
    for (Method *method : methods)
      if (!isStopping)
        compileInBackground(method, Tier::Instrumented, held);

    profiler.start();
    Clock::time_point started = Clock::now();
    auto end = [&] { return std::min(std::max(started, lastFirstCall) + recordingTime, started + 10 * recordingTime); };
    while (!isStopping && Clock::now() < end())
      hasHotMethods.wait_until(held, end());
  }
  profiler.stopWhereEnough();
  hotMethods.reweigh();
}

void TieredCompiler::compileInBackground(Method *method, Tier tier, Held &held) {
  llvm::SaveAndRestore noted(inBackground, method);
  MethodCell *cell = cellFor(method);
  try {
    compile(method, tier, held);
  } catch (const UnboundToken &question) {
    // The method's next caller asks, and then hands it back.
    questions.push_back(question);
    cell->callsLeft = 0;
  } catch (const Error &) {
    if (tier == Tier::Optimized)
      cell->target = cell->body; // A callee needs a missing type.
  }
}

bool TieredCompiler::stop() {
  std::unique_lock held(lock.mutex);
  if (std::exchange(isStopping, true))
    return false;
  hasHotMethods.notify_one();
  hasCompiled.wait(held, [&] { return beingCompiled.empty(); });
  held.unlock();

  if (background.joinable())
    background.join();
  return true;
}

} // namespace monocc
