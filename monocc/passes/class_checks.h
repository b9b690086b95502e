#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/PassManager.h>

namespace monocc {

/// Drops a check that a class is initialised wherever another has surely passed. LLVM cannot: within the class's own
/// constructor the first check passes and leaves the flag clear. It needs the blocks as lowering made them.
struct RepeatedClassCheckPass : llvm::PassInfoMixin<RepeatedClassCheckPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

bool readsClassState(const llvm::LoadInst &load);
/// The load of a class's state, if the condition tests one.
llvm::LoadInst *classStateIn(llvm::Value *condition);

} // namespace monocc
