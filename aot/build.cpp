// Reachability says what could run, and so what goes in each vtable. What is compiled is less: starting from the roots,
// only the symbols that optimised code still refers to, so a method that is always inlined never gets a body of its
// own.
#include "aot/build.h"

#include "aot/linker.h"
#include "aot/program_data.h"
#include "aot/unit_pool.h"
#include "frontend/support/text.h"
#include "monocc/symbols.h"

namespace monocc {
namespace {

using Product = BuildOptions::Product;

bool canBeCompiled(MethodDefinition &method) {
  return method.owner.genericParameters.empty() && method.hasIl() &&
         method.metadata().rowsOwnedBy(col::genericOwner, method.token).empty();
}

/// A pattern may leave out the parameters.
bool matches(std::string_view glob, Method *method) {
  std::string_view name = method->symbolName();
  return method->role == Method::Role::Declared &&
         (matchesGlob(glob, name) || matchesGlob(glob, name.substr(0, name.find(" ("))));
}

class Build {
public:
  Build(const BuildOptions &options, const BuildObserver &observer)
      : options(options), observer(observer), target(options.cpu),
        types(Application(options.assembly), options.supportFolder / "Monocc.Runtime.dll"),
        provider(types, target.importOptions()), reachable(provider), planner(provider),
        main(types.entryAssembly().entryPoint()) {}

  std::string run() {
    analyse();
    if (options.product == Product::Listing)
      return list();
    bool isWhole = options.product == Product::Executable || (main && options.methodGlobs.empty());
    LinkInput input = compile(isWhole);
    return options.product == Product::Executable ? linkExecutable(input, options.supportFolder)
                                                  : linkRelocatable(input);
  }

private:
  void checkMain() const {
    const std::string &path = types.entryAssembly().path();
    if (!main)
      throw Error("{}: it has no entry point, so it is a library", path)
          .note("build the program that uses it, or choose --emit obj, asm, llvm, mono or ir");
    const Signature &signature = main->signature();
    bool takesArguments = signature.parameters.size() == 1 && signature.parameters[0]->isVector() &&
                          signature.parameters[0]->element->code == ElementType::String;
    if (!main->isStatic() || main->owner->isOpen || (!signature.parameters.empty() && !takesArguments) ||
        (!signature.result->isVoid() && ir::kindOf(signature.result) != ir::Kind::I32))
      throw Error("{}: its entry point '{}' does not have the signature of Main", path, main->symbolName());
  }

  void analyse() {
    if (main || options.product == Product::Executable) {
      checkMain();
      reachable.addRoot(main, "the entry point");
    }
    for (Method *method : ownMethods())
      if (options.methodGlobs.empty() ? !main : isSelected(method))
        reachable.addRoot(method, "the selected method");
    for (const std::vector<Method *> &helpers : {runtimeHooks(types), loweringHelpers(types)})
      for (Method *helper : helpers)
        reachable.addRoot(helper, "the runtime's");
    do
      reachable.run();
    while (addModuleInitializers());

    std::ranges::for_each(reachable.warnings, observer.warn);
    if (!reachable.errors.empty())
      throw BuildFailure(reachable.errors);
    for (const std::string &glob : options.methodGlobs)
      if (std::ranges::none_of(reachable.methods(), [&](Method *method) { return matches(glob, method); }))
        throw Error("{}: no method matches '{}'", types.entryAssembly().path(), glob)
            .note(
                "a method is named like 'Namespace.Type:Method (int,string)'; a generic one must be reached from Main");
    if (options.level != OptLevel::None)
      hot = reachable.findHotMethods();
  }

  std::vector<Method *> ownMethods() {
    std::vector<Method *> methods;
    Assembly &assembly = types.entryAssembly();
    if (main && options.methodGlobs.empty())
      return methods;
    for (uint32_t row : assembly.metadata.rows(Table::MethodDef))
      if (MethodDefinition &method = assembly.methodDefinition(row); canBeCompiled(method))
        methods.push_back(types.method(method.owner.openType(), method));
    return methods;
  }

  bool isSelected(Method *method) const {
    if (options.methodGlobs.empty())
      return method->role == Method::Role::Declared && &method->definition->owner.assembly == &types.entryAssembly();
    return std::ranges::any_of(options.methodGlobs, [&](const std::string &glob) { return matches(glob, method); });
  }

  /// Each assembly that has reachable code is initialised before Main, those that were found last first.
  bool addModuleInitializers() {
    size_t before = moduleTypes.size();
    for (Method *method : std::vector(reachable.methods())) {
      if (!isUserCode(method) || !seenAssemblies.insert(&method->definition->owner.assembly).second)
        continue;
      Type *module = method->definition->owner.assembly.moduleType();
      if (Method *initializer = module->staticConstructor()) {
        moduleTypes.insert(moduleTypes.begin(), module);
        reachable.addRoot(initializer, "the module initialiser");
      }
    }
    return moduleTypes.size() > before;
  }

  Unit unitFor(Method *method) {
    OptLevel level = options.level;
    if (level != OptLevel::None && !hot.contains(method))
      level = OptLevel::Cold;
    else if (level == OptLevel::Full && method->isFromFramework())
      level = OptLevel::Speed;
    return {method, level, planner.plan(method, level)};
  }

  std::vector<Method *> selectedMethods() const {
    std::vector<Method *> selected;
    std::ranges::copy_if(reachable.methods(), std::back_inserter(selected),
                         [&](Method *method) { return isSelected(method); });
    if (selected.empty())
      throw Error("{}: it has no methods to compile", types.entryAssembly().path());
    return selected;
  }

  std::string list() {
    std::vector<Method *> selected = selectedMethods();
    std::ranges::sort(selected, {}, [](Method *method) {
      return std::tuple(method->definition->owner.assembly.name, method->definition->token,
                        std::string_view(method->symbolName()));
    });
    std::vector<Unit> units;
    units.reserve(selected.size());
    for (Method *method : selected)
      units.push_back(unitFor(method));
    MethodCompiler compiler(target, options.fastMath);
    return listUnits(units, options.listing, compiler, provider);
  }

  std::unordered_map<std::string, ir::Symbol> symbolsByName() {
    std::unordered_map<std::string, ir::Symbol> symbols;
    for (Method *method : reachable.methods())
      symbols.emplace(linkName(ir::Symbol::code(method)), ir::Symbol::code(method));
    for (const ir::Symbol &symbol : reachable.symbols())
      if (symbol.kind() != ir::Symbol::Kind::Runtime)
        symbols.emplace(linkName(symbol), symbol);
    return symbols;
  }

  /// Unless it is the whole program, only the selected methods, with what they refer to left undefined.
  LinkInput compile(bool isWhole) {
    const auto symbols = symbolsByName();
    ObjectCache cache(options.cacheFolder);
    UnitPool pool(provider, target, options.fastMath, cache, options.compilerId, options.jobs);
    std::unordered_set<Method *> submitted;
    auto submit = [&](const std::vector<Method *> &methods) {
      for (Method *method : methods)
        if (submitted.insert(method).second)
          pool.submit(unitFor(method));
    };

    // This copy of the data only shows which methods it points to. Its order depends on the threads.
    ProgramData probe(types, reachable);
    std::map<std::string_view, ir::Symbol> data;
    std::map<std::string_view, std::string> objects;
    std::unique_lock lock(pool.frontEnd);
    if (isWhole)
      submit(probe.addProgramRecord(main, moduleTypes, target));
    if (!isWhole || !options.methodGlobs.empty())
      submit(selectedMethods());
    lock.unlock();
    while (std::optional<UnitPool::Result> result = pool.takeResult()) {
      std::scoped_lock held(pool.frontEnd);
      objects.emplace(symbols.find(linkName(ir::Symbol::code(result->method)))->first, std::move(result->object));
      observer.progress(objects.size(), submitted.size());
      for (const std::string &name : result->undefined) {
        auto symbol = isWhole ? symbols.find(name) : symbols.end();
        if (symbol != symbols.end() && symbol->second.kind() == ir::Symbol::Kind::Code)
          submit({symbol->second.method()});
        else if (symbol != symbols.end() && data.insert(*symbol).second)
          submit(probe.require(symbol->second));
      }
    }
    cache.trim();

    LinkInput input;
    for (auto &[name, object] : objects) {
      input.methodNames.emplace_back(name);
      input.objects.push_back(std::move(object));
    }
    if (isWhole)
      input.objects.push_back(dataObject(data));
    return input;
  }

  std::string dataObject(const std::map<std::string_view, ir::Symbol> &symbols) {
    ProgramData data(types, reachable);
    for (const auto &[name, symbol] : symbols)
      data.require(symbol);
    data.addProgramRecord(main, moduleTypes, target);
    return emitDataObject(data.image, *target.createMachine(OptLevel::None));
  }

  const BuildOptions &options;
  const BuildObserver &observer;
  Target target;
  TypeSystem types;
  BodyProvider provider;
  Reachability reachable;
  InlinePlanner planner;
  Method *main;
  std::vector<Type *> moduleTypes;
  std::unordered_set<const Assembly *> seenAssemblies;
  std::unordered_set<Method *> hot;
};

} // namespace

std::string build(const BuildOptions &options, const BuildObserver &observer) { return Build(options, observer).run(); }

} // namespace monocc
