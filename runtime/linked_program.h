#pragma once

#include "runtime/start.h"

extern "C" const monocc::runtime::ProgramRecord monocc_program; // NOLINT(readability-identifier-naming)

namespace monocc::runtime {

/// The host of a program that was compiled ahead of time, and linked with the runtime.
class LinkedHost : public Host {
public:
  bool isManagedCode(uintptr_t address) override;
  Frames framesAt(const char *returnAddress) override;
  TypeRecord *findArrayType(TypeRecord *element, uint32_t rank) override;
  void *openFrameworkLibrary(const char *name) override;
  // The dispatch tables are complete, and there is nothing to save.
  void *findKeyedTarget(Object *, const MethodKey *) override { return nullptr; }
  void finish() override {}

  /// Starts the runtime. If the processor cannot run the program, it says so in the name of `self`, and gives false.
  bool start(std::string_view self, StartOptions options, const ProgramRecord &program = monocc_program);
};

} // namespace monocc::runtime
