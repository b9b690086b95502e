// In C# a pointer is a number, so `p + (q - p)` is `q`. To LLVM, an address that is computed from `p` stays inside the
// object that `p` points to. So a program's own arithmetic starts from `monocc.launder(p)`: the same address, which for
// all that LLVM knows is in any object. A loop's index is still added by `getelementptr`, so the loop still vectorises.
#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// Drops the calls that are needless: on what is laundered already, and before offsets that have become constants.
struct SimplifyLaunderingPass : llvm::PassInfoMixin<SimplifyLaunderingPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

/// Turns the rest into empty assembly, which the code generator cannot see through either.
struct LowerLaunderingPass : llvm::PassInfoMixin<LowerLaunderingPass> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
};

} // namespace monocc
