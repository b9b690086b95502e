// This is unroll-and-jam, but the outer loop stays as it is, so its stores and its exceptions keep their order. Before
// the inner loop, a copy of the outer one's tests finds out whether the next three rounds will come here too, and what
// they will read. If no store in between can change that, one loop makes all four sums, and the later rounds only pick
// theirs up.
#include "monocc/passes/jammed_sums.h"

#include "monocc/passes/ordered_sums.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::BranchInst;
using llvm::Instruction;
using llvm::Value;

/// An addition takes four cycles, and a processor can start one in each.
constexpr unsigned jammedRounds = 4;
/// A processor overlaps shorter sums by itself.
constexpr uint64_t fewestTerms = 32;
/// In instructions: a longer loop does not wait for its additions.
constexpr size_t maxLoopSize = 40;
constexpr size_t maxNestsInFunction = 8;

bool isOneInstruction(const llvm::CallBase &call) {
  namespace id = llvm::Intrinsic;
  return llvm::isa<llvm::MinMaxIntrinsic>(call) ||
         llvm::is_contained({id::sqrt, id::fabs, id::fma, id::abs}, call.getIntrinsicID());
}

/// A loop of one block that only reads, and carries one real from round to round.
bool isPlainSum(llvm::Loop &loop) {
  BasicBlock *body = loop.getHeader();
  auto isPlain = [](Instruction &instruction) {
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return !instruction.mayHaveSideEffects() && !instruction.isAtomic() && (!call || isOneInstruction(*call));
  };
  return loop.getNumBlocks() == 1 && loop.isLoopSimplifyForm() && loop.getExitBlock() && body->size() <= maxLoopSize &&
         !llvm::getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized") && llvm::all_of(*body, isPlain) &&
         llvm::count_if(body->phis(), [](llvm::PHINode &phi) { return phi.getType()->isFloatingPointTy(); }) == 1 &&
         hasOrderedSum(loop);
}

/// Addresses as integers. The end is past the last byte.
struct Extent {
  Value *start, *end;
};

/// What one round of the outer loop does before the inner one, or after it.
struct Part {
  llvm::SmallVector<BasicBlock *> blocks; ///< Those that it is sure to pass, in order.
  llvm::SmallVector<llvm::StoreInst *> stores;
};

/// What a later round of the outer loop has in place of each value.
class Round {
public:
  Value *operator[](Value *value) const { return copies.lookup_or(value, value); }
  void set(Value *value, Value *copy) { copies[value] = copy; }

  void copy(Instruction &instruction, llvm::IRBuilder<> &builder) {
    Instruction *copy = builder.Insert(instruction.clone());
    for (llvm::Use &operand : copy->operands())
      operand = (*this)[operand];
    set(&instruction, copy);
  }

private:
  llvm::DenseMap<Value *, Value *> copies;
};

class Nest {
public:
  Nest(llvm::Loop &inner, llvm::Function &function, llvm::FunctionAnalysisManager &analyses)
      : inner(inner), outer(*inner.getParentLoop()), body(inner.getHeader()), entry(inner.getLoopPreheader()),
        exit(inner.getExitBlock()), loops(analyses.getResult<llvm::LoopAnalysis>(function)),
        dominators(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)),
        aliases(analyses.getResult<llvm::AAManager>(function)), builder(function.getContext()) {
    aliases.enableCrossIterationMode();
  }

  bool canBeJammed() {
    return outer.isLoopSimplifyForm() && outer.contains(exit) && findPartBefore() && findPartAfter() &&
           measureInnerLoop() && findWhatIsNeeded();
  }

  /// Gives the block of the new loop. The function's analyses no longer hold.
  BasicBlock *jam() {
    llvm::formLCSSA(inner, dominators, &loops, &evolution);
    alone = entry->splitBasicBlock(entry->getTerminator(), "alone");

    // A round that takes another path, as only a race could make it, drops the sums that are left.
    Value *sumsLeft = newVariable(builder.getInt32Ty());
    builder.SetInsertPoint(outer.getLoopPreheader()->getTerminator());
    builder.CreateStore(builder.getInt32(0), sumsLeft);
    builder.SetInsertPoint(outer.getHeader()->getFirstInsertionPt());
    Value *leftAtStart = builder.CreateLoad(builder.getInt32Ty(), sumsLeft);
    builder.CreateStore(builder.getInt32(0), sumsLeft);

    BasicBlock *pickUp = newBlock("pick_up"), *ahead = newBlock("look_ahead");
    entry->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(entry);
    builder.CreateCondBr(builder.CreateIsNotNull(leftAtStart), pickUp, ahead);
    builder.SetInsertPoint(ahead);
    lookAhead();
    BasicBlock *jammed = emitJammedLoop();
    builder.CreateStore(builder.getInt32(jammedRounds - 1), sumsLeft);
    BasicBlock *done = builder.GetInsertBlock();
    builder.SetInsertPoint(pickUp);
    builder.CreateStore(builder.CreateSub(leftAtStart, builder.getInt32(1)), sumsLeft);
    handOnResults(done, pickUp);
    return jammed;
  }

private:
  bool findPartBefore() {
    for (BasicBlock *block = entry;; block = block->getSinglePredecessor()) {
      if (!block || !noteStores(*block, before))
        return false;
      before.blocks.insert(before.blocks.begin(), block);
      if (block == outer.getHeader())
        return true;
    }
  }

  bool findPartAfter() {
    llvm::SmallSetVector<BasicBlock *, 8> reached;
    reached.insert(exit);
    for (size_t index = 0; index < reached.size(); ++index) {
      BasicBlock *block = reached[index];
      if (!noteStores(*block, after) || (outer.isLoopExiting(block) && !dominators.dominates(block, latch())))
        return false;
      for (BasicBlock *next : llvm::successors(block))
        if (outer.contains(next) && next != outer.getHeader())
          reached.insert(next);
    }
    for (auto *node = dominators[latch()]; reached.contains(node->getBlock()); node = node->getIDom())
      after.blocks.insert(after.blocks.begin(), node->getBlock());
    return true;
  }

  /// False if the block has any other effect, or is in another loop.
  bool noteStores(BasicBlock &block, Part &part) {
    for (Instruction &instruction : block) {
      auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
      if (store && store->isSimple())
        part.stores.push_back(store);
      else if (instruction.mayHaveSideEffects() || instruction.isAtomic() || llvm::isa<llvm::AllocaInst>(instruction))
        return false;
    }
    return loops.getLoopFor(&block) == &outer && llvm::isa<BranchInst>(block.getTerminator());
  }

  bool mayBeOverwritten(llvm::LoadInst &load) {
    auto anywhereAround = [](Instruction *access) {
      return llvm::MemoryLocation::getBeforeOrAfter(llvm::getLoadStorePointerOperand(access), access->getAAMetadata());
    };
    return !load.hasMetadata(llvm::LLVMContext::MD_invariant_load) &&
           llvm::any_of(llvm::concat<llvm::StoreInst *>(before.stores, after.stores), [&](llvm::StoreInst *store) {
             return !aliases.isNoAlias(anywhereAround(store), anywhereAround(&load));
           });
  }

  /// From the first to the last, whichever is lower.
  Extent extentOf(Value *first, Value *last, Instruction &access) {
    first = builder.CreatePtrToInt(first, builder.getInt64Ty());
    last = builder.CreatePtrToInt(last, builder.getInt64Ty());
    uint64_t size = access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
    return {
        builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, first, last),
        builder.CreateAdd(builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, first, last), builder.getInt64(size))};
  }

  /// Computes, just before it, how often it goes round again and which bytes it reads.
  bool measureInnerLoop() {
    llvm::SCEVExpander expander(evolution, "jam");
    builder.SetInsertPoint(entry->getTerminator());
    auto expand = [&](const llvm::SCEV *value) {
      return expander.expandCodeFor(value, nullptr, entry->getTerminator());
    };
    auto canExpand = [&](const llvm::SCEV *value) { return expander.isSafeToExpandAt(value, entry->getTerminator()); };

    const llvm::SCEV *count = evolution.getBackedgeTakenCount(&inner);
    if (llvm::isa<llvm::SCEVCouldNotCompute>(count) || !canExpand(count) || evolution.containsAddRecurrence(count) ||
        evolution.getUnsignedRangeMax(count).ult(fewestTerms - 1))
      return false;
    repeats = expand(count);

    for (Instruction &instruction : *body) {
      auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
      if (!load || !mayBeOverwritten(*load))
        continue;
      const llvm::SCEV *first = evolution.getSCEV(load->getPointerOperand()), *last = first;
      if (const auto *moving = llvm::dyn_cast<llvm::SCEVAddRecExpr>(first);
          moving && moving->getLoop() == &inner && moving->isAffine()) {
        first = moving->getStart();
        last = moving->evaluateAtIteration(evolution.getNoopOrZeroExtend(count, builder.getInt64Ty()), evolution);
      }
      if (!evolution.isLoopInvariant(first, &inner) || !canExpand(first) || !canExpand(last))
        return false;
      reads.push_back(extentOf(expand(first), expand(last), *load));
    }
    return true;
  }

  /// The successor by which a round must go on, if the block's branch is one to test.
  BasicBlock *requiredSuccessor(BasicBlock *block) const {
    auto *branch = llvm::cast<BranchInst>(block->getTerminator());
    if (block == entry || branch->isUnconditional())
      return nullptr;
    if (const auto *place = llvm::find(before.blocks, block); place != before.blocks.end())
      return *std::next(place);
    return outer.isLoopExiting(block) ? branch->getSuccessor(!outer.contains(branch->getSuccessor(0))) : nullptr;
  }

  /// Finds the outer loop's instructions that looking ahead must repeat. False if one depends on a sum or on a store.
  bool findWhatIsNeeded() {
    llvm::SmallVector<Value *> pending{repeats};
    for (Extent read : reads)
      pending.append({read.start, read.end});
    for (Instruction &instruction : *body)
      llvm::copy_if(instruction.operand_values(), std::back_inserter(pending),
                    [&](Value *operand) { return inner.isLoopInvariant(operand); });
    for (llvm::PHINode &result : exit->phis())
      if (Value *value = result.getIncomingValueForBlock(body); inner.isLoopInvariant(value))
        pending.push_back(value);
    for (Part *part : {&before, &after}) {
      for (BasicBlock *block : part->blocks)
        if (requiredSuccessor(block))
          pending.push_back(llvm::cast<BranchInst>(block->getTerminator())->getCondition());
      if (reads.empty())
        continue;
      for (llvm::StoreInst *store : part->stores)
        pending.push_back(store->getPointerOperand());
    }

    while (!pending.empty()) {
      auto *instruction = llvm::dyn_cast<Instruction>(pending.pop_back_val());
      if (!instruction || !outer.contains(instruction) || !needed.insert(instruction).second)
        continue;
      BasicBlock *block = instruction->getParent();
      auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction);
      auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
      if (phi && block == outer.getHeader())
        pending.push_back(phi->getIncomingValueForBlock(latch()));
      else if (phi || (load ? mayBeOverwritten(*load) : instruction->mayReadFromMemory()) ||
               !llvm::is_contained(llvm::concat<BasicBlock *>(before.blocks, after.blocks), block))
        return false;
      else
        llvm::append_range(pending, instruction->operand_values());
    }
    return true;
  }

  /// If it is false, the round makes its sum alone.
  void require(Value *condition) {
    BasicBlock *next = newBlock("look_ahead");
    builder.CreateCondBr(condition, next, alone);
    builder.SetInsertPoint(next);
  }

  void rehearse(const Part &part, Round &round, llvm::SmallVectorImpl<Extent> &writes) {
    for (BasicBlock *block : part.blocks) {
      for (Instruction &instruction : *block)
        if (needed.contains(&instruction) && !llvm::isa<llvm::PHINode>(instruction))
          round.copy(instruction, builder);
      if (BasicBlock *next = requiredSuccessor(block)) {
        auto *branch = llvm::cast<BranchInst>(block->getTerminator());
        Value *condition = round[branch->getCondition()];
        require(next == branch->getSuccessor(0) ? condition : builder.CreateNot(condition));
      }
    }
    if (reads.empty())
      return;
    for (llvm::StoreInst *store : part.stores) {
      // A store that a branch would skip may have poison for its address.
      Value *address = builder.CreateFreeze(round[store->getPointerOperand()]);
      writes.push_back(extentOf(address, address, *store));
    }
  }

  void lookAhead() {
    require(builder.CreateICmpUGE(repeats, llvm::ConstantInt::get(repeats->getType(), fewestTerms - 1)));
    llvm::SmallVector<Extent> writes;
    for (unsigned index = 1; index < jammedRounds; ++index) {
      Round &previous = rounds[index - 1], &round = rounds[index];
      rehearse(after, previous, writes);
      for (llvm::PHINode &phi : outer.getHeader()->phis())
        if (needed.contains(&phi))
          round.set(&phi, previous[phi.getIncomingValueForBlock(latch())]);
      rehearse(before, round, writes);

      require(builder.CreateICmpEQ(round[repeats], repeats));
      for (Extent read : reads)
        for (Extent write : writes)
          require(builder.CreateOr(builder.CreateICmpULE(write.end, round[read.start]),
                                   builder.CreateICmpULE(round[read.end], write.start)));
    }
  }

  /// Leaves the builder after it.
  BasicBlock *emitJammedLoop() {
    BasicBlock *start = builder.GetInsertBlock(), *jammed = newBlock("jammed"), *done = newBlock("jammed_end");
    builder.CreateBr(jammed);
    builder.SetInsertPoint(jammed);
    for (Round &round : rounds)
      for (llvm::PHINode &phi : body->phis())
        round.set(&phi, builder.CreatePHI(phi.getType(), 2));

    for (Round &round : rounds) {
      for (Instruction &instruction : llvm::make_range(body->getFirstNonPHIIt(), body->getTerminator()->getIterator()))
        round.copy(instruction, builder);
      for (llvm::PHINode &phi : body->phis()) {
        auto *copy = llvm::cast<llvm::PHINode>(round[&phi]);
        copy->addIncoming(round[phi.getIncomingValueForBlock(alone)], start);
        copy->addIncoming(round[phi.getIncomingValueForBlock(body)], jammed);
      }
    }
    auto *test = llvm::cast<BranchInst>(body->getTerminator());
    BranchInst *copy = builder.CreateCondBr(rounds[0][test->getCondition()], jammed, done);
    copy->setDebugLoc(test->getDebugLoc());
    if (test->getSuccessor(0) != body)
      copy->swapSuccessors();
    builder.SetInsertPoint(done);
    return jammed;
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

  BasicBlock *latch() const { return outer.getLoopLatch(); }
  BasicBlock *newBlock(const char *name) {
    return BasicBlock::Create(body->getContext(), name, body->getParent(), alone);
  }
  Value *newVariable(llvm::Type *type) const {
    return new llvm::AllocaInst(type, body->getDataLayout().getAllocaAddrSpace(), "",
                                body->getParent()->begin()->begin());
  }

  llvm::Loop &inner, &outer;
  BasicBlock *const body, *const entry, *const exit;
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;
  llvm::BatchAAResults aliases;
  llvm::IRBuilder<> builder;

  Part before, after;
  Value *repeats = nullptr;
  llvm::SmallVector<Extent> reads; ///< Of the loads that a store might change.
  llvm::SmallPtrSet<Instruction *, 32> needed;
  BasicBlock *alone = nullptr; ///< It leads to the inner loop as it was.
  std::array<Round, jammedRounds> rounds;
};

/// Tries the loops that are not in `tried`, until it has jammed one.
bool jamOne(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
            llvm::SmallPtrSetImpl<BasicBlock *> &tried) {
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->getParentLoop() || !tried.insert(loop->getHeader()).second || !isPlainSum(*loop))
      continue;
    if (Nest nest(*loop, function, analyses); nest.canBeJammed())
      return tried.insert(nest.jam()).second;
  }
  return false;
}

} // namespace

llvm::PreservedAnalyses JammedSumPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  llvm::SmallPtrSet<BasicBlock *, 16> tried;
  size_t count = 0;
  for (; count < maxNestsInFunction && jamOne(function, analyses, tried); ++count)
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
  if (count == 0)
    return llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>();

  // The copies have counters and loads in common.
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::SROAPass(llvm::SROAOptions::PreserveCFG));
  passes.addPass(llvm::createFunctionToLoopPassAdaptor(llvm::IndVarSimplifyPass()));
  passes.addPass(llvm::EarlyCSEPass());
  passes.addPass(llvm::LoopSimplifyPass());
  passes.run(function, analyses);
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
