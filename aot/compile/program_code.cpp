#include "aot/compile/program_code.h"

#include "monocc/abi/link_names.h"
#include "monocc/facts/call_samples.h"
#include "monocc/units/object_templates.h"

namespace monocc {
namespace {

std::unordered_map<std::string, ir::Symbol> symbolsByName(const Reachability &reachable) {
  std::unordered_map<std::string, ir::Symbol> symbols;
  for (Method *method : llvm::concat<Method *const>(reachable.methods(), reachable.methodsLeftToJit()))
    symbols.emplace(linkName(ir::Symbol::code(method)), ir::Symbol::code(method));
  for (const ir::Symbol &symbol : reachable.symbols())
    if (symbol.kind() != ir::Symbol::Kind::Runtime)
      symbols.emplace(linkName(symbol), symbol);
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

} // namespace

ProgramCode compileProgram(const CodeRoots &roots, BodyProvider &provider, const Reachability &reachable,
                           UnitPlanner &planner, UnitPool &pool, const UnitObserver &observe) {
  const auto symbols = symbolsByName(reachable);
  std::unordered_set<Method *> submitted;
  std::unordered_map<Method *, OptLevel> levels;
  std::map<std::string_view, ir::Symbol> data;
  std::map<std::string_view, MethodStub> stubs;
  std::map<std::pair<int, std::string>, std::string> objects; // In the order of the product's code.
  size_t unitCount = 0;

  auto submit = [&](const std::vector<Method *> &methods) {
    for (Method *method : methods) {
      if (!submitted.insert(method).second)
        continue;
      if (provider.isLeftToJit(method)) {
        stubs.emplace(method->symbolName(), MethodStub{method});
        continue;
      }
      Unit unit = planner.unitFor(method);
      for (Method *entry : loopEntriesOf(unit, provider))
        stubs.emplace(entry->symbolName(), MethodStub{entry});
      if (std::optional<MethodStub> stub = planner.isTiered() ? stubFor(unit, provider) : std::nullopt)
        stubs.emplace(method->symbolName(), *stub);
      levels[method] = unit.level;
      pool.submit(std::move(unit));
      ++unitCount;
    }
  };
  auto require = [&](const std::string &name) {
    // Any other name is the runtime's or the C library's.
    auto symbol = symbols.find(name);
    if (!roots.data || symbol == symbols.end())
      return;
    if (symbol->second.kind() == ir::Symbol::Kind::Code)
      submit({symbol->second.method()});
    else if (data.insert(*symbol).second)
      submit(roots.data->require(symbol->second));
  };

  std::unique_lock lock(pool.frontEnd);
  submit(roots.methods);
  for (const ir::Symbol &symbol : roots.symbols)
    require(linkName(symbol));
  lock.unlock();

  while (std::optional<UnitPool::Result> result = pool.takeResult()) {
    std::scoped_lock held(pool.frontEnd);
    observe(*result, objects.size() + 1, unitCount);
    objects.emplace(std::pair(placeOf(levels.at(result->method)), linkName(ir::Symbol::code(result->method))),
                    std::move(result->object));
    std::ranges::for_each(result->undefined, require);
  }

  ProgramCode code;
  for (auto &[place, object] : objects) {
    const std::string &name = place.second;
    const ir::Symbol &method = symbols.at(name);
    auto stub = stubs.find(method.method()->symbolName());
    if (stub == stubs.end())
      code.methods.push_back(method);
    else
      object = withSymbolRenamed(std::move(object), name, builtNameOf(stub->second));
    code.objects.push_back(std::move(object));
    if (levels.at(method.method()) == OptLevel::None && !method.method()->isUserCode())
      code.coldNames.push_back(name);
  }
  for (const auto &[name, stub] : stubs)
    code.stubs.push_back(stub);
  for (const auto &[name, symbol] : data)
    code.data.push_back(symbol);
  return code;
}

} // namespace monocc
