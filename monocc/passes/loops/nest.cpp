#include "monocc/passes/loops/nest.h"

#include "monocc/passes/loops/loop_fallback.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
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

/// In instructions: a longer loop waits neither for its additions nor for its stores.
constexpr size_t maxLoopSize = 40;
constexpr size_t maxNestsInFunction = 8;

bool isOneInstruction(const llvm::CallBase &call) {
  namespace id = llvm::Intrinsic;
  return llvm::isa<llvm::MinMaxIntrinsic>(call) ||
         llvm::is_contained({id::sqrt, id::fabs, id::fma, id::abs}, call.getIntrinsicID());
}

bool isPlain(const Instruction &instruction) {
  if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return store->isSimple();
  const auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
  return !instruction.mayHaveSideEffects() && !instruction.isAtomic() && (!call || isOneInstruction(*call));
}

} // namespace

bool isSmallAndPlain(const llvm::Loop &loop) {
  const BasicBlock &body = *loop.getHeader();
  return loop.getNumBlocks() == 1 && loop.isLoopSimplifyForm() && loop.getExitBlock() && body.size() <= maxLoopSize &&
         !llvm::getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized") && llvm::all_of(body, isPlain);
}

llvm::PreservedAnalyses jamNests(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
                                 llvm::function_ref<BasicBlock *(llvm::Loop &)> jam) {
  llvm::SmallPtrSet<BasicBlock *, 16> tried;
  auto jamOne = [&] {
    for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
      if (loop->getParentLoop() && !llvm::getBooleanLoopAttribute(loop->getParentLoop(), fallbackMark) &&
          tried.insert(loop->getHeader()).second)
        if (BasicBlock *jammed = jam(*loop))
          return tried.insert(jammed).second;
    return false;
  };
  size_t count = 0;
  for (; count < maxNestsInFunction && jamOne(); ++count)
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

void Nest::Round::copy(Instruction &instruction, llvm::IRBuilder<> &builder) {
  Instruction *copy = builder.Insert(instruction.clone());
  for (llvm::Use &operand : copy->operands())
    operand = (*this)[operand];
  set(&instruction, copy);
}

Nest::Nest(llvm::Loop &inner, uint64_t fewestRounds, llvm::FunctionAnalysisManager &analyses)
    : inner(inner), outer(*inner.getParentLoop()), body(inner.getHeader()), entry(inner.getLoopPreheader()),
      exit(inner.getExitBlock()), evolution(analyses.getResult<llvm::ScalarEvolutionAnalysis>(*body->getParent())),
      builder(entry->getTerminator()), fewestRepeats(fewestRounds - 1), latch(outer.getLoopLatch()),
      loops(analyses.getResult<llvm::LoopAnalysis>(*body->getParent())),
      dominators(analyses.getResult<llvm::DominatorTreeAnalysis>(*body->getParent())),
      aliases(analyses.getResult<llvm::AAManager>(*body->getParent())) {
  aliases.enableCrossIterationMode();
}

bool Nest::measure() {
  if (!outer.isLoopSimplifyForm() || !outer.contains(exit) || !findPartBefore() || !findPartAfter())
    return false;
  const llvm::SCEV *count = evolution.getBackedgeTakenCount(&inner);
  if (llvm::isa<llvm::SCEVCouldNotCompute>(count) || evolution.containsAddRecurrence(count) ||
      evolution.getUnsignedRangeMax(count).ult(fewestRepeats))
    return false;
  repeats = expand(count);
  return repeats;
}

bool Nest::findPartBefore() {
  for (BasicBlock *block = entry;; block = block->getSinglePredecessor()) {
    if (!block || !noteStores(*block, before))
      return false;
    before.blocks.insert(before.blocks.begin(), block);
    if (block == outer.getHeader())
      return true;
  }
}

bool Nest::findPartAfter() {
  llvm::SmallSetVector<BasicBlock *, 8> reached;
  reached.insert(exit);
  for (size_t index = 0; index < reached.size(); ++index) {
    BasicBlock *block = reached[index];
    if (!noteStores(*block, after) || (outer.isLoopExiting(block) && !dominators.dominates(block, latch)))
      return false;
    for (BasicBlock *next : llvm::successors(block))
      if (outer.contains(next) && next != outer.getHeader())
        reached.insert(next);
  }
  for (auto *node = dominators[latch]; reached.contains(node->getBlock()); node = node->getIDom())
    after.blocks.insert(after.blocks.begin(), node->getBlock());
  return true;
}

/// False if the block has any other effect, or is in another loop.
bool Nest::noteStores(BasicBlock &block, Part &part) {
  for (Instruction &instruction : block) {
    auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (store && store->isSimple())
      part.stores.push_back(store);
    else if (instruction.mayHaveSideEffects() || instruction.isAtomic() || llvm::isa<llvm::AllocaInst>(instruction))
      return false;
  }
  return loops.getLoopFor(&block) == &outer && llvm::isa<BranchInst>(block.getTerminator());
}

/// Just before the inner loop. Null if that is not safe.
Value *Nest::expand(const llvm::SCEV *value) {
  llvm::SCEVExpander expander(evolution, "jam");
  bool canExpand = evolution.isLoopInvariant(value, &inner) && expander.isSafeToExpandAt(value, entry->getTerminator());
  return canExpand ? expander.expandCodeFor(value, nullptr, entry->getTerminator()) : nullptr;
}

std::optional<Nest::Extent> Nest::extentInLoop(Instruction &access) {
  const llvm::SCEV *first = evolution.getSCEV(llvm::getLoadStorePointerOperand(&access)), *last = first;
  if (const auto *moving = llvm::dyn_cast<llvm::SCEVAddRecExpr>(first);
      moving && moving->getLoop() == &inner && moving->isAffine()) {
    first = moving->getStart();
    last = moving->evaluateAtIteration(
        evolution.getNoopOrZeroExtend(evolution.getBackedgeTakenCount(&inner), builder.getInt64Ty()), evolution);
  }
  Value *firstAddress = expand(first), *lastAddress = firstAddress ? expand(last) : nullptr;
  return lastAddress ? std::optional(extentOf(firstAddress, lastAddress, access)) : std::nullopt;
}

Nest::Extent Nest::extentOf(Value *first, Value *last, Instruction &access) {
  first = builder.CreatePtrToInt(first, builder.getInt64Ty());
  last = builder.CreatePtrToInt(last, builder.getInt64Ty());
  uint64_t size = access.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
  return {builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, first, last),
          builder.CreateAdd(builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax, first, last), builder.getInt64(size))};
}

bool Nest::mayBeOverwritten(llvm::LoadInst &load, llvm::ArrayRef<llvm::StoreInst *> stores) {
  auto anywhereAround = [](Instruction *access) {
    return llvm::MemoryLocation::getBeforeOrAfter(llvm::getLoadStorePointerOperand(access), access->getAAMetadata());
  };
  return !load.hasMetadata(llvm::LLVMContext::MD_invariant_load) && llvm::any_of(stores, [&](llvm::StoreInst *store) {
    return !aliases.isNoAlias(anywhereAround(store), anywhereAround(&load));
  });
}

/// The successor by which a round must go on, if the block's branch is one to test.
BasicBlock *Nest::requiredSuccessor(BasicBlock *block) const {
  auto *branch = llvm::cast<BranchInst>(block->getTerminator());
  if (block == entry || branch->isUnconditional())
    return nullptr;
  if (const auto *place = llvm::find(before.blocks, block); place != before.blocks.end())
    return *std::next(place);
  return outer.isLoopExiting(block) ? branch->getSuccessor(!outer.contains(branch->getSuccessor(0))) : nullptr;
}

bool Nest::findWhatIsNeeded(llvm::ArrayRef<Value *> wanted) {
  llvm::SmallVector<Value *> pending(wanted);
  pending.push_back(repeats);
  for (Instruction &instruction : *body)
    llvm::copy_if(instruction.operand_values(), std::back_inserter(pending),
                  [&](Value *operand) { return inner.isLoopInvariant(operand); });
  for (BasicBlock *block : llvm::concat<BasicBlock *>(before.blocks, after.blocks))
    if (requiredSuccessor(block))
      pending.push_back(llvm::cast<BranchInst>(block->getTerminator())->getCondition());

  while (!pending.empty()) {
    auto *instruction = llvm::dyn_cast<Instruction>(pending.pop_back_val());
    if (!instruction || !outer.contains(instruction) || !needed.insert(instruction).second)
      continue;
    BasicBlock *block = instruction->getParent();
    auto *phi = llvm::dyn_cast<llvm::PHINode>(instruction);
    auto *load = llvm::dyn_cast<llvm::LoadInst>(instruction);
    bool mayChange = load ? mayBeOverwritten(*load, before.stores) || mayBeOverwritten(*load, after.stores)
                          : instruction->mayReadFromMemory();
    if (phi && block == outer.getHeader())
      pending.push_back(phi->getIncomingValueForBlock(latch));
    else if (phi || mayChange || !llvm::is_contained(llvm::concat<BasicBlock *>(before.blocks, after.blocks), block))
      return false;
    else
      llvm::append_range(pending, instruction->operand_values());
  }
  return true;
}

void Nest::setShortLoopsApart() {
  BasicBlock *start = outer.getLoopPreheader();
  const llvm::SCEV *count = evolution.getBackedgeTakenCount(&inner);
  llvm::SCEVExpander expander(evolution, "jam");
  if (llvm::isa<llvm::SCEVConstant>(count) || !expander.isSafeToExpandAt(count, start->getTerminator()) ||
      !outer.isSafeToClone())
    return;
  builder.SetInsertPoint(start->getTerminator());
  Value *isLong =
      builder.CreateFreeze(builder.CreateICmpUGE(expander.expandCodeFor(count, nullptr, start->getTerminator()),
                                                 llvm::ConstantInt::get(count->getType(), fewestRepeats)));
  expander.clear();
  llvm::formLCSSARecursively(outer, dominators, &loops, &evolution);
  addFallback(outer, loops, dominators, evolution);
  llvm::cast<BranchInst>(start->getTerminator())->setCondition(isLong);
}

void Nest::startLookAhead() {
  llvm::formLCSSA(inner, dominators, &loops, &evolution);
  alone = entry->splitBasicBlock(entry->getTerminator(), "alone");
  BasicBlock *ahead = newBlock("look_ahead");
  entry->getTerminator()->setSuccessor(0, ahead);
  builder.SetInsertPoint(ahead);
  require(builder.CreateICmpUGE(repeats, llvm::ConstantInt::get(repeats->getType(), fewestRepeats)));
  ahead->getTerminator()->setMetadata(llvm::LLVMContext::MD_prof, nullptr); // A short loop is as likely as a long one.
}

void Nest::require(Value *condition) {
  BasicBlock *next = newBlock("look_ahead");
  // At even odds for each test, the code generator would take the jammed loop for cold.
  builder.CreateCondBr(condition, next, alone, llvm::MDBuilder(builder.getContext()).createLikelyBranchWeights());
  builder.SetInsertPoint(next);
}

void Nest::requireApart(Extent one, Extent other) {
  require(builder.CreateOr(builder.CreateICmpULE(one.end, other.start), builder.CreateICmpULE(other.end, one.start)));
}

void Nest::rehearse(const Part &part, Round &round, llvm::function_ref<void(llvm::LoadInst &)> beforeLoad) {
  for (BasicBlock *block : part.blocks) {
    for (Instruction &instruction : *block) {
      if (!needed.contains(&instruction) || llvm::isa<llvm::PHINode>(instruction))
        continue;
      if (auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction); load && beforeLoad)
        beforeLoad(*load);
      round.copy(instruction, builder);
    }
    if (BasicBlock *next = requiredSuccessor(block)) {
      auto *branch = llvm::cast<BranchInst>(block->getTerminator());
      Value *condition = round[branch->getCondition()];
      require(next == branch->getSuccessor(0) ? condition : builder.CreateNot(condition));
    }
  }
}

Nest::Round Nest::following(const Round &round) const {
  Round next;
  for (llvm::PHINode &phi : outer.getHeader()->phis())
    if (needed.contains(&phi))
      next.set(&phi, round[phi.getIncomingValueForBlock(latch)]);
  return next;
}

BasicBlock *Nest::emitJammedLoop(llvm::function_ref<void(Round &)> copyBody) {
  for (Round &round : llvm::drop_begin(rounds))
    require(builder.CreateICmpEQ(round[repeats], repeats));
  BasicBlock *start = builder.GetInsertBlock(), *jammed = newBlock("jammed"), *done = newBlock("jammed_end");
  builder.CreateBr(jammed);
  builder.SetInsertPoint(jammed);
  for (Round &round : rounds)
    for (llvm::PHINode &phi : body->phis())
      round.set(&phi, builder.CreatePHI(phi.getType(), 2));

  for (Round &round : rounds) {
    copyBody(round);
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

BasicBlock *Nest::newBlock(const char *name) {
  return BasicBlock::Create(body->getContext(), name, body->getParent(), alone);
}

} // namespace monocc
