#pragma once

#include <llvm/IR/PassManager.h>

namespace monocc {

/// For unoptimised code: computes a field's address again in each block that uses it, where it becomes part of the
/// access. The fast register allocator would keep it in the frame, and every check starts a block.
struct AddressSinkingPass : llvm::PassInfoMixin<AddressSinkingPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

} // namespace monocc
