#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace llvm {
class AAResults;
class DominatorTree;
class Loop;
class SCEV;
class SCEVAddRecExpr;
class ScalarEvolution;
} // namespace llvm

namespace monocc {

/// The test at the top of a loop such as `for (...) if (text[i] == ',') ...`, which reads nothing but elements in
/// order. A round that fails it changes only the loop's counters.
struct LoopFilter {
  llvm::Value *condition = nullptr;
  bool passesIfTrue = true;
  /// The number of the last round, counting from 0, if nothing leaves the loop early.
  const llvm::SCEV *lastRound = nullptr;
  /// What the condition is computed from in each round, with operands before their users.
  llvm::SmallSetVector<llvm::Instruction *, 8> steps;
  /// The value of each counter, and the address of each load among the steps. All have constant strides.
  llvm::MapVector<llvm::Instruction *, const llvm::SCEVAddRecExpr *> progressions;
  /// Stores that may change what a load reads in a later round.
  llvm::SmallVector<std::pair<llvm::StoreInst *, llvm::LoadInst *>> hazards;
  /// Calls and fences that may, of which none is sure to follow a pass.
  llvm::SmallVector<llvm::Instruction *> barriers;
};

int64_t strideOf(const llvm::SCEVAddRecExpr &progression);

/// Finds a filter that can safely be computed for later rounds, in a loop that LLVM would not vectorise as a whole.
std::optional<LoopFilter> findFilter(llvm::Loop &loop, llvm::ScalarEvolution &evolution, llvm::AAResults &aliases,
                                     llvm::DominatorTree &dominators);

} // namespace monocc
