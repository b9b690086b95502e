#include "jit/engine.h"
#include "jit/include/monocc.h"

#include <dlfcn.h>

using namespace monocc;

/// The engine proper starts with the first assembly, whose settings it needs.
struct monocc_engine { // NOLINT(readability-identifier-naming): C's name.
  unsigned flags = 0;
  std::atomic<bool> isStarted = false;
  std::mutex mutex;
  Engine *engine = nullptr;
};

namespace {

monocc_engine theEngine;

template <class Work> auto reportingErrors(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception &problem) {
    runtime::setHostError(problem.what());
    return nullptr;
  }
}

void require(const void *argument, const char *name) {
  if (!argument)
    throw Error("the argument '{}' is null", name);
}

Engine &startEngine(const char *path, unsigned flags) {
  Dl_info self{};
  dladdr(&theEngine, &self);
  Engine &engine = Engine::start({.assembly = path,
                                  .installation = Installation::around(self.dli_fname),
                                  .cacheFolder = flags & MONOCC_NO_CACHE ? std::nullopt : ObjectCache::defaultFolder(),
                                  .fastMath = (flags & MONOCC_FAST_MATH) != 0,
                                  .tracesCompilation = (flags & MONOCC_TRACE_JIT) != 0,
                                  .isEmbedded = true});
  on_exit([](int, void *) { theEngine.engine->finish(); }, nullptr);
  return engine;
}

} // namespace

/// Drops the library's static destructors, LLVM's among them: a thread may still be compiling when the host exits.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the linker's name.
extern "C" int __wrap___cxa_atexit(void (*)(void *), void *, void *) { return 0; }

monocc_engine *monocc_start(unsigned flags) {
  return reportingErrors([&] {
    if (flags & ~unsigned{MONOCC_NO_CACHE | MONOCC_TRACE_JIT | MONOCC_FAST_MATH})
      throw Error("unknown flags {:#x}", flags);
    if (theEngine.isStarted.exchange(true))
      throw Error("the engine has been started already; a process has only one");
    theEngine.flags = flags;
    return &theEngine;
  });
}

monocc_assembly *monocc_load_assembly(monocc_engine *engine, const char *path) {
  return reportingErrors([&] {
    require(engine, "engine");
    require(path, "path");
    std::scoped_lock lock(engine->mutex);
    if (!engine->engine)
      engine->engine = &startEngine(path, engine->flags);
    return reinterpret_cast<monocc_assembly *>(&engine->engine->loadAssembly(path));
  });
}

monocc_function monocc_get_method(monocc_assembly *assembly, const char *name) {
  return reportingErrors([&] {
    require(assembly, "assembly");
    require(name, "name");
    return reinterpret_cast<monocc_function>(
        theEngine.engine->hostFunction(*reinterpret_cast<Assembly *>(assembly), name));
  });
}

const char *monocc_take_error() { return runtime::takeHostError(); }
