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

/// Emits, at the builder's place in the preheader, a condition under which the comparison has the expected value in
/// every round of the loop. Gives null if it knows none.
llvm::Value *emitRangeGuard(llvm::IRBuilder<> &builder, llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                            llvm::DominatorTree &dominators, llvm::ICmpInst &compare, bool expected);

} // namespace monocc
