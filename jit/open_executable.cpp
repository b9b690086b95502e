// Starts an open executable. It runs as a closed one does, and turns to the engine for whatever the build left out.
#include "image/embedded_assemblies.h"
#include "jit/engine.h"
#include "runtime/linked_program.h"

// NOLINTBEGIN(readability-identifier-naming): aot/data/ names them.
extern "C" const monocc::reflection::ReflectionRecord monocc_reflection;
extern "C" const monocc::reflection::OpenProgramRecord monocc_open_program;
extern "C" const monocc::MethodCell monocc_optimized_cells[], monocc_cells_end[];
// NOLINTEND(readability-identifier-naming)

namespace monocc {
namespace {

using namespace runtime;

class OpenHost final : public LinkedHost {
public:
  /// Reserved at once, before anything else can take the addresses.
  Arena arena{Arena::Placement::NearExecutable};
  ProgramRecord program = monocc_program;

  bool isManagedCode(uintptr_t address) override {
    return LinkedHost::isManagedCode(address) || arena.holdsCode(address);
  }

  Frames framesAt(const char *returnAddress) override {
    return arena.holds(returnAddress) ? jit().framesAt(returnAddress) : LinkedHost::framesAt(returnAddress);
  }

  TypeRecord *findArrayType(TypeRecord *element, uint32_t rank) override {
    TypeRecord *built = LinkedHost::findArrayType(element, rank);
    return built ? built : jit().findArrayType(element, rank);
  }

  void *findKeyedTarget(Object *receiver, const MethodKey *key) override {
    return jit().findKeyedTarget(receiver, key);
  }
  const char *pathOf(AssemblyRecord *assembly) override { return jit().pathOf(assembly); }
  void noteUse(TypeRecord *type) override { jit().noteUse(type); }
  void finish() override { Engine::current().finish(); }

private:
  static JitHost &jit() { return Engine::current().host(); }
};

Engine *makeEngine(OpenHost &host) try {
  return new Engine({.installation = {.id = monocc_open_program.compilerId},
                     .cacheFolder = ObjectCache::defaultFolder(),
                     .fastMath = monocc_open_program.fastMath != 0,
                     .tracesCompilation = std::getenv("MONOCC_TRACE_JIT") != nullptr},
                    {embeddedImages(monocc_reflection),
                     monocc_reflection,
                     monocc_open_program,
                     host.program,
                     host.arena,
                     {+monocc_optimized_cells, +monocc_cells_end}});
} catch (const std::exception &problem) {
  fatal(problem.what());
}

} // namespace
} // namespace monocc

int main(int argc, char **argv) {
  using namespace monocc;
  OpenHost *host = nullptr;
  try {
    host = new OpenHost;
  } catch (const Error &problem) {
    runtime::report({argv[0], ": ", problem.what(), "\n"});
    return 1;
  }

  Engine::startOnDemand([host] { return makeEngine(*host); });
  if (!host->start(argv[0], {.dispatchMiss = dispatchMissRoutine()}, host->program))
    return 1;
  int status = runtime::managed().runMain(argc, argv);
  host->finish();
  return status;
}
