#include "runtime/linked_program.h"

#include "runtime/arch/processor.h"
#include "runtime/gc/heap.h"
#include "runtime/host/embedded_libraries.h"
#include "runtime/unwind/code_map.h"

// The linker defines the bounds of the sections that records.h names.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" char __start_monocc_code[], __stop_monocc_code[], __start_monocc_roots[], __stop_monocc_roots[];
extern "C" const monocc::runtime::TraceEntry __start_monocc_methods[], __stop_monocc_methods[];
// A program that inlines nothing may have no such section.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const monocc::runtime::TraceEntry __start_monocc_calls[],
    __stop_monocc_calls[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc::runtime {

bool LinkedHost::isManagedCode(uintptr_t address) {
  return address >= reinterpret_cast<uintptr_t>(__start_monocc_code) &&
         address < reinterpret_cast<uintptr_t>(__stop_monocc_code);
}

Frames LinkedHost::framesAt(const char *returnAddress) {
  return findFrames({__start_monocc_methods, __stop_monocc_methods}, {__start_monocc_calls, __stop_monocc_calls},
                    returnAddress);
}

TypeRecord *LinkedHost::findArrayType(TypeRecord *element, uint32_t rank) {
  for (TypeRecord **type = monocc_program.multiDimensionalArrays; *type; ++type)
    if ((*type)->elementHandle == element && (*type)->number == rank)
      return *type;
  return rank == 0 ? element->vectorType : nullptr;
}

void *LinkedHost::openFrameworkLibrary(const char *name) {
  for (const EmbeddedLibrary *library = monocc_program.libraries; library->name; ++library)
    if (std::string_view(library->name) == name)
      return openEmbedded(*library);
  return nullptr;
}

bool LinkedHost::start(std::string_view self, StartOptions options, const ProgramRecord &program) {
  if (!processorHasAll(program.cpuFeatures, self))
    return false;
  runtime::start(program, *this, options);
  addRoots(__start_monocc_roots, __stop_monocc_roots);
  return true;
}

} // namespace monocc::runtime
