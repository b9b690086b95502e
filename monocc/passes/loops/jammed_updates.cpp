// The outer loop must have no effect but the inner one's store. If this round and three more will pass all their tests,
// and read the row only where they store to it, one loop does their work, and the outer one goes on with the fifth.
// Each element still gets its updates in their order, and a round that throws or ends the loop always runs as it was.
#include "monocc/passes/loops/jammed_updates.h"

#include "monocc/passes/loops/nest.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

/// Each takes a register for every round, and a way of the cache if the rows are a power of two apart.
constexpr size_t maxOtherRows = 2;
constexpr uint64_t fewestElements = 64;

bool isQuick(const Instruction &instruction) {
  return llvm::isa<llvm::CallBase>(instruction) || instruction.isBitwiseLogicOp() ||
         llvm::is_contained(
             {Instruction::Add, Instruction::Sub, Instruction::FAdd, Instruction::FSub, Instruction::FMul},
             instruction.getOpcode());
}

/// Null if the loop has none, or several.
llvm::StoreInst *onlyStoreOf(const llvm::Loop &loop) {
  auto stores = llvm::make_filter_range(*loop.getHeader(), llvm::IsaPred<llvm::StoreInst>);
  return llvm::hasSingleElement(stores) ? llvm::cast<llvm::StoreInst>(&*stores.begin()) : nullptr;
}

class UpdateNest : Nest {
public:
  UpdateNest(llvm::Loop &inner, llvm::StoreInst &store, llvm::FunctionAnalysisManager &analyses)
      : Nest(inner, fewestElements, analyses), store(&store) {}

  bool canBeJammed() {
    return isUpdateOfRow() && measure() && before.stores.empty() && after.stores.empty() && findExtents() &&
           !movesWithOuterLoop(row.start) && findWhatIsNeeded(wantedValues());
  }

  /// Gives the block of the new loop. The function's analyses no longer hold.
  BasicBlock *jam() {
    // Alias analysis is asked while the function is still whole.
    for (BasicBlock *block : llvm::concat<BasicBlock *>(before.blocks, after.blocks))
      for (Instruction &instruction : *block)
        if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction); load && mayBeOverwritten(*load, store))
          outerReads.insert(load);

    setShortLoopsApart();
    startLookAhead();
    lookAhead();
    Value *updated = nullptr;
    BasicBlock *jammed = emitJammedLoop([&](Round &round) {
      for (Instruction &instruction : work())
        if (&instruction == store)
          updated = round[store->getValueOperand()];
        else if (&instruction == element && updated)
          round.set(element, updated);
        else
          round.copy(instruction, builder);
      if (&round == &rounds.back()) {
        Instruction *copy = builder.Insert(store->clone());
        copy->setOperand(0, updated);
        copy->setOperand(llvm::StoreInst::getPointerOperandIndex(), rounds[0][store->getPointerOperand()]);
      }
    });

    Round fifth = following(rounds.back());
    for (llvm::PHINode &phi : outer.getHeader()->phis())
      phi.addIncoming(fifth[&phi], builder.GetInsertBlock());
    builder.CreateBr(outer.getHeader());
    return jammed;
  }

private:
  /// Whether the loop goes from each element of a row to the next, and combines it with a term from other rows. That
  /// must take one instruction, since four rounds' longer chains are slower end to end than apart.
  bool isUpdateOfRow() {
    auto *result = llvm::dyn_cast<Instruction>(store->getValueOperand());
    const auto *address = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(store->getPointerOperand()));
    if (!result || !isQuick(*result) || !address || address->getLoop() != &inner)
      return false;
    const auto *step = llvm::dyn_cast<llvm::SCEVConstant>(address->getStepRecurrence(evolution));
    if (!step || step->getAPInt().abs() != store->getDataLayout().getTypeStoreSize(result->getType()).getFixedValue())
      return false;

    size_t otherRows = 0;
    for (Instruction &instruction : *body)
      if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
        const llvm::SCEV *source = evolution.getSCEV(load->getPointerOperand());
        if (source == address && load->getType() == result->getType() && load->hasOneUse() &&
            load->user_back() == result)
          element = load;
        else
          otherRows += !evolution.isLoopInvariant(source, &inner);
      }
    auto isCounter = [&](llvm::PHINode &phi) {
      return evolution.isSCEVable(phi.getType()) &&
             evolution.hasComputableLoopEvolution(evolution.getSCEV(&phi), &inner);
    };
    return element && otherRows > 0 && otherRows <= maxOtherRows && llvm::all_of(body->phis(), isCounter);
  }

  bool findExtents() {
    for (Instruction &instruction : *body) {
      auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (load ? load == element || !mayBeOverwritten(*load, store) : &instruction != store)
        continue;
      std::optional<Extent> extent = extentInLoop(instruction);
      if (!extent)
        return false;
      (load ? reads.emplace_back() : row) = *extent;
    }
    return true;
  }

  bool movesWithOuterLoop(Value *value) const {
    llvm::SmallSetVector<Value *, 16> sources;
    sources.insert(value);
    for (size_t index = 0; index < sources.size(); ++index)
      if (auto *instruction = llvm::dyn_cast<Instruction>(sources[index]); instruction && outer.contains(instruction))
        sources.insert_range(instruction->operand_values());
    return llvm::any_of(outer.getHeader()->phis(), [&](llvm::PHINode &phi) { return sources.contains(&phi); });
  }

  llvm::SmallVector<Value *> wantedValues() {
    llvm::SmallVector<Value *> wanted{row.start};
    for (Extent read : reads)
      wanted.append({read.start, read.end});
    llvm::append_range(wanted, llvm::make_pointer_range(outer.getHeader()->phis()));
    return wanted;
  }

  void lookAhead() {
    auto pass = [&](const Part &part, Round &round) {
      rehearse(part, round, [&](llvm::LoadInst &load) {
        if (Value *address = round[load.getPointerOperand()]; outerReads.contains(&load))
          requireApart(row, extentOf(address, address, load));
      });
    };
    for (unsigned index = 0; index < jammedRounds; ++index) {
      Round &round = rounds[index];
      if (index > 0) {
        round = following(rounds[index - 1]);
        pass(before, round);
        require(builder.CreateICmpEQ(round[row.start], row.start));
      }
      for (Extent read : reads)
        requireApart(row, round[read]);
      pass(after, round);
    }
  }

  llvm::StoreInst *const store;
  llvm::LoadInst *element = nullptr; ///< The load from where it stores.
  Extent row{};
  llvm::SmallVector<Extent> reads;                ///< Of the inner loop's other loads that the store might change.
  llvm::SmallPtrSet<Instruction *, 8> outerReads; ///< The outer loop's loads that it might change.
};

} // namespace

llvm::PreservedAnalyses JammedUpdatePass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  return jamNests(function, analyses, [&](llvm::Loop &loop) -> BasicBlock * {
    llvm::StoreInst *store = isSmallAndPlain(loop) ? onlyStoreOf(loop) : nullptr;
    if (!store)
      return nullptr;
    UpdateNest nest(loop, *store, analyses);
    return nest.canBeJammed() ? nest.jam() : nullptr;
  });
}

} // namespace monocc
