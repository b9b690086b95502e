#pragma once

#include "monocc/target/target.h"

#include <llvm/Analysis/TargetLibraryInfo.h>

namespace monocc {

void runPipeline(llvm::Module &module, llvm::TargetMachine &machine, OptLevel level);

/// The C library, less the functions that LLVM would substitute for others whose last bits differ.
llvm::TargetLibraryInfoImpl exactLibraryInfo(const llvm::TargetMachine &machine);

} // namespace monocc
