#include "jit/tiering/tiered_compiler.h"

#include "monocc/abi/link_names.h"
#include "monocc/facts/call_samples.h"
#include "monocc/intrinsics/intrinsics.h"
#include "runtime/gc/heap.h"
#include "runtime/host/process.h"
#include "runtime/threads/threads.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/Threading.h>

#include <cassert>

namespace monocc {
namespace {

/// A method with a loop does more work in each call, so it is hot after fewer.
constexpr int64_t callsUntilHot = 200, loopCallsUntilHot = 4;
constexpr const char *tierNames[] = {"quick", "profiling", "optimised"};

} // namespace

TieredCompiler::TieredCompiler(const TierTargets &targets, BodyProvider &provider, const ObjectCache &cache,
                               LiveImage &image, EngineLock &lock, TieringOptions given)
    : targets(targets), provider(provider), image(image), lock(lock), options(std::move(given)), planner(provider),
      quickUnits(provider, targets.quick, cache, options.compilerId),
      optimizedUnits(provider, targets.optimized, cache, options.compilerId), directCalls(image),
      profiler(provider, image, {provider.types, cache, context()}) {}

bool TieredCompiler::isOwn(Method *method) const {
  return method->definition && &method->definition->owner.assembly == &provider.types.entryAssembly();
}

/// A loop entry knows less than its whole method does, such as the lengths of the arrays that it has made. That matters
/// most in the program's own loops, and they are few beside its packages'. Those of an `async` method mostly wait.
bool TieredCompiler::startsOptimized(Method *method) const {
  if (method->isContinuation())
    return method->isLoopEntry();
  if (method->isProgramIndependent() || method->isDynamicMethod())
    return false;
  return provider.types.application.isDisabled("System.Runtime.TieredCompilation") ||
         (isOwn(method) && !method->isAsync() && provider.bodyOf(method).hasLoop());
}

void *TieredCompiler::onCounterExpired(MethodCell *cell) {
  return lock.enter([&](std::unique_lock<std::mutex> &held) {
    hasCompiled.wait(held, [&] { return !beingCompiled.contains(cell); });
    if (cell->callsLeft >= 0 || cell->target == cell->body)
      return cell->body; // Another thread came first.

    while (!questions.empty()) {
      UnboundToken question = questions.back();
      questions.pop_back();
      question.assembly.askProgramFor(question.token);
    }

    if (cell->body)
      enqueueHot(cell);
    else
      compileFirst(cell, held);
    assert(cell->body && "the stub is about to jump there");
    return cell->body;
  });
}

void TieredCompiler::compileFirst(MethodCell *cell, Held &held) {
  Method *method = image.symbolAt(cell->stub).method();
  beingCompiled.insert(cell);
  llvm::scope_exit finish([&] {
    beingCompiled.erase(cell);
    hasCompiled.notify_all();
  });

  // The importer has not loaded every type that the code needs a record of. That may be an inlined callee's need alone.
  auto tryToCompile = [&](Tier tier) -> std::optional<Error> {
    try {
      compile(method, tier, held);
      return std::nullopt;
    } catch (const Error &problem) {
      return problem;
    }
  };
  bool isDone = startsOptimized(method) && !tryToCompile(Tier::Optimized);
  if (std::optional<Error> problem = isDone ? std::nullopt : tryToCompile(Tier::Quick)) {
    provider.defer(method, *problem);
    planner.forget(method);
    compile(method, Tier::Quick, held);
  }
  // A program can make those without end.
  if (!method->isTransient())
    lastFirstCall = Clock::now();
}

void TieredCompiler::precompile(std::span<Method *const> methods) {
  std::exception_ptr failure;
  auto work = [&] {
    Held held(lock.mutex);
    try {
      while (!methods.empty() && !failure)
        compile(std::exchange(methods, methods.subspan(1)).front(), Tier::Quick, held);
    } catch (...) {
      failure = std::current_exception();
    }
  };

  std::vector<llvm::thread> workers;
  while (workers.size() < llvm::hardware_concurrency().compute_thread_count())
    workers.emplace_back(std::optional(EngineLock::compilerStackSize), work);
  for (llvm::thread &worker : workers)
    worker.join();
  if (failure)
    std::rethrow_exception(failure);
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
    hotMethods.remove(candidate);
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

bool TieredCompiler::mayHaveLongLoop(Method *method) {
  constexpr double countsOfLongLoop = 64;
  const MethodProfile *profile = profiler.profileOf(method);
  return provider.bodyOf(method).hasLoop() && (!profile || profile->countsPerCall() >= countsOfLongLoop);
}

/// `-O3` takes twice as long, and on a library's calls and branches it gains little.
OptLevel TieredCompiler::optimizedLevelFor(Method *method) {
  if (method->isProgramIndependent())
    return OptLevel::Speed;
  return isOwn(method) || mayHaveLongLoop(method) ? OptLevel::Full : OptLevel::Speed;
}

Unit TieredCompiler::unitFor(Method *method, Tier tier, ObservedFacts &facts) {
  OptLevel level = tier == Tier::Optimized ? optimizedLevelFor(method) : OptLevel::None;
  UnitOptions given{.threadAccess = ThreadAccess{runtime::threadHeapOffset()},
                    .isInstrumented = tier == Tier::Instrumented,
                    .leavesLongLoops = true};
  Unit unit = planner.unitFor(method, level, given);
  observed.noteRunning(provider.bodyOf(method));
  for (const Inlinee &inlinee : unit.inlinees)
    observed.noteRunning(provider.bodyOf(inlinee.method));

  // A debugger and a profiler name code by its address. Two transient types can have one name.
  if (tier == Tier::Quick && method->isInstantiation() && !tools.isActive() && !method->isTransient())
    unit.options.shared = (sharing ? *sharing : sharing.emplace(provider)).sharedCodeFor(unit);

  // The framework's own code is shared between programs, so it gets no guesses about this one.
  if (tier != Tier::Optimized || method->isProgramIndependent())
    return unit;
  given.facts = &facts;
  // A side entry starts quick, and has no way to leave a long loop.
  if (!mayHaveLongLoop(method))
    given.sideExits = SideExits(provider.bodyOf(method), facts.countsOf(method));
  return planner.unitFor(method, level, given);
}

void TieredCompiler::compile(Method *method, Tier tier, Held &held) {
  Clock::time_point started = Clock::now();
  bool isQuick = tier == Tier::Quick;
  ObservedFacts facts(observed, profiler);
  if (tier == Tier::Instrumented)
    profiler.prepare(method);
  Unit unit = unitFor(method, tier, facts);
  if (method->isDynamicMethod())
    llvm::append_range(loopEntries[method], continuationsOf(unit, provider));
  if (options.recorder && !method->isContinuation()) {
    options.recorder->addIfDeep(method);
    for (const Inlinee &inlinee : unit.inlinees)
      options.recorder->addIfDeep(inlinee.method);
  }

  if (options.partialRecords) {
    options.partialRecords->prepareFor(provider.bodyOf(method));
    for (const Inlinee &inlinee : unit.inlinees)
      options.partialRecords->prepareFor(provider.bodyOf(inlinee.method));
  }

  auto [code, wasCached] = unit.options.shared ? sharerFor(unit, held) : codeFor(unit, tier, held);
  options.progress.add(unit);
  // Such a body never returns, and so is never inlined.
  linkedErrors |=
      provider.hasDeferredErrors() && !method->isTransient() && !provider.bodyOf(method).unsupported.empty();

  std::optional<int64_t> callsToCount;
  if (isQuick)
    callsToCount = provider.bodyOf(method).hasLoop() ? loopCallsUntilHot : callsUntilHot;
  if (tier == Tier::Instrumented) {
    image.addTransientCode(code);
    profiler.setCode(method, code.entry);
  } else {
    image.install(method, code, callsToCount);
    directCalls.add(method, linker->calls());
  }
  if (isQuick && method->isProgramIndependent())
    independentMethods.push_back(method);

  runtime::countCompilation(
      {1, provider.bodyOf(method).ilSize, std::chrono::nanoseconds(Clock::now() - started).count()});
  if (options.tracesCompilation)
    runtime::report({fmt::format("jit: {:<9} {:<8} {:8.3f} ms  {}\n", tierNames[static_cast<size_t>(tier)],
                                 wasCached ? "cached" : "compiled",
                                 std::chrono::duration<double, std::milli>(Clock::now() - started).count(),
                                 linkName(ir::Symbol::code(method)))});
}

TieredCompiler::Compiled TieredCompiler::codeFor(const Unit &unit, Tier tier, Held &held) {
  auto [object, wasCached] = objectFor(unit, tier, held);
  std::string name = unit.options.shared ? unit.options.shared->name : linkName(ir::Symbol::code(unit.method));
  return {link(unit, name, std::move(object), tier), wasCached};
}

TieredCompiler::Compiled TieredCompiler::sharerFor(const Unit &unit, Held &held) {
  const auto &[name, table] = unit.options.shared.value();
  bool wasCached = true;
  if (!sharedEntries.contains(name)) {
    Compiled first = codeFor(unit, Tier::Quick, held);
    image.addCode(first.code);
    sharedEntries.emplace(name, first.code.entry);
    wasCached = first.wasCached;
  }
  return {image.writeSharer(sharedEntries.at(name), table), wasCached};
}

UnitCache::Result TieredCompiler::objectFor(const Unit &unit, Tier tier, Held &held) {
  // The program's own code may use instructions that the quick tier's processor lacks.
  if (needsMoreThan(targets.quick, provider.bodyOf(unit.method)))
    tier = Tier::Optimized;
  bool isQuick = tier != Tier::Optimized;

  // The framework's busy methods come with monocc, optimised for executables, which is nearly as good.
  if (!isQuick && unit.options.threadAccess) {
    Unit ofExecutable = unit;
    ofExecutable.options.threadAccess.emplace();
    if (std::optional<std::string> object = quickUnits.findByName(quickUnits.keyByName(ofExecutable));
        object && readThreadOffsetFromSymbol(*object))
      return {std::move(*object), true};
  }

  auto &idle = idleCompilers[isQuick ? 0 : 1];
  if (idle.empty())
    idle.push_back(std::make_unique<MethodCompiler>(isQuick ? targets.quick : targets.optimized, options.fastMath));
  std::unique_ptr<MethodCompiler> compiler = std::move(idle.back());
  idle.pop_back();
  // Once the process is exiting, no thread may be in LLVM without the lock.
  UnitCache::Result result =
      (isQuick ? quickUnits : optimizedUnits).objectFor(unit, *compiler, isStopping ? nullptr : &held);
  idle.push_back(std::move(compiler));
  return result;
}

LinkedCode TieredCompiler::link(const Unit &unit, const std::string &name, std::string object, Tier tier) {
  std::unordered_map<std::string, ir::Symbol> symbols{{name, ir::Symbol::code(unit.method)}};
  VisitedBodies visited;
  forEachSymbolOf(unit, provider, visited,
                  [&](const ir::Symbol &symbol) { symbols.emplace(linkName(symbol), symbol); });
  auto resolve = [&](std::string_view needed) -> void * {
    if (needed == MONOCC_CARD_TABLE_SYMBOL)
      return &image.cardTable();
    if (needed == MONOCC_THREAD_SYMBOL)
      return image.threadOffset();
    if (needed == recordingSymbol)
      return profiler.recordingOf(unit.method);
    auto symbol = symbols.find(std::string(needed));
    return symbol == symbols.end() ? image.importOf(needed) : image.addressOf(symbol->second);
  };

  if (!linker)
    linker.emplace(image.arena);
  LinkedCode code = linker->link(object, name,
                                 {.countsRecursion = tier != Tier::Optimized,
                                  .isTransient = tier == Tier::Instrumented || unit.method->isTransient()},
                                 resolve);
  tools.announce(name, code, std::move(object), *linker);
  return code;
}

} // namespace monocc
