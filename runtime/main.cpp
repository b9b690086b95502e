// Starts a program that was compiled ahead of time. A library has a start of its own, which then comes here.
#include "runtime/arch/processor.h"
#include "runtime/gc/heap.h"
#include "runtime/host/embedded_libraries.h"
#include "runtime/start.h"
#include "runtime/unwind/code_map.h"

using namespace monocc::runtime;

// The linker defines the bounds of the sections that records.h names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const ProgramRecord monocc_program;
extern "C" char __start_monocc_code[], __stop_monocc_code[], __start_monocc_roots[], __stop_monocc_roots[];
extern "C" const MethodEntry __start_monocc_methods[], __stop_monocc_methods[];
extern "C" const CallEntry __start_monocc_calls[], __stop_monocc_calls[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

class Executable final : public Host {
  bool isManagedCode(uintptr_t address) override {
    return address >= reinterpret_cast<uintptr_t>(__start_monocc_code) &&
           address < reinterpret_cast<uintptr_t>(__stop_monocc_code);
  }

  const char *framesAt(const char *returnAddress) override {
    return findFrames({__start_monocc_methods, __stop_monocc_methods}, {__start_monocc_calls, __stop_monocc_calls},
                      returnAddress);
  }

  TypeRecord *findArrayType(TypeRecord *element, uint32_t rank) override {
    for (TypeRecord **type = monocc_program.multiDimensionalArrays; *type; ++type)
      if ((*type)->elementHandle == element && (*type)->number == rank)
        return *type;
    return rank == 0 ? element->vectorType : nullptr;
  }

  void *openFrameworkLibrary(const char *name) override {
    for (const EmbeddedLibrary *library = monocc_program.libraries; library->name; ++library)
      if (std::string_view(library->name) == name)
        return openEmbedded(*library);
    return nullptr;
  }

  // The dispatch tables are complete, and there is nothing to save.
  void *findKeyedTarget(Object *, const MethodKey *) override { return nullptr; }
  void finish() override {}
};

} // namespace

bool monocc::runtime::startLinkedProgram(std::string_view self, StartOptions options) {
  if (!processorHasAll(monocc_program.cpuFeatures, self))
    return false;
  static Executable executable;
  start(monocc_program, executable, options);
  addRoots(__start_monocc_roots, __stop_monocc_roots);
  return true;
}

int main(int argc, char **argv) { return startLinkedProgram(argv[0], {}) ? managed().runMain(argc, argv) : 1; }
