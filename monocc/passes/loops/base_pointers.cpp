// The collector keeps an object only while some word points into it. LLVM makes no such promise: it turns `a[i % n]`
// into a pointer that walks off the end of `a` and a correction, `a[i - k]` into `(a - k)[i]`, and two arrays into one
// and their distance. A use of the original pointer that generates no code keeps it in a register or a stack slot.
#include "monocc/passes/loops/base_pointers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace monocc {
namespace {

using llvm::Instruction;
using llvm::Value;

/// Whether the address is computed from another that may be outside the object.
bool hasStrayStep(Value *address) {
  auto *step = llvm::dyn_cast<llvm::GetElementPtrInst>(address);
  while (step && (step = llvm::dyn_cast<llvm::GetElementPtrInst>(step->getPointerOperand())))
    if (!step->isInBounds())
      return true;
  return false;
}

class BaseKeeper {
public:
  BaseKeeper(llvm::Function &function, llvm::TargetLibraryInfo &library)
      : function(function), dominators(function), loops(dominators), assumptions(function),
        evolution(function, library, assumptions, dominators, loops) {}

  void run() {
    for (Instruction &user : llvm::instructions(function))
      if (!llvm::isa<llvm::GetElementPtrInst, llvm::PHINode>(user) && dominators.isReachableFromEntry(user.getParent()))
        for (Value *operand : user.operands())
          if (operand->getType()->isPointerTy() && llvm::isa<Instruction>(operand))
            note(user, operand);
    for (auto [user, base] : throughUser)
      keep(base, *user->getNextNode());
    for (auto [loop, base] : throughLoop)
      keep(base, endOf(*loop, base));
  }

private:
  void note(Instruction &user, Value *address) {
    llvm::Loop *loop = loops.getLoopFor(user.getParent());
    bool isStray = hasStrayStep(address);
    if (!isStray && (!loop || evolution.isLoopInvariant(evolution.getSCEV(address), loop->getOutermostLoop())))
      return;
    const auto *start = llvm::dyn_cast<llvm::SCEVUnknown>(evolution.getPointerBase(evolution.getSCEV(address)));
    auto *base = const_cast<Value *>(start ? llvm::getUnderlyingObjectAggressive(start->getValue()) : nullptr);
    if (!base || base == address || llvm::isa<llvm::Constant, llvm::AllocaInst>(base) ||
        !dominators.dominates(base, &user))
      return;
    if (loop && loop->isLoopInvariant(base)) {
      while (loop->getParentLoop() && loop->getParentLoop()->isLoopInvariant(base))
        loop = loop->getParentLoop();
      throughLoop.insert({loop, base});
    } else if (isStray && llvm::isa<llvm::LoadInst, llvm::StoreInst>(user)) {
      throughUser.insert({&user, base});
    }
  }

  /// Every block of a loop can reach every exit, so a use beyond one exit is enough. The latch's is the likeliest.
  Instruction &endOf(llvm::Loop &loop, Value *base) {
    llvm::SmallVector<llvm::Loop::Edge> exits;
    loop.getExitEdges(exits);
    llvm::partition(exits, [&](const llvm::Loop::Edge &edge) { return loop.isLoopLatch(edge.first); });
    for (auto [from, to] : exits)
      if (llvm::isa<llvm::BranchInst>(from->getTerminator())) {
        bool isAvailable = dominators.dominates(base, &*to->getFirstInsertionPt());
        return *(isAvailable ? to : llvm::SplitEdge(from, to, &dominators, &loops))->getFirstInsertionPt();
      }
    return *loop.getHeader()->getFirstInsertionPt();
  }

  static void keep(Value *base, Instruction &before) {
    llvm::IRBuilder<>(&before).CreateIntrinsic(llvm::Intrinsic::fake_use, {}, {base});
  }

  llvm::Function &function;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::AssumptionCache assumptions;
  llvm::ScalarEvolution evolution;
  llvm::SetVector<std::pair<Instruction *, Value *>> throughUser;
  llvm::SetVector<std::pair<llvm::Loop *, Value *>> throughLoop;
};

} // namespace

void keepBasePointersAlive(llvm::Module &module) {
  llvm::TargetLibraryInfoImpl functions(module.getTargetTriple());
  llvm::TargetLibraryInfo library(functions);
  for (llvm::Function &function : module)
    if (!function.isDeclarationForLinker())
      BaseKeeper(function, library).run();
}

} // namespace monocc
