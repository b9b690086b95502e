#include "monocc/passes/loops/math_batches.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace monocc {
namespace {

/// Every call is repeated for each lane of a batch, so a loop with many would grow too large.
constexpr int fewestCalls = 2, mostCalls = 6, vectorsInBatch = 8;

bool callsLibrary(const llvm::Instruction &instruction) {
  namespace id = llvm::Intrinsic;
  constexpr id::ID functions[] = {id::exp,  id::log,  id::log2, id::log10, id::sin,  id::cos,  id::tan,
                                  id::asin, id::acos, id::atan, id::atan2, id::sinh, id::cosh, id::tanh};
  const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return call && llvm::is_contained(functions, call->getIntrinsicID());
}

bool isWorthBatching(const llvm::Loop &loop) {
  ptrdiff_t calls = llvm::count_if(*loop.getHeader(), callsLibrary);
  auto carriesReal = [](const llvm::PHINode &phi) { return phi.getType()->isFloatingPointTy(); };
  // With the hint, LLVM would make the calls on both sides of a branch.
  return loop.getNumBlocks() == 1 && calls >= fewestCalls && calls <= mostCalls &&
         llvm::none_of(loop.getHeader()->phis(), carriesReal) &&
         !llvm::getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized");
}

} // namespace

llvm::PreservedAnalyses MathBatchPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) {
  // A hint of the vectors' width would do too, but LLVM takes that as leave to regroup floating-point operations.
  for (llvm::Loop *loop : analyses.getResult<llvm::LoopAnalysis>(function).getLoopsInPreorder())
    if (isWorthBatching(*loop))
      llvm::addStringMetadataToLoop(loop, "llvm.loop.interleave.count", vectorsInBatch);
  return llvm::PreservedAnalyses::all();
}

} // namespace monocc
