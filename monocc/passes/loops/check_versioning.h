#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// The name under which the pass remarks on the checks that it had to leave.
constexpr const char *checkVersioningName = "monocc-checks";

/// Gives each innermost loop a copy without its null, bounds and class-initialisation checks, which runs when tests
/// before the loop show that none of them can fail. Otherwise the original runs, and throws exactly where it should.
/// The guards of devirtualised calls on one object leave the loop in the same way.
struct CheckVersioningPass : llvm::PassInfoMixin<CheckVersioningPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
