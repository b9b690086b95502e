#include "jit/tiering/tiered_compiler.h"

#include "monocc/abi/link_names.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"
#include "runtime/threads/threads.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/thread.h>

#include <cassert>

namespace monocc {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A method with a loop does more work in each call, so it is hot after fewer.
constexpr int64_t callsUntilHot = 200, loopCallsUntilHot = 4;
/// A program that ends sooner than this would only be slowed by optimisation.
constexpr auto backgroundDelay = 25ms;

/// The two tiers call each other. They pass vectors alike from x86-64-v3 up, and on every Arm64.
bool passesVectorsAsHost(const Target &target) { return target.has("avx2") || target.has("neon"); }

/// Quick code is for the processor that executables are built for by default, so that the two share the cache.
Target quickTargetForHost() {
  Target usual;
  return passesVectorsAsHost(usual) ? usual : Target("native");
}

} // namespace

TierTargets::TierTargets() : quick(quickTargetForHost()), optimized("native") {}

TierTargets::TierTargets(Target built)
    : quick(std::move(built)), optimized(passesVectorsAsHost(quick) ? Target("native") : quick) {}

TieredCompiler::TieredCompiler(const TierTargets &targets, BodyProvider &provider, const ObjectCache &cache,
                               LiveImage &image, EngineLock &lock, TieringOptions given)
    : targets(targets), provider(provider), image(image), lock(lock), options(std::move(given)), planner(provider),
      quickUnits(provider, targets.quick, cache, options.compilerId),
      optimizedUnits(provider, targets.optimized, cache, options.compilerId),
      quickCompiler(targets.quick, options.fastMath) {}

/// A loop entry knows less than its whole method does, such as the lengths of the arrays that it has made. That matters
/// most in the program's own loops, and they are few beside its packages'.
bool TieredCompiler::startsOptimized(Method *method) const {
  if (method->isLoopEntry())
    return true;
  if (method->isProgramIndependent() || method->isDynamicMethod())
    return false;
  bool isOwn = method->definition && &method->definition->owner.assembly == &provider.types.entryAssembly();
  return provider.types.application.isDisabled("System.Runtime.TieredCompilation") ||
         (isOwn && provider.bodyOf(method).hasLoop());
}

void *TieredCompiler::onCounterExpired(MethodCell *cell) {
  return lock.enter([&](std::unique_lock<std::mutex> &held) {
    hasOptimized.wait(held, [&] { return !beingOptimized.contains(cell); });
    if (cell->callsLeft >= 0 || cell->target == cell->body)
      return cell->body; // Another thread came first.

    while (!questions.empty()) {
      UnboundToken question = questions.back();
      questions.pop_back();
      question.assembly.askProgramFor(question.token);
    }

    if (cell->body) {
      cell->target = cell->body; // Its calls need no more counting.
      enqueueHot(image.symbolAt(cell->stub).method());
    } else {
      compileFirst(cell, held);
    }
    assert(cell->body && "the stub is about to jump there");
    return cell->body;
  });
}

void TieredCompiler::compileFirst(MethodCell *cell, std::unique_lock<std::mutex> &held) {
  Method *method = image.symbolAt(cell->stub).method();
  try {
    if (startsOptimized(method))
      optimizeForFirstCall(cell, held);
    else
      compile(method, Tier::Quick, quickCompiler);
  } catch (const Error &problem) {
    // The importer has not loaded every type that the code needs a record of.
    provider.defer(method, problem);
    planner.forget(method);
    compile(method, Tier::Quick, quickCompiler);
  }
}

/// This can take seconds, so only the method's own callers wait for it.
void TieredCompiler::optimizeForFirstCall(MethodCell *cell, std::unique_lock<std::mutex> &held) {
  std::unique_ptr<MethodCompiler> compiler = std::move(idleOptimizer);
  if (!compiler)
    compiler = std::make_unique<MethodCompiler>(targets.optimized, options.fastMath);

  beingOptimized.insert(cell);
  llvm::scope_exit finish([&] {
    beingOptimized.erase(cell);
    idleOptimizer = std::move(compiler);
    hasOptimized.notify_all();
  });
  // Once the process is exiting, no thread may be in LLVM without the lock.
  compile(image.symbolAt(cell->stub).method(), Tier::Optimized, *compiler, isStopping ? nullptr : &held);
}

void TieredCompiler::enqueueHot(Method *method) {
  hotMethods.push_back(method);
  if (!isStopping && !background.joinable())
    background = std::thread([this] {
      llvm::thread(std::optional(EngineLock::compilerStackSize), [this] { optimizeHotMethods(); }).join();
    });
  hasHotMethods.notify_one();
}

void TieredCompiler::optimizeHotMethods() try {
  MethodCompiler compiler(targets.optimized, options.fastMath);
  std::unique_lock held(lock.mutex);
  hasHotMethods.wait_for(held, backgroundDelay, [&] { return isStopping; });

  while (true) {
    hasHotMethods.wait(held, [&] { return isStopping || !hotMethods.empty(); });
    if (isStopping)
      return;
    // The latest first: a caller becomes hot after its callees, and inlines them.
    inBackground = hotMethods.back();
    hotMethods.pop_back();
    try {
      compile(inBackground, Tier::Optimized, compiler, &held);
    } catch (const UnboundToken &question) {
      // The method's next caller asks, and then hands it back.
      questions.push_back(question);
      auto *stub = static_cast<char *>(image.addressOf(ir::Symbol::code(inBackground)));
      cellOf(stub)->target = countingPartOf(stub);
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): a callee needs a missing type, so the quick code stays.
    }
    inBackground = nullptr;
  }
} catch (const std::exception &problem) {
  runtime::fatal(problem.what());
}

void TieredCompiler::discard(Method *method) {
  constexpr size_t batchSize = 64; // Each sweep stops every thread.
  discarded.push_back(method);
  if (discarded.size() < stillRunning + batchSize)
    return;

  std::vector<runtime::AddressRange> ranges;
  for (Method *candidate : discarded)
    for (std::string_view part : image.memoryOf(candidate))
      ranges.push_back({part.data(), part.data() + part.size()});
  std::ranges::sort(ranges, {}, &runtime::AddressRange::begin);
  runtime::findOnStacks(ranges);
  auto isFound = [&](std::string_view part) {
    return std::ranges::lower_bound(ranges, part.data(), {}, &runtime::AddressRange::begin)->isFound;
  };
  // A running method may yet call another dynamic method, which only its discarded tokens kept alive.
  std::unordered_set<Method *> kept;
  std::function<void(Method *)> keep = [&](Method *running) {
    if (running->isDynamicMethod() && kept.insert(running).second)
      for (Method *callee : running->definition->owner.assembly.boundMethods())
        keep(callee);
  };
  for (Method *candidate : discarded)
    if (candidate == inBackground || std::ranges::any_of(image.memoryOf(candidate), isFound))
      keep(candidate);

  std::erase_if(discarded, [&](Method *candidate) {
    if (kept.contains(candidate))
      return false;
    std::erase(hotMethods, candidate);
    std::vector<Method *> parts = std::exchange(loopEntries[candidate], {});
    parts.push_back(candidate);
    for (Method *part : parts) {
      image.uninstall(part);
      provider.forget(part);
      planner.forget(part);
      part->forgetSignature();
    }
    provider.types.giveBack(candidate->definition->owner.assembly);
    return true;
  });
  stillRunning = discarded.size();
}

bool TieredCompiler::stop() {
  std::unique_lock held(lock.mutex);
  if (std::exchange(isStopping, true))
    return false;
  hasHotMethods.notify_one();
  hasOptimized.wait(held, [&] { return beingOptimized.empty(); });
  held.unlock();

  if (background.joinable())
    background.join();
  return true;
}

void TieredCompiler::compile(Method *method, Tier tier, MethodCompiler &compiler, std::unique_lock<std::mutex> *held) {
  Clock::time_point started = Clock::now();
  bool isQuick = tier == Tier::Quick;
  OptLevel level = isQuick ? OptLevel::None : method->isProgramIndependent() ? OptLevel::Speed : OptLevel::Full;
  Unit unit = planner.unitFor(method, level,
                              {.threadAccess = ThreadAccess{runtime::threadHeapOffset()}, .leavesLongLoops = true});
  if (method->isDynamicMethod())
    llvm::append_range(loopEntries[method], loopEntriesOf(unit, provider));
  if (options.recorder && !method->isLoopEntry()) {
    options.recorder->addIfDeep(method);
    for (const Inlinee &inlinee : unit.inlinees)
      options.recorder->addIfDeep(inlinee.method);
  }

  if (options.partialRecords) {
    options.partialRecords->prepareFor(provider.bodyOf(method));
    for (const Inlinee &inlinee : unit.inlinees)
      options.partialRecords->prepareFor(provider.bodyOf(inlinee.method));
  }

  auto [object, wasCached] = (isQuick ? quickUnits : optimizedUnits).objectFor(unit, compiler, held);
  std::string name = linkName(ir::Symbol::code(method));
  LinkedCode code = link(unit, name, std::move(object), tier);
  options.progress.add(unit);

  std::optional<int64_t> callsToCount;
  if (isQuick)
    callsToCount = provider.bodyOf(method).hasLoop() ? loopCallsUntilHot : callsUntilHot;
  image.install(method, code, callsToCount);

  runtime::countCompilation(
      {1, provider.bodyOf(method).ilSize, std::chrono::nanoseconds(Clock::now() - started).count()});
  if (options.tracesCompilation)
    runtime::report({fmt::format("jit: {:<9} {:<8} {:8.3f} ms  {}\n", isQuick ? "quick" : "optimised",
                                 wasCached ? "cached" : "compiled",
                                 std::chrono::duration<double, std::milli>(Clock::now() - started).count(), name)});
}

LinkedCode TieredCompiler::link(const Unit &unit, const std::string &name, std::string object, Tier tier) {
  std::unordered_map<std::string, ir::Symbol> symbols = symbolsOf(unit, provider);
  auto resolve = [&](std::string_view needed) -> void * {
    if (needed == MONOCC_CARD_TABLE_SYMBOL)
      return &image.arena.cardTable();
    auto symbol = symbols.find(std::string(needed));
    return symbol == symbols.end() ? image.importOf(needed) : image.addressOf(symbol->second);
  };

  if (!linker)
    linker.emplace(image.arena);
  LinkedCode code = linker->link(
      object, name, {.countsRecursion = tier == Tier::Quick, .isTransient = unit.method->isTransient()}, resolve);
  tools.announce(name, code, std::move(object), *linker);
  return code;
}

} // namespace monocc
