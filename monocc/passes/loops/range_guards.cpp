// An affine index that does not wrap lies between its first and its last value, so testing those two before a loop is
// as good as testing each. The guards work in 64 bits on operands that they first show to fit in 32.
#include "monocc/passes/loops/range_guards.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::ICmpInst;
using llvm::SCEV;
using llvm::Value;

/// With whatever is invariant on the right.
struct Comparison {
  ICmpInst::Predicate predicate;
  const SCEV *index, *limit;
};

/// The most times that a loop can go round again, provided that a condition holds.
struct Rounds {
  Value *count, *isValid;
  BasicBlock *exit; ///< It is left from here at the latest.
};

class GuardEmitter {
public:
  GuardEmitter(llvm::IRBuilder<> &builder, llvm::Loop &loop, llvm::ScalarEvolution &evolution,
               llvm::DominatorTree &dominators)
      : builder(builder), loop(loop), evolution(evolution), dominators(dominators), expander(evolution, "guard"),
        wide(builder.getInt64Ty()) {}

  RangeGuard guardFor(ICmpInst &compare, bool expected, BasicBlock &checker) {
    std::optional<Comparison> check = comparisonOf(compare, expected);
    if (!check || check->predicate == ICmpInst::ICMP_EQ)
      return {};
    // LLVM turns `i < length` into `i != length` when it has shown that the index starts below the length.
    if (check->predicate == ICmpInst::ICMP_NE)
      check->predicate = ICmpInst::ICMP_ULT;
    undoRoomLeft(*check);
    // An index that was widened to be compared is tested in its own width, where it is affine.
    if (const auto *widened = llvm::dyn_cast<llvm::SCEVZeroExtendExpr>(check->index);
        widened && ICmpInst::isUnsigned(check->predicate))
      check->index = widened->getOperand();
    const llvm::SCEVAddRecExpr *index = asCounter(check->index);
    return index ? guardForCounter(*check, *index, checker) : guardForByte(*check);
  }

private:
  bool canExpand(const SCEV *value) {
    return evolution.getTypeSizeInBits(value->getType()) <= 64 && evolution.isLoopInvariant(value, &loop) &&
           expander.isSafeToExpandAt(value, &*builder.GetInsertPoint());
  }

  Value *expandWide(const SCEV *value, bool isSigned) {
    return builder.CreateIntCast(expander.expandCodeFor(value, value->getType(), builder.GetInsertPoint()), wide,
                                 isSigned);
  }

  Value *fits(Value *value, unsigned bits, bool isSigned) {
    Value *narrow = builder.CreateTrunc(value, builder.getIntNTy(std::min(bits, 32U)));
    return builder.CreateICmpEQ(builder.CreateIntCast(narrow, wide, isSigned), value);
  }

  std::optional<Comparison> comparisonOf(ICmpInst &compare, bool outcome) {
    if (!compare.getOperand(0)->getType()->isIntegerTy())
      return std::nullopt;
    Comparison result{outcome ? compare.getPredicate() : compare.getInversePredicate(),
                      evolution.getSCEV(compare.getOperand(0)), evolution.getSCEV(compare.getOperand(1))};
    if (evolution.isLoopInvariant(result.index, &loop))
      result = {ICmpInst::getSwappedPredicate(result.predicate), result.limit, result.index};
    return canExpand(result.limit) ? std::optional(result) : std::nullopt;
  }

  const llvm::SCEVAddRecExpr *asCounter(const SCEV *value) {
    const auto *counter = llvm::dyn_cast<llvm::SCEVAddRecExpr>(value);
    bool isUsable = counter && counter->getLoop() == &loop && counter->isAffine() && canExpand(counter->getStart()) &&
                    canExpand(counter->getStepRecurrence(evolution));
    return isUsable ? counter : nullptr;
  }

  /// For the checks of an inner loop that it has unrolled, LLVM asks how much room is left: `umax(length, i) - i > n`.
  /// That is `i < umax(length, n) - n`.
  void undoRoomLeft(Comparison &check) {
    const auto *sum = llvm::dyn_cast<llvm::SCEVAddExpr>(check.index);
    if (!sum || (check.predicate != ICmpInst::ICMP_UGT && check.predicate != ICmpInst::ICMP_UGE))
      return;
    const SCEV *needed = check.predicate == ICmpInst::ICMP_UGT
                             ? check.limit
                             : evolution.getMinusSCEV(check.limit, evolution.getOne(check.limit->getType()));
    for (const SCEV *term : sum->operands()) {
      const auto *larger = llvm::dyn_cast<llvm::SCEVUMaxExpr>(term);
      if (!larger || larger->getNumOperands() != 2)
        continue;
      for (unsigned side : {0, 1}) {
        const SCEV *index = larger->getOperand(side), *length = larger->getOperand(1 - side);
        if (evolution.getMinusSCEV(larger, index) == sum && canExpand(length))
          check = {ICmpInst::ICMP_ULT, index, evolution.getMinusSCEV(evolution.getUMaxExpr(length, needed), needed)};
      }
    }
  }

  /// A table that is indexed by bytes nearly always has an entry for each of them.
  RangeGuard guardForByte(const Comparison &check) {
    llvm::APInt largest = evolution.getUnsignedRangeMax(check.index);
    if (check.predicate != ICmpInst::ICMP_ULT || largest.ugt(UINT8_MAX))
      return {};
    return {{builder.CreateICmpULT(builder.getInt64(largest.getZExtValue()), expandWide(check.limit, false))}};
  }

  RangeGuard guardForCounter(const Comparison &check, const llvm::SCEVAddRecExpr &index, BasicBlock &checker) {
    std::optional<Rounds> rounds = boundRounds();
    if (!rounds)
      return {};
    // If the loop's own test comes first, the round in which it fails has no check.
    BasicBlock *test = dominators.properlyDominates(rounds->exit, &checker) ? rounds->exit : nullptr;
    if (test)
      rounds->count = builder.CreateSub(rounds->count, builder.getInt64(1));

    bool isSigned = ICmpInst::isSigned(check.predicate);
    unsigned width = index.getType()->getIntegerBitWidth();
    Value *first = expandWide(index.getStart(), isSigned), *step = expandWide(index.getStepRecurrence(evolution), true);
    Value *limit = expandWide(check.limit, isSigned);
    Value *last = builder.CreateAdd(first, builder.CreateMul(step, rounds->count));
    llvm::SmallVector<Value *> tests{fits(step, 32, true), builder.CreateICmp(check.predicate, last, limit)};
    // What is below a length fits in its width, and an index that rises is below it throughout if it ends so.
    bool limitFits = (check.predicate == ICmpInst::ICMP_ULT || check.predicate == ICmpInst::ICMP_ULE) &&
                     evolution.getUnsignedRangeMax(check.limit).isIntN(std::min(width, 32U));
    if (!limitFits)
      tests.append({fits(first, width, isSigned), fits(last, width, isSigned)});
    if (!limitFits || width > 32 || !evolution.isKnownNonNegative(index.getStepRecurrence(evolution)))
      tests.push_back(builder.CreateICmp(check.predicate, first, limit));

    // The first condition is the same for each of a loop's checks, and apart from the second LLVM sees that.
    RangeGuard guard{
        .conditions = {builder.CreateAnd(fits(rounds->count, 31, false), rounds->isValid), builder.CreateAnd(tests)},
        .first = first,
        .step = step};
    if (!isSigned)
      guard.widenings = wideningsOf(index, test);
    return guard;
  }

  /// If there is a test, only those that come after it.
  llvm::SmallVector<llvm::Instruction *> wideningsOf(const SCEV &index, BasicBlock *test) {
    llvm::SmallVector<llvm::Instruction *> widenings;
    for (BasicBlock *block : loop.blocks())
      for (llvm::Instruction &instruction : *block)
        if (llvm::isa<llvm::ZExtInst>(instruction) && instruction.getType() == wide &&
            (!test || dominators.properlyDominates(test, block)) &&
            evolution.getSCEV(instruction.getOperand(0)) == &index)
          widenings.push_back(&instruction);
    return widenings;
  }

  /// Goes by an exit that is not a check.
  std::optional<Rounds> boundRounds() {
    llvm::SmallVector<BasicBlock *> exits;
    loop.getExitingBlocks(exits);
    llvm::erase_if(exits, [&](BasicBlock *block) {
      return llvm::any_of(llvm::successors(block), [&](BasicBlock *to) { return !loop.contains(to) && throws(to); });
    });
    for (auto bound : {&GuardEmitter::roundsByEvolution, &GuardEmitter::roundsUpToLimit})
      for (BasicBlock *block : llvm::reverse(exits))
        if (std::optional<Rounds> rounds = (this->*bound)(*block))
          return rounds;
    return std::nullopt;
  }

  std::optional<Rounds> roundsByEvolution(BasicBlock &exit) {
    llvm::SmallVector<const llvm::SCEVPredicate *> assumptions;
    const SCEV *count =
        evolution.getPredicatedExitCount(&loop, &exit, &assumptions, llvm::ScalarEvolution::SymbolicMaximum);
    // If the limit may change, LLVM knows only the range of its type, and no guard would pass.
    if (llvm::isa<llvm::SCEVConstant>(count) && count != evolution.getExitCount(&loop, &exit) &&
        evolution.getUnsignedRangeMax(count).ugt(UINT16_MAX))
      return std::nullopt;
    // A wrap predicate is checked against the whole loop's count, which the remaining checks may hide.
    if (llvm::isa<llvm::SCEVCouldNotCompute>(count) || !canExpand(count) ||
        llvm::any_of(assumptions, llvm::IsaPred<llvm::SCEVWrapPredicate>))
      return std::nullopt;
    Rounds rounds{expandWide(count, false), builder.getTrue(), &exit};
    for (const llvm::SCEVPredicate *assumption : assumptions) {
      Value *fails = expander.expandCodeForPredicate(assumption, &*builder.GetInsertPoint());
      rounds.isValid = builder.CreateAnd(rounds.isValid, builder.CreateNot(fails));
    }
    return rounds;
  }

  /// `i <= n` and `i += step` might wrap, for all that LLVM knows, so it gives no count. We test that they do not.
  std::optional<Rounds> roundsUpToLimit(BasicBlock &exit) {
    auto *branch = llvm::dyn_cast<llvm::BranchInst>(exit.getTerminator());
    auto *compare = branch ? llvm::dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
    if (!compare || !compare->getOperand(0)->getType()->isIntegerTy(32) ||
        !dominators.dominates(&exit, loop.getLoopLatch()))
      return std::nullopt;
    std::optional<Comparison> goesOn = comparisonOf(*compare, loop.contains(branch->getSuccessor(0)));
    const llvm::SCEVAddRecExpr *counter = goesOn ? asCounter(goesOn->index) : nullptr;
    if (!counter || (goesOn->predicate != ICmpInst::ICMP_SLT && goesOn->predicate != ICmpInst::ICMP_SLE))
      return std::nullopt;
    Value *first = expandWide(counter->getStart(), true),
          *step = expandWide(counter->getStepRecurrence(evolution), true);
    Value *greatest =
        builder.CreateSub(expandWide(goesOn->limit, true), builder.getInt64(goesOn->predicate == ICmpInst::ICMP_SLT));
    Value *beyond = builder.CreateAdd(greatest, step);
    // The step may be poison if the loop never uses it, and the division must not trap.
    Value *divisor =
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, builder.CreateFreeze(step), builder.getInt64(1));
    Value *distance =
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::smax, builder.CreateSub(beyond, first), builder.getInt64(0));
    return Rounds{builder.CreateUDiv(distance, divisor),
                  builder.CreateAnd(builder.CreateICmpSGT(step, builder.getInt64(0)), fits(beyond, 32, true)), &exit};
  }

  llvm::IRBuilder<> &builder;
  llvm::Loop &loop;
  llvm::ScalarEvolution &evolution;
  llvm::DominatorTree &dominators;
  llvm::SCEVExpander expander;
  llvm::Type *wide;
};

} // namespace

bool throws(const BasicBlock *block) {
  for (int steps = 0; block && steps < 4; ++steps, block = block->getUniqueSuccessor()) {
    const auto *invoke = llvm::dyn_cast<llvm::InvokeInst>(block->getTerminator());
    if (llvm::isa<llvm::UnreachableInst>(block->getTerminator()) || (invoke && invoke->doesNotReturn()))
      return true;
  }
  return false;
}

void RangeGuard::widenIndex(llvm::Loop &loop) const {
  if (widenings.empty())
    return;
  llvm::IRBuilder<> builder(loop.getHeader(), loop.getHeader()->begin());
  llvm::PHINode *counter = builder.CreatePHI(first->getType(), 2, "index");
  builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
  counter->addIncoming(first, loop.getLoopPreheader());
  counter->addIncoming(builder.CreateNSWAdd(counter, step), loop.getLoopLatch());
  for (llvm::Instruction *widening : widenings) {
    widening->replaceAllUsesWith(counter);
    widening->eraseFromParent();
  }
}

RangeGuard emitRangeGuard(llvm::IRBuilder<> &builder, llvm::Loop &loop, llvm::ScalarEvolution &evolution,
                          llvm::DominatorTree &dominators, ICmpInst &compare, bool expected, BasicBlock &checker) {
  return GuardEmitter(builder, loop, evolution, dominators).guardFor(compare, expected, checker);
}

} // namespace monocc
