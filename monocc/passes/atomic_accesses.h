#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// .NET promises that an aligned access of up to a pointer's size is atomic, and LLVM's code generator splits a plain
/// one where that saves an instruction. This marks them `unordered`. It runs last, since no loop with such an access
/// would be vectorised. It also makes each test that a class is initialised an acquire.
struct AtomicAccessPass : llvm::PassInfoMixin<AtomicAccessPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
