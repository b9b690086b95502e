// A loop is first copied; the copy is the fallback. Then checks leave the original one at a time, each becoming a guard
// between the old preheader and the loop. Every guard can make more loads safe to hoist, such as the length of an array
// that is now known not to be null, and those in turn make more checks invariant or affine.
#include "monocc/passes/loops/check_versioning.h"

#include "contract/object_layout.h"
#include "monocc/passes/class_checks.h"
#include "monocc/passes/loops/loop_fallback.h"
#include "monocc/passes/loops/range_guards.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/DomTreeUpdater.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/GVN.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopIdiomRecognize.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace monocc {
namespace {

using namespace llvm::PatternMatch;
using llvm::BasicBlock;
using llvm::BranchInst;
using llvm::ICmpInst;
using llvm::Instruction;
using llvm::Value;

/// In instructions. A larger loop gains little, and a function may grow only so much.
constexpr size_t maxLoopSize = 400, maxGrowth = 8000;

/// A condition, and the value that it has when all is well.
struct Check {
  llvm::Use *condition;
  bool expected;
  BasicBlock *block; ///< It ends with the branch.
};

/// LLVM merges neighbouring checks with `and` and `or`. Each can go separately.
void addChecks(llvm::Use &condition, bool expected, BasicBlock *block, llvm::SmallVectorImpl<Check> &checks) {
  if (llvm::isa<llvm::Constant>(condition))
    return;
  bool isCompound = expected ? match(condition.get(), m_LogicalAnd()) : match(condition.get(), m_LogicalOr());
  // The null check of `p[i]` also tests the sum, which does not matter once `p` is known not to be null.
  if (!expected && condition->hasOneUse() && match(condition.get(), m_LogicalAnd()))
    for (llvm::Use &part : llvm::cast<Instruction>(condition)->operands())
      if (match(part.get(), m_SpecificICmp(ICmpInst::ICMP_EQ, m_Value(), m_Zero())) &&
          llvm::cast<ICmpInst>(part)->getOperand(0)->getType()->isPointerTy())
        return checks.push_back({&part, false, block});
  if (!isCompound || !condition->hasOneUse())
    return checks.push_back({&condition, expected, block});
  for (llvm::Use &part : llvm::cast<Instruction>(condition)->operands())
    addChecks(part, expected, block, checks);
}

/// The value that a compound condition has come to, if enough of its parts have been settled.
std::optional<bool> settledValue(Value *condition) {
  Value *left = nullptr, *right = nullptr;
  if (auto *constant = llvm::dyn_cast<llvm::ConstantInt>(condition))
    return constant->isOne();
  if (!match(condition, m_LogicalOp(m_Value(left), m_Value(right))))
    return std::nullopt;
  std::optional<bool> value = settledValue(left);
  if (match(condition, m_LogicalAnd()) && (value == false || settledValue(right) == false))
    return false;
  return value == settledValue(right) ? value : std::nullopt;
}

/// The test of guarded devirtualisation: a branch on whether an object has a given type, or a delegate given code.
struct CallGuard {
  BranchInst *branch;
  llvm::LoadInst *load;
  Value *expected;
  bool isTrueOnMatch;

  Value *object() const { return load->getPointerOperand()->stripInBoundsConstantOffsets(); }
  BasicBlock *failureSide() const { return branch->getSuccessor(isTrueOnMatch); }
};

std::optional<CallGuard> callGuardEnding(BasicBlock &block) {
  auto *branch = llvm::dyn_cast<BranchInst>(block.getTerminator());
  auto *compare = branch && branch->isConditional() ? llvm::dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  auto *load = compare ? llvm::dyn_cast<llvm::LoadInst>(compare->getOperand(0)) : nullptr;
  if (!load || !compare->isEquality() || !llvm::isa<llvm::GlobalValue>(compare->getOperand(1)))
    return std::nullopt;
  CallGuard callGuard{branch, load, compare->getOperand(1), compare->isTrueWhenEqual()};
  auto isIndirectCall = [](const Instruction &instruction) {
    const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call && call->isIndirectCall();
  };
  bool fallsBack =
      callGuard.failureSide()->getSinglePredecessor() && llvm::any_of(*callGuard.failureSide(), isIndirectCall);
  return fallsBack ? std::optional(callGuard) : std::nullopt;
}

const char *kindOf(Value *condition) {
  auto *compare = llvm::dyn_cast<ICmpInst>(condition);
  if (compare && compare->getOperand(0)->getType()->isPointerTy())
    return match(compare->getOperand(1), m_Zero()) ? "null" : "type";
  return compare && compare->isUnsigned() ? "bounds" : "other";
}

class LoopVersioner {
public:
  LoopVersioner(llvm::Loop &loop, llvm::FunctionAnalysisManager &analyses, llvm::Function &function)
      : loop(loop), loops(analyses.getResult<llvm::LoopAnalysis>(function)),
        dominators(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)),
        aliases(analyses.getResult<llvm::AAManager>(function)), builder(function.getContext()) {}

  /// Both give whether the loop now has two versions.
  bool removeChecks() {
    if (findChecks().empty())
      return false;
    llvm::formLCSSARecursively(loop, dominators, &loops, &evolution);
    for (bool progressed = true; progressed;) {
      hoistInvariants();
      progressed = std::ranges::any_of(findChecks(), [&](const Check &check) { return remove(check); });
    }
    reportRemaining();
    return fallback;
  }

  /// The call that a failed guard falls back on might change anything, so the guards must all go together.
  bool removeCallGuards() {
    llvm::SmallVector<CallGuard> callGuards;
    BlockSet failureSides;
    for (BasicBlock *block : loop.blocks())
      if (std::optional<CallGuard> callGuard = callGuardEnding(*block); callGuard && canTestEarly(*callGuard)) {
        callGuards.push_back(*callGuard);
        failureSides.insert(callGuard->failureSide());
      }
    llvm::SmallVector<Instruction *> writers = writersIn(liveBlocks(failureSides));
    if (callGuards.empty() ||
        !llvm::all_of(callGuards, [&](const CallGuard &callGuard) { return isUnchanged(*callGuard.load, writers); }))
      return false;
    llvm::formLCSSARecursively(loop, dominators, &loops, &evolution);
    for (const CallGuard &callGuard : callGuards) {
      builder.SetInsertPoint(loop.getLoopPreheader()->getTerminator());
      addGuard(builder.CreateIsNotNull(callGuard.object()));
      builder.SetInsertPoint(loop.getLoopPreheader()->getTerminator());
      addGuard(builder.CreateICmpEQ(builder.Insert(callGuard.load->clone()), callGuard.expected));
      callGuard.branch->setCondition(builder.getInt1(callGuard.isTrueOnMatch));
    }
    return true;
  }

private:
  using BlockSet = llvm::SmallPtrSet<BasicBlock *, 16>;

  bool canTestEarly(const CallGuard &callGuard) const {
    // A delegate's code lies beyond the end of a smaller object, so it must not be read ahead of a cast.
    auto mayCast = [&](const llvm::User *user) {
      const auto *instruction = llvm::dyn_cast<Instruction>(user);
      return instruction && loop.contains(instruction) && !llvm::isa<ICmpInst, llvm::GetElementPtrInst>(user);
    };
    Value *address = callGuard.load->getPointerOperand();
    return dominators.dominates(callGuard.branch->getParent(), loop.getLoopLatch()) && loop.isLoopInvariant(address) &&
           (address == callGuard.object() || llvm::none_of(callGuard.object()->users(), mayCast));
  }

  void reportRemaining() {
    llvm::OptimizationRemarkEmitter remarks(loop.getHeader()->getParent(), nullptr);
    if (!remarks.allowExtraAnalysis(checkVersioningName))
      return;
    for (const Check &check : findChecks())
      remarks.emit(
          llvm::OptimizationRemarkAnalysis(checkVersioningName, "Remains", loop.getStartLoc(), loop.getHeader())
          << kindOf(*check.condition));
  }

  /// The blocks that the loop can still reach, in order, now that some branches are settled.
  llvm::SmallVector<BasicBlock *> liveBlocks(const BlockSet &avoided = {}) {
    llvm::LoopBlocksRPO order(&loop);
    order.perform(&loops);
    BlockSet reached{loop.getHeader()};
    llvm::SmallVector<BasicBlock *> live;
    for (BasicBlock *block : order) {
      if (!reached.contains(block) || avoided.contains(block))
        continue;
      live.push_back(block);
      if (BasicBlock *only = settledSuccessor(block))
        reached.insert(only);
      else
        reached.insert(llvm::succ_begin(block), llvm::succ_end(block));
    }
    return live;
  }

  static BasicBlock *settledSuccessor(BasicBlock *block) {
    auto *branch = llvm::dyn_cast<BranchInst>(block->getTerminator());
    if (!branch || branch->isUnconditional())
      return block->getUniqueSuccessor();
    std::optional<bool> value = settledValue(branch->getCondition());
    return value ? branch->getSuccessor(!*value) : nullptr;
  }

  llvm::SmallVector<Check> findChecks() {
    llvm::SmallVector<Check> checks;
    for (BasicBlock *block : liveBlocks()) {
      auto *branch = llvm::dyn_cast<BranchInst>(block->getTerminator());
      if (!branch || branch->isUnconditional())
        continue;
      llvm::Use &condition = branch->getOperandUse(0);
      if (classStateIn(condition))
        checks.push_back({&condition, llvm::cast<ICmpInst>(condition)->getPredicate() == ICmpInst::ICMP_NE, block});
      else if (block != loop.getLoopLatch() || loop.getExitingBlock() != block)
        for (unsigned side : {0, 1})
          if (!loop.contains(branch->getSuccessor(side)) && throws(branch->getSuccessor(side)))
            addChecks(condition, side == 1, block, checks);
    }
    return checks;
  }

  static llvm::SmallVector<Instruction *> writersIn(llvm::ArrayRef<BasicBlock *> blocks) {
    llvm::SmallVector<Instruction *> writers;
    for (BasicBlock *block : blocks)
      for (Instruction &instruction : *block)
        if (instruction.mayWriteToMemory())
          writers.push_back(&instruction);
    return writers;
  }

  bool isUnchanged(llvm::LoadInst &load, llvm::ArrayRef<Instruction *> writers) {
    return load.isSimple() &&
           (load.hasMetadata(llvm::LLVMContext::MD_invariant_load) || llvm::none_of(writers, [&](Instruction *writer) {
              return llvm::isModSet(aliases.getModRefInfo(writer, llvm::MemoryLocation::get(&load)));
            }));
  }

  bool isNonNull(Value *object) const {
    const Instruction *entry = loop.getLoopPreheader()->getTerminator();
    return guarded.contains(object) ||
           llvm::isKnownNonZero(object, {entry->getDataLayout(), &dominators, nullptr, entry});
  }

  /// Whether the address is in the first granule, which every object has, of a reference that has been tested.
  bool isInGuardedObject(llvm::LoadInst &load) const {
    int64_t offset = 0;
    Value *object = llvm::GetPointerBaseWithConstantOffset(load.getPointerOperand(), offset, load.getDataLayout());
    return load.hasMetadata(llvm::LLVMContext::MD_invariant_load) && offset == arrayLengthOffset && isNonNull(object);
  }

  void hoistInvariants() {
    llvm::SmallVector<BasicBlock *> live = liveBlocks();
    llvm::SmallVector<Instruction *> writers = writersIn(live);
    BasicBlock *certain = loop.getHeader(); // The first round is sure to get this far.
    for (BasicBlock *block : live) {
      bool isCertain = block == certain;
      for (Instruction &instruction : llvm::make_early_inc_range(*block)) {
        auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
        bool canMove = !llvm::isa<llvm::PHINode>(instruction) && loop.hasLoopInvariantOperands(&instruction) &&
                       (load ? isUnchanged(*load, writers) &&
                                   (isCertain || isInGuardedObject(*load) || llvm::isSafeToSpeculativelyExecute(load))
                             : !instruction.mayReadOrWriteMemory() && llvm::isSafeToSpeculativelyExecute(&instruction));
        if (canMove) {
          if (!isCertain)
            instruction.dropUBImplyingAttrsAndMetadata({llvm::LLVMContext::MD_tbaa});
          instruction.moveBefore(loop.getLoopPreheader()->getTerminator()->getIterator());
        } else {
          isCertain &= llvm::isGuaranteedToTransferExecutionToSuccessor(&instruction);
        }
      }
      if (isCertain)
        certain = settledSuccessor(block);
    }
    evolution.forgetLoop(&loop);
    evolution.forgetBlockAndLoopDispositions();
  }

  /// The condition is computed in the preheader, which then ends with its test.
  void addGuard(Value *isSafe) {
    BasicBlock *block = loop.getLoopPreheader();
    builder.SetInsertPoint(block->getTerminator());
    isSafe = builder.CreateFreeze(isSafe);
    if (!fallback) {
      llvm::Loop &copy = addFallback(loop, loops, dominators, evolution);
      copy.setLoopAlreadyUnrolled(); // It rarely runs, so it is not worth making larger.
      fallback = copy.getLoopPreheader();
      llvm::cast<BranchInst>(block->getTerminator())->setCondition(isSafe);
    } else {
      BasicBlock *next = llvm::SplitBlock(block, block->getTerminator(), &dominators, &loops);
      llvm::ReplaceInstWithInst(block->getTerminator(), BranchInst::Create(next, fallback, isSafe));
      dominators.insertEdge(block, fallback);
    }
    block->getTerminator()->setMetadata(llvm::LLVMContext::MD_prof,
                                        llvm::MDBuilder(block->getContext()).createLikelyBranchWeights());
  }

  bool remove(const Check &check) {
    builder.SetInsertPoint(loop.getLoopPreheader()->getTerminator());
    Value *condition = *check.condition, *object = nullptr;
    RangeGuard guard;
    if (loop.isLoopInvariant(condition))
      guard.conditions = {check.expected ? condition : builder.CreateNot(condition)};
    else if (llvm::LoadInst *state = classStateIn(condition))
      guard.conditions = {builder.CreateIsNotNull(builder.Insert(state->clone()))};
    else if (auto *compare = llvm::dyn_cast<ICmpInst>(condition))
      guard = emitRangeGuard(builder, loop, evolution, dominators, *compare, check.expected, *check.block);
    if (guard.conditions.empty())
      return false;
    for (Value *isSafe : guard.conditions)
      addGuard(isSafe);
    guard.widenIndex(loop);
    if (match(condition,
              m_SpecificICmp(check.expected ? ICmpInst::ICMP_NE : ICmpInst::ICMP_EQ, m_Value(object), m_Zero())))
      guarded.insert(object);
    check.condition->set(builder.getInt1(check.expected));
    return true;
  }

  llvm::Loop &loop;
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;
  llvm::AAResults &aliases;
  llvm::IRBuilder<> builder;
  BasicBlock *fallback = nullptr;
  llvm::SmallPtrSet<Value *, 8> guarded; ///< References that are not null.
};

/// The passes that the checks had been holding back.
void simplifyAgain(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  llvm::FunctionPassManager passes;
  passes.addPass(llvm::InstCombinePass());
  passes.addPass(llvm::SimplifyCFGPass());
  passes.addPass(llvm::createFunctionToLoopPassAdaptor(llvm::LICMPass(llvm::LICMOptions()), /*UseMemorySSA=*/true));
  passes.addPass(llvm::GVNPass());
  llvm::LoopPassManager loopPasses;
  loopPasses.addPass(llvm::LoopRotatePass());
  loopPasses.addPass(llvm::IndVarSimplifyPass());
  loopPasses.addPass(llvm::LoopIdiomRecognizePass());
  passes.addPass(llvm::createFunctionToLoopPassAdaptor(std::move(loopPasses)));
  passes.addPass(llvm::InstCombinePass());
  passes.addPass(llvm::SimplifyCFGPass());
  passes.run(function, analyses);
}

/// Gives whether any loop now has two versions.
bool versionLoops(llvm::Function &function, llvm::FunctionAnalysisManager &analyses, bool (LoopVersioner::*version)()) {
  llvm::LoopInfo &loops = analyses.getResult<llvm::LoopAnalysis>(function);
  auto &dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
  size_t growth = 0;
  for (llvm::Loop *loop : loops.getLoopsInPreorder()) {
    size_t size = 0;
    for (BasicBlock *block : loop->blocks())
      size += block->size();
    if (!loop->isInnermost() || size > maxLoopSize || growth + size > maxGrowth ||
        llvm::getBooleanLoopAttribute(loop, fallbackMark))
      continue;
    llvm::simplifyLoop(loop, &dominators, &loops, &evolution, nullptr, nullptr, false);
    LoopVersioner versioner(*loop, analyses, function);
    if (loop->isLoopSimplifyForm() && loop->isSafeToClone() && (versioner.*version)())
      growth += size;
  }
  analyses.invalidate(function, llvm::PreservedAnalyses::none());
  return growth > 0;
}

} // namespace

llvm::PreservedAnalyses CheckVersioningPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  if (analyses.getResult<llvm::LoopAnalysis>(function).empty())
    return llvm::PreservedAnalyses::all();
  // With its test at the bottom, a loop is sure to come to its body, whose loads can then go before it.
  llvm::FunctionPassManager rotation;
  rotation.addPass(llvm::createFunctionToLoopPassAdaptor(llvm::LoopRotatePass()));
  rotation.addPass(llvm::SimplifyCFGPass());
  rotation.run(function, analyses);

  auto version = [&](bool (LoopVersioner::*way)()) {
    bool changed = versionLoops(function, analyses, way);
    if (changed)
      simplifyAgain(function, analyses);
    return changed;
  };
  version(&LoopVersioner::removeCallGuards);
  // A check in a loop's own test keeps that at the top until the first pass has removed it.
  if (version(&LoopVersioner::removeChecks))
    version(&LoopVersioner::removeChecks);
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc
