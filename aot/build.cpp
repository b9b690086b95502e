// Reachability says what could run, and so what goes in each vtable. What is compiled is less: starting from the roots,
// only the symbols that optimised code still refers to, so a method that is always inlined never gets a body of its
// own.
#include "aot/build.h"

#include "aot/exports.h"
#include "aot/freestanding.h"
#include "aot/linker.h"
#include "aot/program_data.h"
#include "aot/reflection_data.h"
#include "aot/reflection_roots.h"
#include "aot/size_report.h"
#include "aot/unit_planner.h"
#include "aot/unit_pool.h"
#include "aot/unsupported_calls.h"
#include "aot/why_report.h"
#include "frontend/types/entry_point.h"
#include "monocc/loop_report.h"
#include "monocc/symbols.h"

namespace monocc {
namespace {

using Product = BuildOptions::Product;

class Build {
public:
  Build(const BuildOptions &options, const BuildObserver &observer)
      : options(options), observer(observer), target(options.cpu),
        types(Application(options.assembly), options.installation.runtimeLibrary(), target.vectorSize()),
        provider(types, target.importOptions()), reachable(provider), compiler(target, options.fastMath),
        main(isLibrary() ? nullptr : types.entryAssembly().entryPoint()),
        exports(isLibrary() ? libraryExports(types.entryAssembly()) : std::vector<Export>()) {}

  std::string run() {
    startPhase("finding what is reachable, and importing it");
    analyse();
    startPhase("generating code");
    std::string product = produce();
    if (options.reportsSize || !options.whyGlobs.empty())
      report(product);
    return product;
  }

private:
  void startPhase(std::string_view name) const {
    if (observer.times)
      observer.times->startPhase(name);
  }

  void report(const std::string &product) {
    startPhase("writing reports");
    std::optional<ProductLayout> layout = ProductLayout::of(product, reachable.methods());
    if (options.reportsSize && !layout)
      throw Error("--size-report needs an executable, a shared library or an object");
    for (const std::string &glob : options.whyGlobs)
      observer.report(whyReport(glob, reachable, provider, layout));
    if (options.reportsSize)
      observer.report(sizeReport(*layout));
  }

  std::string produce() {
    if (options.product == Product::Explanation)
      return explain();
    checkVectorization();
    if (options.product == Product::Listing)
      return list();
    LinkInput input = compile(isWholeProgram());
    startPhase("linking");
    if (isLibrary())
      return linkLibrary(input);
    return options.product == Product::Executable ? linkExecutable(input, options.installation.supportFolder)
                                                  : linkRelocatable(input);
  }

  bool isWholeProgram() const {
    return options.product == Product::Executable || isLibrary() || (main && options.methodGlobs.empty());
  }

  bool isLibrary() const {
    return options.product == Product::SharedLibrary || options.product == Product::StaticLibrary;
  }

  std::string linkLibrary(LinkInput &input) {
    input.objects.push_back(emitExportStubs(exports, compiler));
    std::ranges::transform(exports, std::back_inserter(input.exports), &Export::name);
    auto *link = options.product == Product::SharedLibrary ? linkSharedLibrary : linkStaticLibrary;
    return link(input, options.installation.supportFolder);
  }

  void analyse() {
    Uses recorded;
    for (const std::filesystem::path &file : options.usesFiles)
      recorded.read(file, types, observer.warn);
    reachable.knownToRun.insert(recorded.methods.begin(), recorded.methods.end());
    for (const Export &exported : exports)
      reachable.addRoot(exported.entry(), "the export");
    if (main || options.product == Product::Executable)
      reachable.addRoot(checkedEntryPoint(types.entryAssembly()), "the entry point");
    if (Method *initializer = types.entryAssembly().moduleType()->staticConstructor())
      reachable.addRoot(initializer, "the module initialiser");
    if ((!main && !isLibrary()) || !options.methodGlobs.empty())
      for (Method *method : plainMethodsOf(types.entryAssembly()))
        if (isSelected(method))
          reachable.addRoot(method, "the selected method");
    for (const std::vector<Method *> &helpers : {runtimeHooks(types), loweringHelpers(types)})
      for (Method *helper : helpers)
        reachable.addRoot(helper, "the runtime's");
    reachable.run();

    std::ranges::for_each(reachable.warnings, observer.warn);
    if (!reachable.errors.empty())
      throw BuildFailure(reachable.errors);
    for (const std::string &glob : options.methodGlobs)
      if (std::ranges::none_of(reachable.methods(), [&](Method *method) { return method->matches(glob); }))
        throw Error("{}: no method matches '{}'", types.entryAssembly().path(), glob)
            .note(
                "a method is named like 'Namespace.Type:Method (int,string)'; a generic one must be reached from Main");
    if (main || isWholeProgram())
      addReflection(std::move(recorded));
    // A listing shows the code that an executable would have.
    bool isClosed = isWholeProgram() || (main && options.product != Product::Object);
    planner.emplace(provider, reachable, options.level, options.code, isClosed);
    std::ranges::for_each(planner->warnings, observer.warn);
  }

  void addReflection(Uses recorded) {
    std::ranges::for_each(findUnsupportedCalls(provider, reachable, !options.usesFiles.empty()), observer.warn);
    reflection.run(std::move(recorded));
  }

  bool isSelected(Method *method) const {
    if (options.methodGlobs.empty())
      return method->role == Method::Role::Declared && &method->definition->owner.assembly == &types.entryAssembly();
    return std::ranges::any_of(options.methodGlobs, [&](const std::string &glob) { return method->matches(glob); });
  }

  Unit unitFor(Method *method) { return planner->unitFor(method); }

  std::vector<Method *> selectedMethods() const {
    std::vector<Method *> selected;
    std::ranges::copy_if(reachable.methods(), std::back_inserter(selected),
                         [&](Method *method) { return isSelected(method); });
    if (selected.empty())
      throw Error("{}: it has no methods to compile", types.entryAssembly().path());
    return selected;
  }

  std::vector<Unit> selectedUnits() {
    std::vector<Method *> selected = selectedMethods();
    std::ranges::sort(selected, {}, [](Method *method) {
      return std::tuple(method->definition->owner.assembly.name, method->definition->token,
                        std::string_view(method->symbolName()));
    });
    std::vector<Unit> units;
    units.reserve(selected.size());
    for (Method *method : selected)
      units.push_back(unitFor(method));
    return units;
  }

  std::string list() { return listUnits(selectedUnits(), options.listing, compiler, provider); }

  std::string explain() {
    std::string text;
    for (const Unit &unit : selectedUnits()) {
      std::vector<LoopReport> loops = reportLoops(unit, compiler, provider);
      text += loops.empty() ? "" : unit.method->symbolName() + '\n';
      for (const LoopReport &loop : loops)
        text += fmt::format("  {}\n", loop.describe());
    }
    return text.empty() ? "No loops are left after optimisation.\n" : text;
  }

  void checkVectorization() {
    if (options.level != OptLevel::Speed && options.level != OptLevel::Full)
      return;
    std::vector<Error> errors;
    for (Method *method : reachable.methods()) {
      if (!method->isUserCode() || method->role != Method::Role::Declared ||
          !method->definition->hasAttribute({"Monocc", "MustVectorizeAttribute"}))
        continue;
      for (const LoopReport &loop : reportLoops(unitFor(method), compiler, provider))
        if (loop.vectorWidth.empty())
          errors.push_back(Error("{}: '{}' is marked [MustVectorize]", method->definition->owner.assembly.path(),
                                 method->symbolName())
                               .note(loop.describe()));
    }
    if (!errors.empty())
      throw BuildFailure(std::move(errors));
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
    UnitPool pool(provider, target, options.fastMath, cache, options.installation.id, options.jobs);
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
      submit(probe.addProgramRecord(main, target));
    for (const Export &exported : exports)
      submit({exported.entry()});
    if (!isWhole || !options.methodGlobs.empty())
      submit(selectedMethods());
    auto require = [&](const std::string &name) {
      auto symbol = isWhole ? symbols.find(name) : symbols.end();
      if (symbol != symbols.end() && symbol->second.kind() == ir::Symbol::Kind::Code)
        submit({symbol->second.method()});
      else if (symbol != symbols.end() && data.insert(*symbol).second)
        submit(probe.require(symbol->second));
    };
    for (const ir::Symbol &symbol : reflection.symbols())
      require(linkName(symbol));
    lock.unlock();
    while (std::optional<UnitPool::Result> result = pool.takeResult()) {
      std::scoped_lock held(pool.frontEnd);
      objects.emplace(symbols.find(linkName(ir::Symbol::code(result->method)))->first, std::move(result->object));
      observer.progress(objects.size(), submitted.size());
      if (observer.times)
        observer.times->addUnit(result->method, result->seconds, result->wasCached);
      std::ranges::for_each(result->undefined, require);
    }
    cache.trim();

    LinkInput input;
    std::vector<ir::Symbol> code;
    for (auto &[name, object] : objects) {
      input.objects.push_back(std::move(object));
      code.push_back(symbols.at(std::string(name)));
    }
    if (isWhole)
      addData(data, std::move(code), input);
    return input;
  }

  void addData(const std::map<std::string_view, ir::Symbol> &symbols, std::vector<ir::Symbol> compiled,
               LinkInput &input) {
    startPhase("laying out data");
    ProgramData data(types, reachable);
    for (const auto &[name, symbol] : symbols)
      data.require(symbol);
    data.addProgramRecord(main, target);
    if (reflection.needsMetadata()) {
      compiled.insert(compiled.end(), data.symbols().begin(), data.symbols().end());
      addReflectionRecord(data.image, types, compiled);
      if (options.product != Product::Object)
        linkReflection(input, options.installation.supportFolder);
    }
    input.objects.push_back(emitDataObject(data.image, compiler.machine(OptLevel::None)));
    for (auto &[name, location] : data.image.labels)
      input.dataNames.push_back(std::move(name));
  }

  const BuildOptions &options;
  const BuildObserver &observer;
  Target target;
  TypeSystem types;
  BodyProvider provider;
  Reachability reachable;
  ReflectionRoots reflection{provider, reachable};
  std::optional<UnitPlanner> planner;
  MethodCompiler compiler;
  Method *main;
  std::vector<Export> exports;
};

} // namespace

std::string build(const BuildOptions &options, const BuildObserver &observer) {
  return options.isFreestanding ? buildFreestanding(options) : Build(options, observer).run();
}

} // namespace monocc
