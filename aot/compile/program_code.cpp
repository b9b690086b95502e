#include "aot/compile/program_code.h"

#include "monocc/abi/link_names.h"
#include "monocc/facts/call_samples.h"
#include "monocc/units/object_templates.h"

namespace monocc {
namespace {

struct KnownSymbol {
  ir::Symbol symbol;
  bool isRequired = false;
};
using SymbolsByName = boost::unordered_flat_map<std::string, KnownSymbol>;

SymbolsByName symbolsByName(const Reachability &reachable) {
  SymbolsByName symbols;
  symbols.reserve(reachable.methods().size() + reachable.symbols().size());
  for (Method *method : llvm::concat<Method *const>(reachable.methods(), reachable.methodsLeftToJit()))
    symbols.emplace(linkName(ir::Symbol::code(method)), KnownSymbol{ir::Symbol::code(method)});
  for (const ir::Symbol &symbol : reachable.symbols())
    if (symbol.kind() != ir::Symbol::Kind::Runtime && symbol.kind() != ir::Symbol::Kind::Code)
      symbols.emplace(linkName(symbol), KnownSymbol{symbol});
  return symbols;
}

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
int placeOf(OptLevel level) { return level == OptLevel::Full ? 0 : level == OptLevel::None ? 2 : 1; }

/// Compiles methods, and then whatever their objects refer to.
class ProgramCompiler {
public:
  ProgramCompiler(ProgramData *data, BodyProvider &provider, const Reachability &reachable, UnitPlanner &planner,
                  UnitPool &pool)
      : data(data), provider(provider), planner(planner), pool(pool), symbols(symbolsByName(reachable)) {}

  void run(const CodeRoots &roots, const UnitObserver &observe) {
    std::unique_lock lock(pool.frontEnd);
    submit(roots.methods);
    for (const ir::Symbol &symbol : roots.symbols)
      if (auto *entry = takeIfNew(linkName(symbol)))
        require(*entry);
    lock.unlock();

    std::vector<const SymbolsByName::value_type *> needed;
    while (std::optional<UnitPool::Result> result = pool.takeResult()) {
      // Most names have been seen, and the workers need not wait while that is found out.
      needed.clear();
      for (const std::string &name : result->undefined)
        if (auto *entry = takeIfNew(name))
          needed.push_back(entry);

      std::scoped_lock held(pool.frontEnd);
      observe(*result, objects.size() + 1, levels.size());
      objects.push_back({result->method, levels.at(result->method), std::move(result->object)});
      for (const auto *entry : needed)
        require(*entry);
    }
  }

  /// In an order that does not depend on the threads.
  ProgramCode finish() {
    ProgramCode code;
    std::ranges::sort(objects, {}, [](const Object &object) {
      return std::pair(placeOf(object.level), std::string_view(object.method->symbolName()));
    });
    for (auto &[method, level, object] : objects) {
      ir::Symbol symbol = ir::Symbol::code(method);
      if (auto stub = stubs.find(method); stub == stubs.end())
        code.methods.push_back(symbol);
      else
        object = withSymbolRenamed(std::move(object), linkName(symbol), builtNameOf(stub->second));
      code.objects.push_back(std::move(object));
      if (level == OptLevel::None && !method->isUserCode())
        code.coldNames.push_back(linkName(symbol));
    }

    llvm::append_range(code.stubs, llvm::make_second_range(stubs));
    std::ranges::sort(code.stubs, {},
                      [](const MethodStub &stub) { return std::string_view(stub.method->symbolName()); });
    std::ranges::sort(requiredData, {}, [](const auto *entry) { return std::string_view(entry->first); });
    for (const auto *entry : requiredData)
      code.data.push_back(entry->second.symbol);
    return code;
  }

private:
  struct Object {
    Method *method;
    OptLevel level;
    std::string bytes;
  };

  /// Null too for a name of the runtime's or the C library's.
  const SymbolsByName::value_type *takeIfNew(const std::string &name) {
    auto entry = data ? symbols.find(name) : symbols.end();
    return entry == symbols.end() || std::exchange(entry->second.isRequired, true) ? nullptr : &*entry;
  }

  void require(const SymbolsByName::value_type &entry) {
    const ir::Symbol &symbol = entry.second.symbol;
    if (symbol.kind() == ir::Symbol::Kind::Code)
      return submit({symbol.method()});
    requiredData.push_back(&entry);
    submit(data->require(symbol));
  }

  void submit(const std::vector<Method *> &methods) {
    for (Method *method : methods) {
      if (provider.isLeftToJit(method))
        stubs.emplace(method, MethodStub{method});
      else if (!levels.contains(method))
        submitUnit(planner.unitFor(method));
    }
  }

  void submitUnit(Unit unit) {
    for (Method *continuation : continuationsOf(unit, provider))
      stubs.emplace(continuation, MethodStub{continuation});
    if (std::optional<MethodStub> stub = planner.isTiered() ? stubFor(unit, provider) : std::nullopt)
      stubs.emplace(unit.method, *stub);
    levels[unit.method] = unit.level;
    pool.submit(std::move(unit));
  }

  ProgramData *data;
  BodyProvider &provider;
  UnitPlanner &planner;
  UnitPool &pool;
  SymbolsByName symbols;
  boost::unordered_flat_map<Method *, OptLevel> levels; ///< Of the units that have been submitted.
  boost::unordered_flat_map<Method *, MethodStub> stubs;
  std::vector<const SymbolsByName::value_type *> requiredData;
  std::vector<Object> objects;
};

} // namespace

ProgramCode compileProgram(const CodeRoots &roots, BodyProvider &provider, const Reachability &reachable,
                           UnitPlanner &planner, UnitPool &pool, const UnitObserver &observe) {
  ProgramCompiler compiler(roots.data, provider, reachable, planner, pool);
  compiler.run(roots, observe);
  return compiler.finish();
}

} // namespace monocc
