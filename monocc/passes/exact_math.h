// .NET's Math is the C library's, to the last bit. LLVM turns `llvm.pow` with a constant exponent into other
// arithmetic, and folds the `float` functions by calling their `double` kin. So while it optimises, those intrinsics
// are calls of functions that it knows nothing about. Calls with fast-math flags are left to it.
#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

struct HideInexactMathPass : llvm::PassInfoMixin<HideInexactMathPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
};

/// Computes the hidden calls whose arguments are constants, with the function that would run.
struct FoldHiddenMathPass : llvm::PassInfoMixin<FoldHiddenMathPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

struct RestoreHiddenMathPass : llvm::PassInfoMixin<RestoreHiddenMathPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
};

} // namespace monocc
