// An allocation stays a call to the runtime while LLVM optimises, so that it can drop an object that is never read. On
// the way, one that does not escape moves to the stack.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PassManager.h>

namespace monocc {

/// A call of `monocc_new` or `monocc_new_array` whose type is known.
struct Allocation {
  llvm::CallBase *call;
  uint64_t fixedSize;
  uint64_t elementSize; ///< 0 unless it makes an array.

  /// Those that lowering has marked with their sizes.
  static std::vector<Allocation> allIn(llvm::Function &function);

  llvm::Value *length() const { return call->getArgOperand(1); }
  /// Nothing for an array whose length is not a valid constant.
  std::optional<uint64_t> constantSize() const;
  /// Writes what the allocator would have: the type, and any length.
  void storeHeader(llvm::IRBuilder<> &builder, llvm::Value *object) const;
};

/// Replaces each load of a new array's length with the length that was asked for.
struct KnownLengthPass : llvm::PassInfoMixin<KnownLengthPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
};

struct StackAllocationPass : llvm::PassInfoMixin<StackAllocationPass> {
  /// Whether a callee may borrow the object. Only once inlining is over, since a callee takes a length for invariant.
  bool lendsToCallees = false;

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) const;
};

} // namespace monocc
