#pragma once

#include <llvm/IR/IRBuilder.h>

namespace llvm {
class DominatorTree;
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace monocc {

/// Whether the block only raises an exception.
bool throws(const llvm::BasicBlock *block);

struct RangeGuard {
  llvm::SmallVector<llvm::Value *, 2> conditions = {}; ///< All must hold. There are none if no guard is known.

  /// The widenings of the comparison's index. Under the conditions it does not wrap, so they are a 64-bit counter.
  llvm::SmallVector<llvm::Instruction *> widenings = {};
  llvm::Value *first = nullptr, *step = nullptr;

  /// Once the loop runs only under the conditions. The vectoriser then need not test for a wrap itself.
  void widenIndex(llvm::Loop &loop) const;
};

/// Emits, at the builder's place in the preheader, conditions under which the comparison has the expected value
/// whenever the loop comes to the end of `checker`.
RangeGuard emitRangeGuard(llvm::IRBuilder<> &builder, llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                          llvm::DominatorTree &dominators, llvm::ICmpInst &compare, bool expected,
                          llvm::BasicBlock &checker);

} // namespace monocc
