// The loop keeps its body, with its test and all its exits. Only the way to the next round changes:
//
//   while (pending == 0) { window += width; pending = the rounds from `window` on that pass, a bit for each; }
//   round = window + the lowest bit of pending, which is then cleared
//
// The last round always counts as passing, so that the loop still ends there. A copy of the loop as it was takes short
// runs, and the rest of a run whose test proves easy to predict.
#include "monocc/passes/loops/round_skipping.h"

#include "monocc/passes/loops/loop_fallback.h"
#include "monocc/passes/loops/loop_filters.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace monocc {
namespace {

using llvm::BasicBlock;
using llvm::Instruction;
using llvm::Value;

/// In instructions. The test matters little in a larger loop, and each that changes costs a new analysis.
constexpr size_t maxLoopSize = 200, maxLoops = 16;

uint64_t sizeOf(const Instruction &access) {
  return access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
}

/// Each window ends with a misprediction, but a loop must be as long as one, and a search may want only its start.
unsigned widthFor(const LoopFilter &filter) {
  constexpr unsigned bytesOfWindow = 128, fewest = 16;
  unsigned width = 64;
  for (Instruction *load : llvm::make_filter_range(filter.steps, llvm::IsaPred<llvm::LoadInst>))
    width = std::min<unsigned>(width, bytesOfWindow / strideOf(*filter.progressions.lookup(load)));
  return std::max(std::bit_floor(width), fewest);
}

class RoundSkipper {
public:
  RoundSkipper(llvm::Loop &loop, const LoopFilter &filter, llvm::FunctionAnalysisManager &analyses)
      : loop(loop), filter(filter), function(*loop.getHeader()->getParent()), width(widthFor(filter)),
        loops(analyses.getResult<llvm::LoopAnalysis>(function)),
        dominators(analyses.getResult<llvm::DominatorTreeAnalysis>(function)),
        evolution(analyses.getResult<llvm::ScalarEvolutionAnalysis>(function)), builder(function.getContext()) {}

  bool rewrite() {
    if (!computeBounds())
      return false;
    leaveShortRunsToFallback();
    llvm::addStringMetadataToLoop(&loop, fallbackMark, 1);
    loop.setLoopAlreadyUnrolled();

    builder.SetInsertPointPastAllocas(&function);
    window = builder.CreateAlloca(builder.getInt64Ty(), nullptr, "window");
    pending = builder.CreateAlloca(builder.getInt64Ty(), nullptr, "pending");
    builder.SetInsertPoint(loop.getLoopPreheader()->getTerminator());
    startAgainAt(builder.getInt64(0));
    chooseRounds();
    watchWriters();
    dominators.recalculate(function);
    llvm::PromoteMemToReg({window, pending}, dominators);
    return true;
  }

private:
  bool computeBounds() {
    llvm::SCEVExpander expander(evolution, "filter");
    Instruction *entry = loop.getLoopPreheader()->getTerminator();
    const llvm::SCEV *last = evolution.getTruncateOrZeroExtend(filter.lastRound, builder.getInt64Ty());
    if (evolution.getUnsignedRangeMax(last).ult(width - 1) || !expander.isSafeToExpandAt(last, entry) ||
        !llvm::all_of(llvm::make_second_range(filter.progressions), [&](const llvm::SCEVAddRecExpr *progression) {
          return expander.isSafeToExpandAt(progression->getStart(), entry);
        }))
      return false;
    lastRound = expander.expandCodeFor(last, nullptr, entry);
    for (auto [owner, progression] : filter.progressions)
      starts[owner] = expander.expandCodeFor(progression->getStart(), nullptr, entry);
    return true;
  }

  void leaveShortRunsToFallback() {
    BasicBlock *entry = loop.getLoopPreheader();
    llvm::formLCSSARecursively(loop, dominators, &loops, &evolution);
    fallback = &addFallback(loop, loops, dominators, evolution);
    builder.SetInsertPoint(entry->getTerminator());
    lastRound = builder.CreateFreeze(lastRound);
    llvm::cast<llvm::BranchInst>(entry->getTerminator())
        ->setCondition(builder.CreateICmpUGE(lastRound, builder.getInt64(width - 1)));
  }

  Value *read(llvm::AllocaInst *variable) { return builder.CreateLoad(builder.getInt64Ty(), variable); }

  void startAgainAt(Value *next) {
    builder.CreateStore(builder.CreateSub(next, builder.getInt64(width)), window);
    builder.CreateStore(builder.getInt64(0), pending);
  }

  /// A counter's value, or a load's address.
  Value *valueInRound(Instruction *owner, Value *number) {
    Value *start = starts[owner];
    Value *distance = builder.CreateMul(number, builder.getInt64(strideOf(*filter.progressions.lookup(owner))));
    return start->getType()->isPointerTy() ? builder.CreatePtrAdd(start, distance)
                                           : builder.CreateAdd(start, builder.CreateTrunc(distance, start->getType()));
  }

  void chooseRounds() {
    BasicBlock *top = loop.getHeader(), *body = top->splitBasicBlock(top->getFirstNonPHIIt(), "round");
    BasicBlock *scan = BasicBlock::Create(function.getContext(), "scan", &function, body);
    top->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(top);
    builder.CreateCondBr(builder.CreateIsNotNull(read(pending)), body, scan);

    // The last window overlaps the one before it, rather than pass the end.
    builder.SetInsertPoint(scan);
    Value *next = builder.CreateAdd(read(window), builder.getInt64(width));
    Value *lastWindow = builder.CreateSub(lastRound, builder.getInt64(width - 1));
    Value *isLast = builder.CreateICmpUGE(next, lastWindow), *first = builder.CreateSelect(isLast, lastWindow, next);
    Value *passing =
        builder.CreateOr(passingFrom(first), builder.CreateShl(builder.CreateZExt(isLast, next->getType()), width - 1));
    passing = builder.CreateLShr(passing, builder.CreateSub(next, first));
    handOverIf(isPredictable(passing), next);
    builder.CreateStore(next, window);
    builder.CreateStore(passing, pending);
    builder.CreateCondBr(builder.CreateIsNotNull(passing), body, scan);

    // Whatever a profile said of the test, the rounds that now come to it pass.
    llvm::MDBuilder weights(function.getContext());
    body->getTerminator()->setMetadata(llvm::LLVMContext::MD_prof, filter.passesIfTrue
                                                                       ? weights.createLikelyBranchWeights()
                                                                       : weights.createUnlikelyBranchWeights());
    builder.SetInsertPoint(body->begin());
    Value *bits = read(pending);
    Value *lowest = builder.CreateBinaryIntrinsic(llvm::Intrinsic::cttz, bits, builder.getTrue());
    round = builder.CreateAdd(read(window), lowest);
    builder.CreateStore(builder.CreateAnd(bits, builder.CreateSub(bits, builder.getInt64(1))), pending);
    for (llvm::PHINode &phi : top->phis())
      if (starts.contains(&phi))
        phi.replaceAllUsesWith(valueInRound(&phi, round));
  }

  /// Whether many rounds pass, and in runs or in a short pattern. Branches are then quicker than bits.
  Value *isPredictable(Value *passing) {
    constexpr unsigned period = 4;
    auto count = [&](Value *bits) { return builder.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, bits); };
    Value *surprises = builder.CreateAnd(builder.CreateXor(passing, builder.CreateLShr(passing, period)),
                                         llvm::maskTrailingOnes<uint64_t>(width - period));
    return builder.CreateAnd(builder.CreateICmpUGT(count(passing), builder.getInt64(width / 4)),
                             builder.CreateICmpULE(count(surprises), builder.getInt64(width / 16)));
  }

  /// Leaves the rounds from `next` on to the fallback.
  void handOverIf(Value *condition, Value *next) {
    BasicBlock *join = fallback->getLoopPreheader(), *entry = join->getSinglePredecessor();
    for (auto [own, copy] : llvm::zip_equal(loop.getHeader()->phis(), fallback->getHeader()->phis())) {
      auto *start = llvm::PHINode::Create(own.getType(), 2, "", join->begin());
      start->addIncoming(copy.getIncomingValueForBlock(join), entry);
      start->addIncoming(starts.contains(&own) ? valueInRound(&own, next) : &own, builder.GetInsertBlock());
      copy.setIncomingValueForBlock(join, start);
    }
    BasicBlock *rest =
        BasicBlock::Create(function.getContext(), "", &function, builder.GetInsertBlock()->getNextNode());
    builder.CreateCondBr(condition, join, rest);
    builder.SetInsertPoint(rest);
  }

  /// A bit for each round of the window.
  Value *passingFrom(Value *first) {
    llvm::DenseMap<Value *, Value *> vectors;
    auto vectorOf = [&](Value *scalar) {
      return vectors.contains(scalar) ? vectors[scalar] : builder.CreateVectorSplat(width, scalar);
    };
    for (Instruction *step : filter.steps) {
      if (starts.contains(step)) {
        vectors[step] = widenProgression(*step, valueInRound(step, first));
        continue;
      }
      Instruction *wide = step->clone();
      wide->dropPoisonGeneratingAnnotations();
      wide->dropUnknownNonDebugMetadata();
      wide->mutateType(llvm::FixedVectorType::get(step->getType(), width));
      for (llvm::Use &operand : wide->operands())
        operand = vectorOf(operand);
      vectors[step] = builder.Insert(wide);
    }
    Value *lanes = builder.CreateFreeze(vectors[filter.condition]);
    lanes = filter.passesIfTrue ? lanes : builder.CreateNot(lanes);
    return builder.CreateZExt(builder.CreateBitCast(lanes, builder.getIntNTy(width)), builder.getInt64Ty());
  }

  Value *widenProgression(Instruction &step, Value *first) {
    auto *type = llvm::FixedVectorType::get(step.getType(), width);
    int64_t stride = strideOf(*filter.progressions.lookup(&step));
    auto *load = llvm::dyn_cast<llvm::LoadInst>(&step);
    if (!load) {
      Value *distances = builder.CreateMul(builder.CreateStepVector(type), llvm::ConstantInt::getSigned(type, stride));
      return builder.CreateAdd(builder.CreateVectorSplat(width, first), distances);
    }
    if (std::cmp_equal(stride, sizeOf(step)) && step.getDataLayout().typeSizeEqualsStoreSize(step.getType()))
      return builder.CreateAlignedLoad(type, first, load->getAlign());
    Value *lanes = llvm::PoisonValue::get(type);
    for (unsigned lane = 0; lane < width; ++lane) {
      Value *address = builder.CreatePtrAdd(first, builder.getInt64(lane * stride));
      lanes = builder.CreateInsertElement(lanes, builder.CreateAlignedLoad(step.getType(), address, load->getAlign()),
                                          lane);
    }
    return lanes;
  }

  /// What the window says of later rounds is forgotten if their elements may change.
  void watchWriters() {
    auto forgetBefore = [&](Instruction *place) {
      builder.SetInsertPoint(place);
      startAgainAt(builder.CreateAdd(round, builder.getInt64(1)));
    };
    llvm::for_each(filter.barriers, forgetBefore);
    for (auto [store, load] : filter.hazards) {
      builder.SetInsertPoint(store);
      uint64_t stride = strideOf(*filter.progressions.lookup(load)), reach = sizeOf(*store) - 1;
      Value *distance = builder.CreateSub(builder.CreatePtrToInt(store->getPointerOperand(), builder.getInt64Ty()),
                                          builder.CreatePtrToInt(load->getPointerOperand(), builder.getInt64Ty()));
      Value *isAhead = builder.CreateICmpULT(builder.CreateAdd(distance, builder.getInt64(reach - stride)),
                                             builder.getInt64(width * stride + sizeOf(*load) + reach));
      forgetBefore(llvm::SplitBlockAndInsertIfThen(isAhead, store->getIterator(), /*Unreachable=*/false,
                                                   llvm::MDBuilder(store->getContext()).createUnlikelyBranchWeights()));
    }
  }

  llvm::Loop &loop;
  const LoopFilter &filter;
  llvm::Function &function;
  unsigned width; ///< The rounds in a window.
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;
  llvm::IRBuilder<> builder;
  llvm::DenseMap<Instruction *, Value *> starts; ///< Of the progressions.
  llvm::Loop *fallback = nullptr;
  Value *lastRound = nullptr, *round = nullptr;
  llvm::AllocaInst *window = nullptr, *pending = nullptr;
};

bool isCandidate(const llvm::Loop &loop) {
  size_t size = 0;
  for (BasicBlock *block : loop.blocks())
    size += block->size();
  return loop.isInnermost() && size <= maxLoopSize && !llvm::getBooleanLoopAttribute(&loop, fallbackMark) &&
         loop.isLoopSimplifyForm() && loop.isSafeToClone();
}

bool rewriteOneLoop(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!isCandidate(*loop))
      continue;
    std::optional<LoopFilter> filter = findFilter(*loop, analyses.getResult<llvm::ScalarEvolutionAnalysis>(function),
                                                  analyses.getResult<llvm::AAManager>(function),
                                                  analyses.getResult<llvm::DominatorTreeAnalysis>(function));
    llvm::OptimizationRemarkAnalysis remark(roundSkippingName, "Skipped", loop->getStartLoc(), loop->getHeader());
    if (filter && RoundSkipper(*loop, *filter, analyses).rewrite()) {
      llvm::OptimizationRemarkEmitter(&function, nullptr).emit(remark << std::to_string(widthFor(*filter)));
      return true;
    }
  }
  return false;
}

} // namespace

llvm::PreservedAnalyses RoundSkippingPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  size_t rewritten = 0;
  for (; rewritten < maxLoops && rewriteOneLoop(function, analyses); ++rewritten) {
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    llvm::LoopSimplifyPass().run(function, analyses);
  }
  return rewritten > 0 ? llvm::PreservedAnalyses::none() : llvm::PreservedAnalyses::all();
}

} // namespace monocc
