#include "aot/compile/program_code.h"

#include "aot/compile/listed_names.h"
#include "aot/compile/named_symbols.h"
#include "monocc/abi/link_names.h"
#include "monocc/facts/call_samples.h"
#include "monocc/units/code_sharing.h"
#include "monocc/units/object_templates.h"

namespace monocc {
namespace {

/// More than under `monocc run`, where nothing was optimised beforehand: a service's start must not set the JIT to
/// work.
constexpr int64_t callsUntilHot = 10'000, loopCallsUntilHot = 1'000;
/// Optimised code has less to gain.
constexpr int64_t patienceWithOptimized = 10;

/// Code that takes its own address would give that of its built version, and not that of its stub.
bool canBeReplaced(const Unit &unit, BodyProvider &provider) {
  bool takesOwnAddress = false;
  auto scan = [&](Method *method) {
    provider.bodyOf(method).forEachInstruction([&](const ir::Instruction &instruction) {
      takesOwnAddress |= instruction.op == ir::Op::Address && instruction.symbol == ir::Symbol::code(unit.method);
    });
  };
  scan(unit.method);
  std::ranges::for_each(unit.inlinees, scan, &Inlinee::method);
  return !takesOwnAddress && provider.bodyOf(unit.method).contains(ir::Op::Return) && unit.method->name() != ".cctor";
}

/// For a method of an open executable that the JIT may replace: quick code, or what a profile would improve.
std::optional<MethodStub> stubFor(const Unit &unit, BodyProvider &provider) {
  const ir::Function &body = provider.bodyOf(unit.method);
  bool isOptimized = unit.level != OptLevel::None;
  if ((isOptimized && !isWorthInstrumenting(body)) || !canBeReplaced(unit, provider))
    return std::nullopt;
  int64_t calls = body.hasLoop() ? loopCallsUntilHot : callsUntilHot;
  return MethodStub{unit.method, isOptimized ? patienceWithOptimized * calls : calls, isOptimized};
}

/// A method's level follows its heat. With the hot code together, a program touches fewer pages.
constexpr size_t placeCount = 3;
size_t placeOf(OptLevel level) { return level == OptLevel::Full ? 0 : level == OptLevel::None ? 2 : 1; }

/// Compiles methods, and then whatever their objects refer to.
class ProgramCompiler {
public:
  ProgramCompiler(const CodeRoots &roots, BodyProvider &provider, UnitPlanner &planner, UnitPool &pool)
      : roots(roots), provider(provider), planner(planner), pool(pool), sharing(provider) {}

  void run(const UnitObserver &observe) {
    std::unique_lock lock(pool.frontEnd);
    pending = roots.methods;
    needed.assign(roots.symbols.begin(), roots.symbols.end());
    submitPending();
    lock.unlock();

    size_t compiled = 0;
    for (std::vector<UnitPool::Result> results; !(results = pool.takeResults()).empty();) {
      // Most names have been seen, and the workers need not wait while that is found out.
      for (const UnitPool::Result &result : results)
        for (const std::string &name : result.undefined)
          if (ir::Symbol symbol = symbols.takeIfNew(name))
            needed.push_back(symbol);

      std::scoped_lock held(pool.frontEnd);
      for (UnitPool::Result &result : results) {
        observe(result, ++compiled, units.size());
        units.at(result.method).object = std::move(result.object);
      }
      submitPending();
    }
  }

  ProgramCode finish(const Reachability &reachable) {
    ProgramCode code{.named = symbols.taken()};
    for (Method *method : llvm::concat<Method *const>(reachable.methods(), reachable.methodsLeftToJit())) {
      if (!submitted.contains(method))
        continue;
      code.methods.push_back(method);
      if (auto found = continuations.find(method); found != continuations.end())
        llvm::append_range(code.methods, found->second);
    }
    assert(code.methods.size() == submitted.size() && "only what is reachable is compiled");

    std::array<std::vector<CompiledUnit>, placeCount> places;
    for (Method *method : code.methods) {
      if (auto stub = stubs.find(method); stub != stubs.end())
        code.stubs.push_back(stub->second);
      if (std::optional<Object> object = takeObjectOf(method))
        places[placeOf(object->level)].push_back(nameUnit(method, *object));
      if (auto sharer = sharers.find(method); sharer != sharers.end())
        code.sharers.push_back({method, std::move(sharer->second)});
    }
    for (std::vector<CompiledUnit> &place : places) {
      std::ranges::sort(place, {}, [](const CompiledUnit &unit) { return std::tie(unit.listedName, unit.linkName); });
      std::ranges::move(place, std::back_inserter(code.units));
    }
    return code;
  }

private:
  struct Object {
    OptLevel level;
    std::string object = {};
  };

  void submitPending() {
    while (!needed.empty() || !pending.empty()) {
      for (const ir::Symbol &symbol : std::exchange(needed, {})) {
        if (symbol.kind() == ir::Symbol::Kind::Code)
          pending.push_back(symbol.method());
        else
          llvm::append_range(pending, roots.data->require(symbol));
      }
      for (Method *method : std::exchange(pending, {}))
        submit(method);
    }
    pool.submit(std::exchange(batch, {}));
  }

  void submit(Method *method) {
    if (!submitted.insert(method).second)
      return;
    if (method->isContinuation() || provider.isLeftToJit(method)) {
      stubs.emplace(method, MethodStub{method});
      return;
    }

    Unit unit = planner.unitFor(method);
    if (unit.options.leavesLongLoops)
      llvm::append_range(pending, continuations[method] = continuationsOf(unit, provider));
    if (std::optional<MethodStub> stub = planner.isTiered() ? stubFor(unit, provider) : std::nullopt)
      stubs.emplace(method, *stub);
    if (std::optional<SharedCode> shared = roots.isCompact ? sharing.sharedCodeFor(unit) : std::nullopt) {
      llvm::append_range(needed, shared->table);
      if (sharedUnits.try_emplace(shared->name, method).second)
        unit.options.shared = shared;
      sharers.emplace(method, std::move(*shared));
      if (!unit.options.shared)
        return;
    }
    units.emplace(method, Object{unit.level});
    if (roots.data)
      forEachSymbolOf(unit, provider, visited, [&](const ir::Symbol &symbol) { symbols.expect(symbol); });
    batch.push_back(std::move(unit));
    if (batch.size() == UnitPool::batchSize)
      pool.submit(std::exchange(batch, {}));
  }

  /// Shared code goes to the first method that asks for it.
  std::optional<Object> takeObjectOf(Method *method) {
    auto sharer = sharers.find(method);
    auto unit = units.find(sharer == sharers.end() ? method : sharedUnits.at(sharer->second.name));
    if (unit == units.end())
      return std::nullopt;
    Object object = std::move(unit->second);
    units.erase(unit);
    return object;
  }

  CompiledUnit nameUnit(Method *method, Object &object) const {
    auto sharer = sharers.find(method);
    bool isShared = sharer != sharers.end();
    CompiledUnit unit{method, isShared ? sharer->second.name : linkName(ir::Symbol::code(method))};
    unit.listedName = roots.isCompact ? listedNameOf(method, object.level, isShared) : unit.linkName;
    unit.object = std::move(object.object);
    if (!isShared && stubs.contains(method)) {
      std::string name = std::exchange(unit.linkName, builtNameOf(method));
      unit.object = withSymbolRenamed(std::move(unit.object), name, unit.linkName);
    }
    return unit;
  }

  const CodeRoots &roots;
  BodyProvider &provider;
  UnitPlanner &planner;
  UnitPool &pool;
  CodeSharing sharing;
  NamedSymbols symbols;
  VisitedBodies visited;

  std::vector<ir::Symbol> needed;
  std::vector<Method *> pending;
  std::vector<Unit> batch;
  boost::unordered_flat_set<Method *> submitted;
  boost::unordered_flat_map<Method *, std::vector<Method *>> continuations;
  boost::unordered_flat_map<Method *, Object> units; ///< By the method that is lowered for each.
  boost::unordered_flat_map<Method *, MethodStub> stubs;
  boost::unordered_flat_map<Method *, SharedCode> sharers;
  boost::unordered_flat_map<std::string, Method *> sharedUnits;
};

} // namespace

ProgramCode compileProgram(const CodeRoots &roots, BodyProvider &provider, const Reachability &reachable,
                           UnitPlanner &planner, UnitPool &pool, const UnitObserver &observe) {
  ProgramCompiler compiler(roots, provider, planner, pool);
  compiler.run(observe);
  return compiler.finish(reachable);
}

} // namespace monocc
