#pragma once

#include "monocc/freestanding/closure.h"
#include "monocc/freestanding/options.h"
#include "monocc/lower/module_context.h"

namespace monocc {

/// A function that a freestanding module offers.
struct EntryPoint {
  std::string name;
  Method *method;
  bool isKernel = false;
};

/// One module with the entry points and, internal to it, the rest of their closure. It is not yet optimised.
std::unique_ptr<llvm::Module> lowerFreestanding(std::span<const EntryPoint> entries, const Closure &closure,
                                                BodyProvider &provider, llvm::TargetMachine &machine,
                                                const LoweringOptions &options, llvm::LLVMContext &context);

} // namespace monocc
