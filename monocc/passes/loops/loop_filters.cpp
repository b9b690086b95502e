#include "monocc/passes/loops/loop_filters.h"

#include "monocc/markers/markers.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/IVDescriptors.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/ProfDataUtils.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

constexpr size_t maxSteps = 40, maxHazards = 4;
constexpr int64_t maxStride = 256;

class FilterFinder {
public:
  FilterFinder(llvm::Loop &loop, llvm::ScalarEvolution &evolution, llvm::AAResults &aliases,
               llvm::DominatorTree &dominators)
      : loop(loop), evolution(evolution), aliases(aliases), dominators(dominators), header(*loop.getHeader()),
        latch(*loop.getLoopLatch()) {
    for (BasicBlock *block : loop.blocks())
      for (Instruction &instruction : *block)
        instructions.push_back(&instruction);
  }

  std::optional<LoopFilter> find() {
    auto *test = llvm::dyn_cast<llvm::BranchInst>(header.getTerminator());
    // A search that ends at its first pass often ends at once, and would only wait for the vectors.
    if (!test || test->isUnconditional() || loop.isLoopExiting(&header) || !loop.isLoopExiting(&latch))
      return std::nullopt;
    for (llvm::PHINode &phi : header.phis())
      addProgression(phi, &phi);
    filter.condition = test->getCondition();
    filter.passesIfTrue = isIdleVia(test->getSuccessor(1));
    filter.lastRound = evolution.getExitCount(&loop, &latch);
    bool isFilter = (filter.passesIfTrue || isIdleVia(test->getSuccessor(0))) && !seldomFails(*test) &&
                    !llvm::isa<llvm::SCEVCouldNotCompute>(filter.lastRound) && addSteps(filter.condition) &&
                    llvm::any_of(filter.steps, llvm::IsaPred<llvm::LoadInst>);
    return isFilter && !suitsVectoriser() && addWriters() ? std::optional(std::move(filter)) : std::nullopt;
  }

private:
  const llvm::SCEVAddRecExpr *progressionOf(Value *value) const {
    if (!evolution.isSCEVable(value->getType()))
      return nullptr;
    const auto *found = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(value));
    bool isSteady = found && found->getLoop() == &loop && found->isAffine() &&
                    llvm::isa<llvm::SCEVConstant>(found->getOperand(1)) &&
                    evolution.getTypeSizeInBits(value->getType()) <= 64;
    return isSteady ? found : nullptr;
  }

  bool addProgression(Instruction &owner, Value *value) {
    const llvm::SCEVAddRecExpr *progression = progressionOf(value);
    if (progression)
      filter.progressions[&owner] = progression;
    return progression;
  }

  bool seldomFails(const llvm::BranchInst &test) const {
    uint64_t passes = 0, failures = 0;
    if (!llvm::extractBranchWeights(test, passes, failures))
      return false;
    if (!filter.passesIfTrue)
      std::swap(passes, failures);
    return failures * 8 < passes;
  }

  /// Whether a round that goes this way from the header comes to the latch with no effect.
  bool isIdleVia(BasicBlock *block) const {
    llvm::DenseMap<Value *, Value *> known;
    auto valueOf = [&](Value *value) { return known.lookup_or(value, value); };
    auto hasEffect = [](const Instruction &instruction) {
      return instruction.mayHaveSideEffects() && !llvm::isa<llvm::AssumeInst>(instruction);
    };
    if (llvm::any_of(header, hasEffect))
      return false;
    for (BasicBlock *previous = &header; previous != &latch;) {
      if (!block || !loop.contains(block) || llvm::any_of(*block, hasEffect))
        return false;
      for (Instruction &instruction : llvm::drop_end(*block)) {
        if (auto *phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
          known[phi] = valueOf(phi->getIncomingValueForBlock(previous));
        else if (Value *simpler = llvm::simplifyInstructionWithOperands(
                     &instruction, llvm::map_to_vector(instruction.operand_values(), valueOf), block->getDataLayout()))
          known[&instruction] = simpler;
      }
      previous = std::exchange(block, block->getUniqueSuccessor());
    }
    return llvm::all_of(header.phis(), [&](llvm::PHINode &phi) {
      return filter.progressions.contains(&phi) || valueOf(phi.getIncomingValueForBlock(&latch)) == &phi;
    });
  }

  bool addSteps(Value *value) {
    auto *step = llvm::dyn_cast<Instruction>(value);
    if (!value->getType()->isIntOrPtrTy() && !value->getType()->isFloatTy() && !value->getType()->isDoubleTy())
      return false;
    if (loop.isLoopInvariant(value) || filter.steps.contains(step))
      return true;
    bool canWiden = false;
    if (auto *load = llvm::dyn_cast<llvm::LoadInst>(step))
      canWiden = load->isSimple() && addProgression(*load, load->getPointerOperand()) && canReadAhead(*load);
    else if (llvm::isa<llvm::PHINode>(step))
      canWiden = step->getType()->isIntegerTy() && filter.progressions.contains(step);
    else if (llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst, llvm::SelectInst>(
                 step))
      canWiden = !step->isIntDivRem() &&
                 llvm::all_of(step->operand_values(), [&](Value *operand) { return addSteps(operand); });
    return canWiden && filter.steps.insert(step) && filter.steps.size() <= maxSteps;
  }

  /// An array's element has no check left in the header, so it exists in all rounds: each might fail the test. Behind a
  /// pointer or a span, the program may know that it will leave before the memory ends.
  bool canReadAhead(llvm::LoadInst &load) const {
    int64_t stride = strideOf(*filter.progressions.lookup(&load));
    return stride > 0 && stride <= maxStride && (isArrayElement(load) || runsAllRounds());
  }

  bool runsAllRounds() const {
    return loop.getExitingBlock() && llvm::all_of(instructions, [](const Instruction *instruction) {
             return llvm::isGuaranteedToTransferExecutionToSuccessor(instruction);
           });
  }

  bool suitsVectoriser() const {
    return runsAllRounds() && llvm::all_of(instructions, [&](Instruction *instruction) {
             llvm::RecurrenceDescriptor reduction;
             if (auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction); phi && phi->getParent() == &header)
               return filter.progressions.contains(phi) ||
                      llvm::RecurrenceDescriptor::isReductionPHI(phi, &loop, reduction);
             if (auto *store = llvm::dyn_cast<llvm::StoreInst>(instruction))
               return store->isSimple() && progressionOf(store->getPointerOperand());
             return !instruction->mayWriteToMemory();
           });
  }

  bool addWriters() {
    llvm::SmallPtrSet<BasicBlock *, 4> avoided{&header};
    for (Instruction *writer : llvm::make_filter_range(instructions, std::mem_fn(&Instruction::mayWriteToMemory)))
      for (Instruction *step : llvm::make_filter_range(filter.steps, llvm::IsaPred<llvm::LoadInst>)) {
        llvm::AAMDNodes tags; // Scopes would hold only within one round.
        tags.TBAA = step->getMetadata(llvm::LLVMContext::MD_tbaa);
        auto later = llvm::MemoryLocation::getBeforeOrAfter(llvm::getLoadStorePointerOperand(step), tags);
        // A read may move up past a store that only releases, as that of a reference does.
        auto *store = llvm::dyn_cast<llvm::StoreInst>(writer);
        if (store && !store->isVolatile() && store->getOrdering() != llvm::AtomicOrdering::SequentiallyConsistent) {
          if (!aliases.isNoAlias(llvm::MemoryLocation::get(store), later))
            filter.hazards.emplace_back(store, llvm::cast<llvm::LoadInst>(step));
        } else if (llvm::isModSet(aliases.getModRefInfo(writer, later))) {
          filter.barriers.push_back(writer);
          avoided.insert(writer->getParent());
          break;
        }
      }
    // Starting again after every pass would be slow where most rounds pass.
    BasicBlock *passed = header.getTerminator()->getSuccessor(!filter.passesIfTrue);
    return filter.hazards.size() <= maxHazards &&
           (filter.barriers.empty() ||
            (!avoided.contains(passed) && llvm::isPotentiallyReachable(passed, &latch, &avoided, &dominators)));
  }

  llvm::Loop &loop;
  llvm::ScalarEvolution &evolution;
  llvm::AAResults &aliases;
  llvm::DominatorTree &dominators;
  BasicBlock &header, &latch;
  llvm::SmallVector<Instruction *> instructions;
  LoopFilter filter;
};

} // namespace

int64_t strideOf(const llvm::SCEVAddRecExpr &progression) {
  return llvm::cast<llvm::SCEVConstant>(progression.getOperand(1))->getAPInt().getSExtValue();
}

std::optional<LoopFilter> findFilter(llvm::Loop &loop, llvm::ScalarEvolution &evolution, llvm::AAResults &aliases,
                                     llvm::DominatorTree &dominators) {
  return FilterFinder(loop, evolution, aliases, dominators).find();
}

} // namespace monocc
