#include "jit/engine.h"

#include "frontend/corelib/corelib_check.h"
#include "frontend/import/expansions.h"
#include "frontend/import/native_calls.h"
#include "frontend/metadata/event_listeners.h"
#include "frontend/types/entry_point.h"
#include "frontend/uses/method_list.h"
#include "image/program_record.h"
#include "jit/framework_compiler.h"
#include "monocc/intrinsics/intrinsics.h"
#include "runtime/gc/heap.h"
#include "runtime/start.h"

#include <llvm/Support/SaveAndRestore.h>

#include <dlfcn.h>

namespace monocc {
namespace {

Engine *instance;
std::function<Engine *()> makeInstance;

TypeSystem typesFor(const EngineOptions &options, const Target &target, OpenProgram *open) {
  if (open)
    return {std::move(open->assemblies), target.vectorSize()};
  return {Application(options.assembly), options.installation.runtimeLibrary(), target.vectorSize()};
}

ImportOptions importOptions(const EngineOptions &engine, const TierTargets &targets, Application &application,
                            OpenProgram *open) {
  if (open)
    for (const char **setting = open->record.settings; *setting; setting += 2)
      application.settings[setting[0]] = setting[1];

  // An executable's own code has been told already which instructions it has.
  ImportOptions options = importOptionsFor(targets.quick, open ? targets.quick : targets.optimized);
  options.defersErrors = true;
  options.compileKernel = engine.compileKernel;
  if (engine.actsAsClosed)
    options.features = {.hasJit = true};
  else
    options.features =
        RuntimeFeatures::withJit(application, open ? open->build.hasEvents : listensToEvents(application));
  return options;
}

} // namespace

Engine::Engine(EngineOptions givenOptions, TierTargets givenTargets, OpenProgram *open)
    : options(std::move(givenOptions)), targets(std::move(givenTargets)), types(typesFor(options, targets.quick, open)),
      provider(types, importOptions(options, targets, types.application, open)),
      cache(options.cacheFolder, options.cacheFolder && !open ? options.installation.frameworkObjects() : ""),
      compiled(open ? std::make_unique<CompiledSymbols>(open->symbols, types) : nullptr),
      image(provider, open ? open->arena : *new Arena(Arena::Placement::Usual), compiled.get()),
      partialRecords(open ? std::make_unique<PartialRecords>(
                                image, *compiled, std::span(open->build.hierarchies, open->build.hierarchyCount))
                          : nullptr),
      recorder(options.usesFile ? std::make_unique<UsesRecorder>(*options.usesFile) : nullptr),
      progress(provider, options.progress),
      compiler(targets, provider, cache, image, lock,
               {options.installation.id, options.fastMath, options.tracesCompilation, recorder.get(), progress,
                partialRecords.get(), open ? open->optimizedCells : std::span<const MethodCell>()}),
      jitHost({provider, image, lock, compiler, recorder.get(), partialRecords.get()}, [this] { finish(); }) {
  if (options.fastMath)
    dlopen("libmvec.so.1", RTLD_LAZY | RTLD_GLOBAL);
}

Engine::Engine(EngineOptions options, OpenProgram open)
    : Engine(std::move(options), TierTargets(Target(CpuModel{open.build.cpu, open.build.cpuFeatures})), &open) {
  image.cardTable() = runtime::cardTable;
  image.adoptLiterals(open.record.literals);
  std::atomic_ref(open.record.literals).store(image.literals(), std::memory_order_release);
  types.canAskProgram = true;
}

Engine &Engine::start(EngineOptions options) {
  if (instance)
    throw Error("the engine has been started already; a process has only one");
  instance = new Engine(std::move(options), TierTargets(), nullptr);
  instance->startRuntime();
  return *instance;
}

void Engine::startOnDemand(std::function<Engine *()> make) {
  makeInstance = std::move(make);
  setCallbacks();
}

Engine &Engine::current() {
  static Engine *const engine = instance ? instance : makeInstance();
  return *engine;
}

reflection::RunningProgram &reflection::runningProgram() { return Engine::current().host(); }

void Engine::setCallbacks() {
  setEngineCallbacks({[](MethodCell *cell) { return current().compiler.onCounterExpired(cell); },
                      [](void *receiver, const void *key) {
                        void *target = current().host().findKeyedTarget(static_cast<runtime::Object *>(receiver),
                                                                        static_cast<const runtime::MethodKey *>(key));
                        return target ? target : reinterpret_cast<void *>(runtime::managed().missingDispatch);
                      }});
}

void Engine::startRuntime() {
  if (!options.isEmbedded)
    main = checkedEntryPoint(types.entryAssembly());
  setCallbacks();
  checkCoreLib(types, provider.patches);

  if (main && image.arena.isAtUsualAddress() && !compiler.isObserved() && options.cacheFolder) {
    mapFramework();
    snapshot.emplace(cache, types, image, compiler.context());
  }
  // Restored code can write to the terminal without coming to the compiler first.
  if (snapshot && snapshot->restore())
    progress.end();
  writeProgramRecord();

  runtime::start(program, jitHost, {.ownsProcess = !options.isEmbedded, .dispatchMiss = dispatchMissRoutine()});
  image.cardTable() = runtime::cardTable;
  types.canAskProgram = true;
  if (!main)
    runtime::initializeForHost();
}

void Engine::mapFramework() {
  std::string key = frameworkImageKey(options.installation, targets.quick, types);
  std::filesystem::path cached = cache.fileFor(key).value_or("");
  std::unique_ptr<FrameworkImage> framework = FrameworkImage::map(options.installation.frameworkImage(), key, provider);

  // A small program would be over long before the image was made.
  constexpr size_t manyAssemblies = 5;
  const Application &application = types.application;
  bool isLarge = application.frameworks.size() > 1 || application.dependencyCount() >= manyAssemblies;
  if (std::error_code ignored; !framework && isLarge && options.makeFrameworkImage &&
                               !application.isEnabled(resourceKeysSetting) && !std::filesystem::exists(cached, ignored))
    options.makeFrameworkImage();

  if (!framework)
    framework = FrameworkImage::map(cached, key, provider);
  if (framework)
    image.extend(std::move(framework));
}

/// Settings differ from run to run, so the record has an image of its own, which no snapshot holds.
void Engine::writeProgramRecord() {
  const std::string settings[] = {"APP_CONTEXT_BASE_DIRECTORY",
                                  std::filesystem::canonical(options.assembly).parent_path() / ""};
  DataImage data;
  Location record = addProgramRecord(data, types, main, settings);

  programData.resize(data.segments[static_cast<size_t>(record.segment)].size);
  MemoryWriter(data, {.ofLocation = [&](Location location) { return programData.data() + location.offset; },
                      .ofSymbol = [&](const ir::Symbol &symbol) { return image.addressOf(symbol); }})
      .publish();

  std::memcpy(&program, &programData[record.offset], sizeof program);
  program.literals = image.literals();
  program.recordsUses = recorder != nullptr;
}

int Engine::runMain(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), std::filesystem::canonical(options.assembly));
  std::vector<char *> words;
  words.reserve(arguments.size());
  for (std::string &argument : arguments)
    words.push_back(argument.data());

  int status = program.hooks.runMain(static_cast<int32_t>(words.size()), words.data());
  finish();
  return status;
}

Assembly &Engine::loadAssembly(const std::filesystem::path &path) {
  std::scoped_lock held(lock.mutex);
  return types.loadFromPath(path);
}

void *Engine::hostFunction(Assembly &assembly, std::string_view pattern) {
  std::scoped_lock held(lock.mutex);
  llvm::SaveAndRestore asksNothing(types.canAskProgram, false); // The host's thread may never have run managed code.
  std::vector<std::string_view> names;
  Method *found = nullptr;
  for (Method *method : plainMethodsOf(assembly))
    if (method->isStatic() && method->matches(pattern))
      names.push_back((found = method)->symbolName());
  if (names.empty())
    throw Error("{}: no static method matches '{}'", assembly.path(), pattern);
  if (names.size() > 1)
    throw Error("{}: '{}' matches several methods: {}", assembly.path(), pattern, fmt::join(names, "; "));

  try {
    requireUnmanagedTypes(found->flatSignature());
  } catch (const Unsupported &problem) {
    throw Error("{}: C cannot call '{}': {}", assembly.path(), found->symbolName(), problem.what());
  }
  return image.addressOf(ir::Symbol::code(found->as(Method::Role::HostEntry)));
}

void Engine::finish() {
  if (!compiler.stop())
    return;

  std::unique_lock held(lock.mutex);
  progress.end();
  if (snapshot && image.hasChanged() && !compiler.hasLinkedErrors())
    snapshot->save();
  if (recorder)
    recorder->tidy();
  if (options.methodListFile)
    replaceFile(*options.methodListFile, writeMethodList(compiler.frameworkMethods()));
  cache.flush();
  if (image.hasChanged())
    cache.trim();

  // LLVM's static objects are about to be destroyed, so the lock stays taken and no other thread can start to compile.
  if (!options.isEmbedded)
    held.release();
}

} // namespace monocc
