#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace monocc {

/// Runs passes that are named as `opt -passes` names them.
void runPasses(llvm::Module &module, llvm::TargetMachine &machine, llvm::StringRef passes);

} // namespace monocc
