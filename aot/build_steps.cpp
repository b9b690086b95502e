#include "aot/build_steps.h"

#include "aot/analysis/jit_need.h"
#include "aot/analysis/unsupported_calls.h"
#include "aot/data/data_object.h"
#include "aot/data/open_program.h"
#include "aot/data/reflection_data.h"
#include "aot/reports/size_report.h"
#include "aot/reports/why_report.h"
#include "frontend/corelib/corelib_check.h"
#include "frontend/metadata/event_listeners.h"
#include "frontend/types/entry_point.h"
#include "image/program_record.h"
#include "monocc/freestanding/carried_kernels.h"
#include "monocc/freestanding/platforms.h"
#include "monocc/intrinsics/intrinsics.h"
#include "monocc/lower/implicit_calls.h"
#include "monocc/reports/loop_report.h"

#include <cassert>
#include <malloc.h>

namespace monocc {
namespace {

ImportOptions importOptions(const Target &target, const Application &application, const BuildOptions &options,
                            const BuildObserver &observer) {
  ImportOptions import = importOptionsFor(target);
  if (options.hasJit == true)
    import.features = RuntimeFeatures::withJit(application, listensToEvents(application));
  import.compileKernel = kernelCompiler(options.installation, options.fastMath, observer.warn);
  return import;
}

} // namespace

BuildSteps::BuildSteps(const BuildOptions &options, const BuildObserver &observer)
    : options(options), target(options.cpu, runtimeArchitecture(options.triple)),
      runtimeFiles(options.installation.supportFolder, target.architecture().processor),
      types(Application(options.assembly, runtimeFiles.processor), options.installation.runtimeLibrary(),
            target.vectorSize()),
      provider(types, importOptions(target, types.application, options, observer)), compiler(target, options.fastMath),
      observer(observer) {
  checkCoreLib(types, provider.patches);
}

void BuildSteps::startPhase(std::string_view name) {
  phase = name;
  observer.progress.showProgress(phase, 0, 0);
  if (observer.times)
    observer.times->startPhase(name);
}

void BuildSteps::analyse(ProgramEntries given) {
  assert(!planner && "a program is analysed once");
  entries = std::move(given);
  startPhase("finding what is reachable, and importing it");

  Uses recorded;
  for (const std::filesystem::path &file : options.usesFiles)
    recorded.read(file, types, observer.warn);
  reachable.knownToRun.insert(recorded.methods.begin(), recorded.methods.end());
  bool choosesJit =
      !options.hasJit && options.usesFiles.empty() && options.product == BuildOptions::Product::Executable;
  reachable.onScanned = [this, choosesJit](Method *method, size_t scanned) {
    observer.progress.showProgress(phase, scanned, reachable.methods().size());
    if (std::optional<std::string> reason =
            choosesJit && reachable.errors.empty() ? whyJitIsNeeded(method, provider) : std::nullopt)
      throw JitNeeded{*reason};
  };
  if (isOpen())
    reachable.likelyCode = &likelyCode.emplace(provider, options.installation.commonMethodList());
  addRoots();
  reachable.run();

  std::vector<Error> warnings = reachable.warnings;
  if (!reachable.errors.empty()) {
    std::ranges::for_each(warnings, observer.warn);
    throw BuildFailure(reachable.errors);
  }
  for (const std::string &glob : options.methodGlobs)
    if (std::ranges::none_of(reachable.methods(), [&](Method *method) { return method->matches(glob); }))
      throw Error("{}: no method matches '{}'", types.entryAssembly().path(), glob)
          .note("a method is named like 'Namespace.Type:Method (int,string)'; a generic one must be reached from Main");

  if (entries.main || !entries.exports.empty()) {
    llvm::append_range(warnings, findUnsupportedCalls(provider, reachable, !options.usesFiles.empty()));
    reflection.run(std::move(recorded));
  }
  std::ranges::for_each(warnings, observer.warn); // Only now is it sure that the build will not start again.

  planner.emplace(provider, reachable, options.installation, options.level, options.code, entries.isClosed);
  std::ranges::for_each(planner->warnings, observer.warn);
  startPhase("generating code");
}

void BuildSteps::addRoots() {
  for (const Export &exported : entries.exports)
    reachable.addRoot(exported.entry(), "the export");
  if (entries.main)
    reachable.addRoot(entries.main, "the entry point");
  if (Method *initializer = types.entryAssembly().moduleType()->staticConstructor())
    reachable.addRoot(initializer, "the module initialiser");

  if ((!entries.main && entries.exports.empty()) || !options.methodGlobs.empty())
    for (Method *method : plainMethodsOf(types.entryAssembly()))
      if (isSelected(method))
        reachable.addRoot(method, "the selected method");

  for (Method *hook : runtimeHooks(types))
    reachable.addRoot(hook, "the runtime's");
  for (const ManagedHelper &helper : implicitHelpers)
    reachable.addRoot(types.helper(helper), "the runtime's");
}

void BuildSteps::checkVectorization() {
  if (options.level != OptLevel::Speed && options.level != OptLevel::Full)
    return;

  std::vector<Error> errors;
  for (Method *method : reachable.methods()) {
    if (!method->isUserCode() || method->role != Method::Role::Declared ||
        !method->definition->hasAttribute({"Monocc", "MustVectorizeAttribute"}))
      continue;
    for (const LoopReport &loop : reportLoops(planner->unitFor(method), compiler, provider))
      if (loop.vectorWidth.empty())
        errors.push_back(
            Error("{}: '{}' is marked [MustVectorize]", method->definition->owner.assembly.path(), method->symbolName())
                .note(loop.describe()));
  }
  if (!errors.empty())
    throw BuildFailure(std::move(errors));
}

bool BuildSteps::isSelected(Method *method) const {
  if (options.methodGlobs.empty())
    return method->role == Method::Role::Declared && &method->definition->owner.assembly == &types.entryAssembly();
  return std::ranges::any_of(options.methodGlobs, [&](const std::string &glob) { return method->matches(glob); });
}

std::vector<Method *> BuildSteps::selectedMethods() const {
  std::vector<Method *> selected;
  std::ranges::copy_if(reachable.methods(), std::back_inserter(selected),
                       [&](Method *method) { return isSelected(method); });
  if (selected.empty())
    throw Error("{}: it has no methods to compile", types.entryAssembly().path());
  return selected;
}

std::vector<Unit> BuildSteps::selectedUnits() {
  std::vector<Method *> selected = selectedMethods();
  std::ranges::sort(selected, {}, [](Method *method) {
    return std::tuple(method->definition->owner.assembly.name, method->definition->token,
                      std::string_view(method->symbolName()));
  });

  std::vector<Unit> units;
  units.reserve(selected.size());
  for (Method *method : selected)
    units.push_back(planner->unitFor(method));
  return units;
}

ProgramCode BuildSteps::compile(const CodeRoots &roots) {
  assert(planner && "analysis comes first");
  auto observe = [&](const UnitPool::Result &unit, size_t compiled, size_t known) {
    observer.progress.showProgress(phase, compiled, known);
    if (observer.times)
      observer.times->addUnit(unit.method, unit.seconds, unit.wasCached);
  };

  cache.emplace(options.cacheFolder, options.cacheFolder ? options.installation.frameworkObjects() : "");
  UnitCache units(provider, target, *cache, options.installation.id);
  packageObjects.emplace(provider, *cache, fmt::format("{} {}", units.context(), options.fastMath));
  UnitPool pool(target, options.fastMath, units, *packageObjects, options.jobs);
  ProgramCode code = compileProgram(roots, provider, reachable, *planner, pool, observe);
  packageObjects->save();
  return code;
}

LinkInput BuildSteps::takeObjects(ProgramCode &code) {
  if (options.reportsSize || !options.whyGlobs.empty()) {
    for (const SharingMethod &sharer : code.sharers)
      codeSizes[sharer.method] = 0;
    for (const CompiledUnit &unit : code.units)
      codeSizes[unit.method] = ProductLayout::codeSizeOf(unit.object);
  }

  LinkInput input;
  for (CompiledUnit &unit : std::exchange(code.units, {})) {
    input.objects.push_back(std::move(unit.object));
    if (unit.listedName != unit.linkName)
      input.listedNames[unit.linkName] = std::move(unit.listedName);
  }
  return input;
}

LinkInput BuildSteps::compileSelected() {
  ProgramCode code = compile({selectedMethods()});
  startTrimmingCache();
  return takeObjects(code);
}

LinkInput BuildSteps::compileAll() {
  // The order of this copy of the data depends on the threads, so the product gets another.
  auto scratch = std::make_unique<ProgramData>(types, reachable, isOpen());
  scratch->isScratch = true;
  CodeRoots roots{scratch->requireProgramRecord(entries.main, target), reflection.symbols(), scratch.get()};
  std::ranges::transform(entries.exports, std::back_inserter(roots.methods), &Export::entry);
  if (!options.methodGlobs.empty())
    std::ranges::copy(selectedMethods(), std::back_inserter(roots.methods));
  // A debugger, and a program that links an object, look for each method by its name.
  roots.isCompact =
      options.level != OptLevel::None && !options.code.emitsDwarf && options.product != BuildOptions::Product::Object;
  ProgramCode code = compile(roots);

  startPhase("laying out data");
  LinkInput input = takeObjects(code);
  // What follows takes as long as this, and leaves the type system alone.
  std::filesystem::path dataObject = input.folder->path() / "data.o";
  std::future<void> written = std::async(std::launch::async, &BuildSteps::writeData, this, dataObject, std::cref(code),
                                         2 * scratch->pointerCount()); // The copy lacks the tables.
  scratch.reset();
  planner.reset();
  if (options.whyGlobs.empty())
    provider.trim();
  if (entries.exports.empty()) // Those are checked against the objects' symbols.
    input.writeObjects();
  malloc_trim(0); // The linker needs memory too.
  written.get();
  if (entries.exports.empty())
    input.files.push_back(dataObject);
  else
    input.objects.push_back(readFile(dataObject));
  startTrimmingCache();
  return input;
}

void BuildSteps::writeData(const std::filesystem::path &path, const ProgramCode &code, size_t expectedPointers) {
  std::optional<ReflectionData> reflectionData;
  if (reflection.needsMetadata())
    reflectionData.emplace(types, code.methods, isOpen(), *cache, options.installation.id);

  ProgramData data(types, reachable, isOpen());
  data.image.pointers.reserve(expectedPointers);
  for (const ir::Symbol &symbol : llvm::concat<const ir::Symbol>(code.named, reflection.symbols()))
    if (symbol.kind() != ir::Symbol::Kind::Code)
      data.require(symbol);
  Thunks thunks(data, target.architecture(), code.sharers, code.stubs);
  data.requireProgramRecord(entries.main, target);
  if (reflectionData)
    reflectionData->addTo(data.image, data.symbols());
  if (options.code.generatesProfile)
    data.addSampledNames(code.methods);
  if (isOpen()) {
    // The executable has no framework folders for its cache to go by, so it inherits what they stand for.
    std::string compilerId = UnitCache(provider, target, ObjectCache(std::nullopt), options.installation.id).context();
    addOpenProgramRecord(data, target, compilerId, options.fastMath, provider.options.features.hasEvents);
  }
  writeDataObject(path, data, thunks, code.named, target.architecture());
}

void BuildSteps::addReflectionCode(LinkInput &input) const {
  if (!reflection.needsMetadata())
    return;
  input.objects.push_back(readFile(runtimeFiles.object("reflection.o")));
  input.libraries.insert(input.libraries.end(),
                         {runtimeFiles.folder / "libstdc++.a", runtimeFiles.folder / "libgcc.a"});
}

void BuildSteps::startTrimmingCache() {
  cacheTrimmed = std::async(std::launch::async, [this] { cache->trim(); });
}

void BuildSteps::waitForCache() {
  packageObjects.reset();
  cacheTrimmed = {};
}

void BuildSteps::report(const std::string &product) {
  if (!options.reportsSize && options.whyGlobs.empty())
    return;
  startPhase("writing reports");
  std::optional<ProductLayout> layout = ProductLayout::of(product, std::move(codeSizes));
  if (options.reportsSize && !layout)
    throw Error("--size-report needs an executable, a shared library or an object");

  for (const std::string &glob : options.whyGlobs)
    observer.report(whyReport(glob, reachable, provider, layout));
  if (options.reportsSize)
    observer.report(sizeReport(*layout));
}

} // namespace monocc
