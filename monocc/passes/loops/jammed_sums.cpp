// This is unroll-and-jam, but the outer loop stays as it is, so its stores and its exceptions keep their order. If the
// next three rounds will come to the inner loop, and no store in between can change what they read, one loop makes all
// four sums, and the later rounds only pick theirs up.
#include "monocc/passes/loops/jammed_sums.h"

#include "monocc/passes/loops/nest.h"
#include "monocc/passes/loops/ordered_sums.h"

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::BranchInst;
using llvm::Instruction;
using llvm::Value;

/// A processor overlaps shorter sums by itself.
constexpr uint64_t fewestTerms = 32;

/// A loop that only reads, and carries one real from round to round.
bool isPlainSum(llvm::Loop &loop) {
  BasicBlock *body = loop.getHeader();
  return isSmallAndPlain(loop) && llvm::none_of(*body, llvm::IsaPred<llvm::StoreInst>) &&
         llvm::count_if(body->phis(), [](llvm::PHINode &phi) { return phi.getType()->isFloatingPointTy(); }) == 1 &&
         hasOrderedSum(loop);
}

class SumNest : Nest {
public:
  SumNest(llvm::Loop &inner, llvm::FunctionAnalysisManager &analyses) : Nest(inner, fewestTerms, analyses) {}

  bool canBeJammed() { return measure() && findReads() && findWhatIsNeeded(wantedValues()); }

  /// Gives the block of the new loop. The function's analyses no longer hold.
  BasicBlock *jam() {
    // A round that takes another path, as only a race could make it, drops the sums that are left.
    Value *sumsLeft = newVariable(builder.getInt32Ty());
    builder.SetInsertPoint(outer.getLoopPreheader()->getTerminator());
    builder.CreateStore(builder.getInt32(0), sumsLeft);
    builder.SetInsertPoint(outer.getHeader()->getFirstInsertionPt());
    Value *leftAtStart = builder.CreateLoad(builder.getInt32Ty(), sumsLeft);
    builder.CreateStore(builder.getInt32(0), sumsLeft);

    startLookAhead();
    lookAhead();
    BasicBlock *jammed = emitJammedLoop([&](Round &round) {
      for (Instruction &instruction : work())
        round.copy(instruction, builder);
    });
    builder.CreateStore(builder.getInt32(jammedRounds - 1), sumsLeft);
    BasicBlock *done = builder.GetInsertBlock();

    BasicBlock *pickUp = newBlock("pick_up"), *ahead = entry->getSingleSuccessor();
    entry->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(entry);
    builder.CreateCondBr(builder.CreateIsNotNull(leftAtStart), pickUp, ahead);
    builder.SetInsertPoint(pickUp);
    builder.CreateStore(builder.CreateSub(leftAtStart, builder.getInt32(1)), sumsLeft);
    handOnResults(done, pickUp);
    return jammed;
  }

private:
  bool findReads() {
    for (Instruction &instruction : *body) {
      auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (!load || !(mayBeOverwritten(*load, before.stores) || mayBeOverwritten(*load, after.stores)))
        continue;
      std::optional<Extent> read = extentInLoop(*load);
      if (!read)
        return false;
      reads.push_back(*read);
    }
    return true;
  }

  llvm::SmallVector<Value *> wantedValues() {
    llvm::SmallVector<Value *> wanted;
    for (Extent read : reads)
      wanted.append({read.start, read.end});
    for (llvm::PHINode &result : exit->phis())
      if (Value *value = result.getIncomingValueForBlock(body); inner.isLoopInvariant(value))
        wanted.push_back(value);
    if (!reads.empty())
      for (llvm::StoreInst *store : llvm::concat<llvm::StoreInst *>(before.stores, after.stores))
        wanted.push_back(store->getPointerOperand());
    return wanted;
  }

  void lookAhead() {
    llvm::SmallVector<Extent> writes;
    auto pass = [&](const Part &part, Round &round) {
      rehearse(part, round);
      if (reads.empty())
        return;
      for (llvm::StoreInst *store : part.stores) {
        // A store that a branch would skip may have poison for its address.
        Value *address = builder.CreateFreeze(round[store->getPointerOperand()]);
        writes.push_back(extentOf(address, address, *store));
      }
    };
    for (auto [previous, round] : llvm::zip(rounds, llvm::drop_begin(rounds))) {
      pass(after, previous);
      round = following(previous);
      pass(before, round);
      for (Extent read : reads)
        for (Extent write : writes)
          requireApart(write, round[read]);
    }
  }

  /// Each value that leaves the inner loop gets a queue, which the jammed loop fills and each later round shifts.
  void handOnResults(BasicBlock *done, BasicBlock *pickUp) {
    for (llvm::PHINode &result : exit->phis()) {
      Value *own = result.getIncomingValueForBlock(body);
      std::array<Value *, jammedRounds - 1> queue{};
      builder.SetInsertPoint(done);
      for (auto [place, round] : llvm::zip_equal(queue, llvm::drop_begin(rounds)))
        builder.CreateStore(round[own], place = newVariable(own->getType()));
      result.addIncoming(rounds[0][own], done);

      builder.SetInsertPoint(pickUp);
      result.addIncoming(builder.CreateLoad(own->getType(), queue[0]), pickUp);
      for (auto [place, next] : llvm::zip(queue, llvm::drop_begin(queue)))
        builder.CreateStore(builder.CreateLoad(own->getType(), next), place);
    }
    BranchInst::Create(exit, done);
    BranchInst::Create(exit, pickUp);
  }

  Value *newVariable(llvm::Type *type) const {
    return new llvm::AllocaInst(type, body->getDataLayout().getAllocaAddrSpace(), "",
                                body->getParent()->begin()->begin());
  }

  llvm::SmallVector<Extent> reads; ///< Of the loads that a store might change.
};

} // namespace

llvm::PreservedAnalyses JammedSumPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  return jamNests(function, analyses, [&](llvm::Loop &loop) -> BasicBlock * {
    if (!isPlainSum(loop))
      return nullptr;
    SumNest nest(loop, analyses);
    return nest.canBeJammed() ? nest.jam() : nullptr;
  });
}

} // namespace monocc
