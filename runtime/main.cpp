// Starts a program that was compiled ahead of time. A library has a start of its own, which then comes here.
#include "runtime/code_map.h"
#include "runtime/embedded_libraries.h"
#include "runtime/heap.h"
#include "runtime/linked_program.h"

#include <cpuid.h>

using namespace monocc::runtime;

// The linker defines the bounds of the sections that records.h names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const ProgramRecord monocc_program;
extern "C" char __start_monocc_code[], __stop_monocc_code[], __start_monocc_roots[], __stop_monocc_roots[];
extern "C" const MethodEntry __start_monocc_methods[], __stop_monocc_methods[];
extern "C" const CallEntry __start_monocc_calls[], __stop_monocc_calls[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

uint32_t enabledProcessorState() {
  constexpr unsigned osUsesXsave = 1U << 27;
  unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
  if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & osUsesXsave))
    return 0;
  asm("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
  return eax;
}

bool processorHasAll(const CpuFeature *features, std::string_view self) {
  // `cpuid` traps under a hypervisor, so each leaf is read once.
  unsigned registers[4] = {};
  uint32_t state = features->name ? enabledProcessorState() : 0;
  bool hasAll = true;
  for (const CpuFeature *feature = features; feature->name; ++feature) {
    bool isNewLeaf =
        feature == features || feature->leaf != feature[-1].leaf || feature->subleaf != feature[-1].subleaf;
    if (isNewLeaf &&
        !__get_cpuid_count(feature->leaf, feature->subleaf, &registers[0], &registers[1], &registers[2], &registers[3]))
      registers[0] = registers[1] = registers[2] = registers[3] = 0;
    if ((registers[feature->registerIndex] >> feature->bit & 1) && (state & feature->savedState) == feature->savedState)
      continue;
    if (hasAll)
      report({self, ": this processor lacks features that the program was compiled to use:"});
    report({" ", feature->name});
    hasAll = false;
  }
  if (!hasAll)
    report({"\nBuild it again with `monocc build --cpu x86-64`.\n"});
  return hasAll;
}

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
      if ((*type)->element == element && (*type)->number == rank)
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
