// What the passes that jam a nest of loops share. Just before the inner loop, a copy of the outer one's tests finds out
// whether the next rounds will come here too, and with which values. One loop can then do the work of them all.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IRBuilder.h>

namespace llvm {
class SCEV;
class ScalarEvolution;
} // namespace llvm

namespace monocc {

/// Whether the loop is one small block, whose only effects are plain stores.
bool isSmallAndPlain(const llvm::Loop &loop);

/// Offers each inner loop to `jam`, which gives the block of the loop that it made, or null.
llvm::PreservedAnalyses jamNests(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
                                 llvm::function_ref<llvm::BasicBlock *(llvm::Loop &)> jam);

class Nest {
public:
  /// An inner loop of under `fewestRounds` would not repay the look ahead.
  Nest(llvm::Loop &inner, uint64_t fewestRounds, llvm::FunctionAnalysisManager &analyses);

protected:
  /// An addition takes four cycles, and a processor can start one in each.
  static constexpr unsigned jammedRounds = 4;

  /// Addresses as integers. The end is past the last byte.
  struct Extent {
    llvm::Value *start, *end;
  };

  /// What one round of the outer loop does before the inner one, or after it.
  struct Part {
    llvm::SmallVector<llvm::BasicBlock *> blocks; ///< Those that it is sure to pass, in order.
    llvm::SmallVector<llvm::StoreInst *> stores;
  };

  /// What a later round of the outer loop has in place of each value.
  class Round {
  public:
    llvm::Value *operator[](llvm::Value *value) const { return copies.lookup_or(value, value); }
    Extent operator[](Extent extent) const { return {(*this)[extent.start], (*this)[extent.end]}; }
    void set(llvm::Value *value, llvm::Value *copy) { copies[value] = copy; }
    void copy(llvm::Instruction &instruction, llvm::IRBuilder<> &builder);

  private:
    llvm::DenseMap<llvm::Value *, llvm::Value *> copies;
  };

  /// Finds the parts, and computes `repeats` before the inner loop. False if the nest has another shape.
  bool measure();
  /// Computes before the inner loop which bytes one of its accesses covers, if that can be done.
  std::optional<Extent> extentInLoop(llvm::Instruction &access);
  /// Computes, at the builder's place, the extent from the first access to the last, whichever is lower.
  Extent extentOf(llvm::Value *first, llvm::Value *last, llvm::Instruction &access);
  bool mayBeOverwritten(llvm::LoadInst &load, llvm::ArrayRef<llvm::StoreInst *> stores);

  /// Finds the outer loop's instructions that looking ahead must repeat, for its tests, for the inner loop and for
  /// `wanted`. False if one depends on the inner loop's results, or on the outer one's stores.
  bool findWhatIsNeeded(llvm::ArrayRef<llvm::Value *> wanted);

  /// If it is known before the nest that the inner loop is short, a copy of the nest runs, which stays as it was.
  void setShortLoopsApart();
  /// Puts a new block, where it leaves the builder, in the place of the way to the inner loop.
  void startLookAhead();
  /// If it is false, the inner loop runs as it was.
  void require(llvm::Value *condition);
  void requireApart(Extent one, Extent other);
  /// Repeats what is needed of a part, and requires its tests. `beforeLoad` sees each of the part's loads that it
  /// copies.
  void rehearse(const Part &part, Round &round, llvm::function_ref<void(llvm::LoadInst &)> beforeLoad = {});
  /// The values with which the round after this one starts.
  Round following(const Round &round) const;

  /// Makes a loop that has `copyBody` emit each round's work in turn. Leaves the builder after it.
  llvm::BasicBlock *emitJammedLoop(llvm::function_ref<void(Round &)> copyBody);
  /// Without its phis and its branch.
  auto work() const { return llvm::make_range(body->getFirstNonPHIIt(), body->getTerminator()->getIterator()); }
  llvm::BasicBlock *newBlock(const char *name);

  llvm::Loop &inner, &outer;
  llvm::BasicBlock *const body, *const entry, *const exit;
  llvm::ScalarEvolution &evolution;
  llvm::IRBuilder<> builder;

  Part before, after;
  llvm::Value *repeats = nullptr; ///< How often the inner loop goes round again.
  std::array<Round, jammedRounds> rounds;

private:
  bool findPartBefore();
  bool findPartAfter();
  bool noteStores(llvm::BasicBlock &block, Part &part);
  llvm::Value *expand(const llvm::SCEV *value);
  llvm::BasicBlock *requiredSuccessor(llvm::BasicBlock *block) const;

  const uint64_t fewestRepeats;
  llvm::BasicBlock *const latch;
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::BatchAAResults aliases;
  llvm::SmallPtrSet<llvm::Instruction *, 32> needed;
  llvm::BasicBlock *alone = nullptr; ///< It leads to the inner loop as it was.
};

} // namespace monocc
