#pragma once

#include "monocc/target.h"

#include <llvm/Analysis/TargetLibraryInfo.h>

namespace monocc {

/// A module flag: its loops may call glibc's libmvec, whose last bits differ from those of the scalar functions.
constexpr const char *vectorMathFlag = "monocc.vector-math";

void runPipeline(llvm::Module &module, llvm::TargetMachine &machine, OptLevel level);

/// The C library, less the functions that LLVM would substitute for others whose last bits differ.
llvm::TargetLibraryInfoImpl exactLibraryInfo(const llvm::TargetMachine &machine);

} // namespace monocc
