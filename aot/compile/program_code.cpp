#include "aot/compile/program_code.h"

#include "monocc/abi/link_names.h"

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

} // namespace

ProgramCode compileProgram(const CodeRoots &roots, const BodyProvider &provider, const Reachability &reachable, UnitPlanner &planner, UnitPool &pool,
                           const UnitObserver &observe) {
  const auto symbols = symbolsByName(reachable);
  std::unordered_set<Method *> submitted;
  std::map<std::string_view, ir::Symbol> data, stubs;
  std::map<std::string, std::string> objects;

  auto submit = [&](const std::vector<Method *> &methods) {
    for (Method *method : methods)
      if (provider.isLeftToJit(method))
        stubs.emplace(method->symbolName(), ir::Symbol::code(method));
      else if (submitted.insert(method).second)
        pool.submit(planner.unitFor(method));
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
    observe(*result, objects.size() + 1, submitted.size());
    objects.emplace(linkName(ir::Symbol::code(result->method)), std::move(result->object));
    std::ranges::for_each(result->undefined, require);
  }

  ProgramCode code;
  for (auto &[name, object] : objects) {
    code.objects.push_back(std::move(object));
    code.methods.push_back(symbols.at(name));
  }
  for (const auto &[name, symbol] : stubs)
    code.stubs.push_back(symbol);
  for (const auto &[name, symbol] : data)
    code.data.push_back(symbol);
  return code;
}

} // namespace monocc
