// Starts an open executable. It runs as a closed one does, and turns to the engine for whatever the build left out.
#include "jit/engine.h"
#include "runtime/linked_program.h"

#include <llvm/Support/Compression.h>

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

  const char *framesAt(const char *returnAddress) override {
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

std::vector<TypeSystem::Image> assemblies() {
  std::vector<TypeSystem::Image> images = embeddedImages(monocc_reflection);
  for (size_t index = 0; index < images.size(); ++index)
    if (size_t size = monocc_reflection.assemblies[index].expandedSize)
      images[index].expand = [size](Bytes compressed) mutable {
        std::string bytes(size, '\0');
        llvm::cantFail(llvm::compression::zstd::decompress({compressed.data(), compressed.size()},
                                                           reinterpret_cast<uint8_t *>(bytes.data()), size));
        return bytes;
      };
  return images;
}

Engine *makeEngine(OpenHost &host) try {
  return new Engine({.installation = {.id = monocc_open_program.compilerId},
                     .cacheFolder = ObjectCache::defaultFolder(),
                     .fastMath = monocc_open_program.fastMath != 0,
                     .tracesCompilation = std::getenv("MONOCC_TRACE_JIT") != nullptr},
                    {assemblies(),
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
