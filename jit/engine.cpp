#include "jit/engine.h"

#include "frontend/import/native_calls.h"
#include "frontend/types/entry_point.h"
#include "monocc/symbols.h"
#include "runtime/threads.h"

#include <llvm/Support/thread.h>

#include <dlfcn.h>

namespace monocc {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A call of a method with a loop is worth more.
constexpr int64_t callsUntilHot = 200, loopCallsUntilHot = 4;
/// A program that ends sooner than this would only be slowed by optimisation.
constexpr auto backgroundDelay = 25ms;
constexpr unsigned compilerStackSize = 16 << 20, smallestUsableStack = 1 << 20;

Engine *instance;

/// Quick code is for the processor that executables are built for by default, so that the two share the cache. That
/// is safe only if both pass vectors alike, which they do from x86-64-v3 up.
Target quickTargetForHost() {
  Target usual;
  return usual.has("avx2") ? usual : Target("native");
}

ImportOptions lazyImportOptions(const Target &target) {
  ImportOptions options = target.importOptions();
  options.defersErrors = true;
  return options;
}

} // namespace

Engine::Engine(EngineOptions given)
    : options(std::move(given)), quickTarget(quickTargetForHost()), optimizedTarget("native"),
      types(Application(options.assembly), options.installation.runtimeLibrary(), quickTarget.vectorSize()),
      provider(types, lazyImportOptions(quickTarget)), planner(provider), cache(options.cacheFolder),
      quickUnits(provider, quickTarget, cache, options.installation.id),
      optimizedUnits(provider, optimizedTarget, cache, options.installation.id),
      quickCompiler(quickTarget, options.fastMath), optimizingCompiler(optimizedTarget, options.fastMath),
      image(provider) {}

Engine &Engine::start(EngineOptions options) {
  if (instance)
    throw Error("the engine has been started already; a process has only one");
  std::unique_ptr<Engine> engine(new Engine(std::move(options)));
  Method *main = engine->options.isEmbedded ? nullptr : checkedEntryPoint(engine->types.entryAssembly());
  if (engine->options.usesFile)
    engine->recorder.emplace(*engine->options.usesFile);
  if (engine->options.fastMath)
    dlopen("libmvec.so.1", RTLD_LAZY | RTLD_GLOBAL);
  instance = engine.release();
  setEngineEntrances({[](MethodCell *cell) { return instance->onCounterExpired(cell); },
                      [](void *receiver, const void *key) {
                        return instance->onDispatchMiss(static_cast<runtime::Object *>(receiver),
                                                        static_cast<const runtime::MethodKey *>(key));
                      }});
  runtime::start(instance->program, *instance,
                 {.ownsProcess = !instance->options.isEmbedded, .dispatchMiss = dispatchMissRoutine()});

  // Tools, and a recording, must be told of each method as it is linked.
  if (main && instance->image.arena.isAtUsualAddress() && !instance->tools.isActive() && !instance->recorder)
    instance->snapshot
        .emplace(instance->cache, instance->types,
                 fmt::format("{} {}", instance->optimizedUnits.context(), instance->options.fastMath))
        .restore(instance->image);
  instance->describeProgram();
  if (!main) {
    runtime::managed().initialize();
    return *instance;
  }
  instance->program.main = instance->image.addressOf(ir::Symbol::code(main));
  instance->program.returnsStatus = !main->signature().result->isVoid();
  return *instance;
}

void Engine::describeProgram() {
  auto *hook = reinterpret_cast<void **>(&program.hooks);
  for (Method *method : runtimeHooks(types))
    *hook++ = image.addressOf(ir::Symbol::code(method));
  Type *module = types.entryAssembly().moduleType();
  program.entryAssembly = static_cast<runtime::AssemblyRecord *>(image.addressOf({ir::Symbol::Kind::Assembly, module}));
  if (module->staticConstructor())
    program.moduleInitializer =
        static_cast<runtime::ClassState *>(image.addressOf({ir::Symbol::Kind::ClassState, module}));
  program.literals = image.literals();
  program.recordsUses = recorder.has_value();

  baseDirectory = std::filesystem::canonical(options.assembly).parent_path() / "";
  settings = {"APP_CONTEXT_BASE_DIRECTORY", baseDirectory.c_str()};
  for (const auto &[name, value] : types.application.settings)
    settings.insert(settings.end(), {name.c_str(), value.c_str()});
  settings.push_back(nullptr);
  program.settings = settings.data();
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
  std::scoped_lock lock(mutex);
  return types.loadFromPath(path);
}

void *Engine::hostFunction(Assembly &assembly, std::string_view pattern) {
  std::scoped_lock lock(mutex);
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

void *Engine::enter(const std::function<void *(std::unique_lock<std::mutex> &)> &work) {
  void *result = nullptr;
  std::unique_lock lock(mutex);
  auto run = [&] {
    try {
      result = work(lock);
    } catch (const std::exception &problem) {
      runtime::fatal(problem.what());
    }
  };
  // A host's thread is not known to the runtime until its first method has been compiled.
  if (runtime::currentThread && runtime::currentThread->stackLeft() > smallestUsableStack)
    run();
  else
    llvm::thread(std::optional(compilerStackSize), run).join();
  return result;
}

bool Engine::isTiered() const {
  constexpr const char *setting = "System.Runtime.TieredCompilation";
  return !types.application.settings.contains(setting) || types.application.isEnabled(setting);
}

void *Engine::onCounterExpired(MethodCell *cell) {
  return enter([&](std::unique_lock<std::mutex> &lock) {
    if (cell->callsLeft >= 0 || cell->target == cell->body)
      return cell->body; // Another thread came first.
    Method *method = image.symbolAt(cell).method();
    if (!cell->body) {
      // There is no way into a running method, so one whose loop might be its only chance starts out optimised.
      bool startsOptimized = !method->isFromFramework() && (!isTiered() || provider.bodyOf(method).hasLoop());
      compile(method, startsOptimized ? Tier::Optimized : Tier::Quick,
              startsOptimized ? optimizingCompiler : quickCompiler, lock, false);
      return cell->body;
    }
    cell->target = cell->body;
    hotMethods.push_back(method);
    if (!background.joinable() && !isFinishing)
      background = std::thread(
          [this] { llvm::thread(std::optional(compilerStackSize), [this] { optimizeHotMethods(); }).join(); });
    hasHotMethods.notify_one();
    return cell->body;
  });
}

void Engine::optimizeHotMethods() try {
  MethodCompiler compiler(optimizedTarget, options.fastMath);
  std::unique_lock lock(mutex);
  hasHotMethods.wait_for(lock, backgroundDelay, [&] { return isFinishing; });
  while (true) {
    hasHotMethods.wait(lock, [&] { return isFinishing || !hotMethods.empty(); });
    if (isFinishing)
      return;
    // The latest first: a caller becomes hot after its callees, and inlines them.
    Method *method = hotMethods.back();
    hotMethods.pop_back();
    compile(method, Tier::Optimized, compiler, lock, true);
  }
} catch (const std::exception &problem) {
  runtime::fatal(problem.what());
}

void Engine::compile(Method *method, Tier tier, MethodCompiler &compiler, std::unique_lock<std::mutex> &lock,
                     bool mayUnlock) {
  Clock::time_point started = Clock::now();
  bool isQuick = tier == Tier::Quick;
  OptLevel level = isQuick ? OptLevel::None : method->isFromFramework() ? OptLevel::Speed : OptLevel::Full;
  Unit unit = planner.unitFor(method, level, {.freeLists = FreeListAccess{runtime::currentThreadOffset()}});
  if (recorder) {
    recorder->addIfDeep(method);
    for (const Inlinee &inlinee : unit.inlinees)
      recorder->addIfDeep(inlinee.method);
  }
  auto [object, wasCached] =
      (isQuick ? quickUnits : optimizedUnits).objectFor(unit, compiler, mayUnlock ? &lock : nullptr);

  std::unordered_map<std::string, ir::Symbol> symbols = symbolsOf(unit, provider);
  std::string name = linkName(ir::Symbol::code(method));
  if (!linker)
    linker.emplace(image.arena);
  LinkedCode code = linker->link(object, name, isQuick, [&](std::string_view needed) {
    auto symbol = symbols.find(std::string(needed));
    return symbol == symbols.end() ? image.importOf(needed) : image.addressOf(symbol->second);
  });
  tools.announce(name, code, std::move(object), *linker);
  image.install(method, code,
                isQuick ? std::optional(provider.bodyOf(method).hasLoop() ? loopCallsUntilHot : callsUntilHot)
                        : std::nullopt);

  if (options.tracesCompilation)
    runtime::report({fmt::format("jit: {:<9} {:<8} {:8.3f} ms  {}\n", isQuick ? "quick" : "optimised",
                                 wasCached ? "cached" : "compiled",
                                 std::chrono::duration<double, std::milli>(Clock::now() - started).count(), name)});
}

void *Engine::findKeyedTarget(runtime::Object *receiver, const runtime::MethodKey *key) {
  return enter([&](auto &) { return image.bindKeyedCall(receiver->type, key); });
}

void *Engine::onDispatchMiss(runtime::Object *receiver, const runtime::MethodKey *key) {
  void *target = findKeyedTarget(receiver, key);
  return target ? target : reinterpret_cast<void *>(program.hooks.missingDispatch);
}

const char *Engine::framesAt(const char *returnAddress) {
  std::scoped_lock lock(mutex);
  return image.framesAt(returnAddress);
}

runtime::TypeRecord *Engine::findArrayType(runtime::TypeRecord *element, uint32_t rank) {
  return static_cast<runtime::TypeRecord *>(enter([&](auto &) {
    Type *type = image.symbolAt(element).type();
    return image.addressOf(ir::Symbol::record(rank ? types.array(type, rank) : types.vector(type)));
  }));
}

void *Engine::openFrameworkLibrary(const char *name) {
  std::optional<std::filesystem::path> file = types.application.findFrameworkLibrary(name);
  return file ? dlopen(file->c_str(), RTLD_LAZY) : nullptr;
}

const char *Engine::pathOf(runtime::AssemblyRecord *assembly) {
  thread_local std::string path;
  std::scoped_lock lock(mutex);
  Assembly &loaded = assemblyOf(assembly);
  path = loaded.hasFile() ? std::filesystem::absolute(loaded.path()).lexically_normal().string() : "";
  return path.c_str();
}

void Engine::noteUse(runtime::TypeRecord *type) {
  enter([&](auto &) {
    // Only metadata can say more about a generic parameter.
    if (typeOf(type)->isParameter())
      recordAssemblies();
    return use(image.symbolAt(type));
  });
}

void Engine::exclusively(const std::function<void()> &work) {
  enter([&](auto &) {
    work();
    recordAssemblies();
    return nullptr;
  });
}

void *Engine::use(const ir::Symbol &symbol) {
  if (recorder)
    recorder->add(symbol);
  return image.addressOf(symbol);
}

void Engine::recordAssemblies() {
  for (; recorder && recordedAssemblies < types.loadedAssemblies().size(); ++recordedAssemblies)
    recorder->add(types.loadedAssemblies()[recordedAssemblies]);
}

reflection::RunningProgram &reflection::runningProgram() { return *instance; }

void Engine::finish() {
  std::unique_lock lock(mutex);
  if (std::exchange(isFinishing, true))
    return;
  hasHotMethods.notify_one();
  lock.unlock();
  if (background.joinable())
    background.join();
  lock.lock();
  if (snapshot && image.hasChanged() && !provider.hasDeferredErrors())
    snapshot->save(image);
  if (recorder)
    recorder->tidy();
  if (image.hasChanged())
    cache.trim();
  // LLVM's static objects are about to be destroyed, so no other thread may start to compile.
  if (!options.isEmbedded)
    lock.release();
}

} // namespace monocc
