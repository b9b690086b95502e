// C# does small arithmetic in a wider type, so saturation is spelled as a wide operation inside minimums and maximums.
// It is a saturating operation on a narrow type if both operands fit that type, and the limits cut the operation's
// possible results exactly where the type's own would. A limit that cannot be reached may be absent.
#include "monocc/passes/saturation.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>

namespace monocc {
namespace {

using llvm::ConstantRange;
using llvm::Value;

ConstantRange rangeOf(Value *value, const llvm::DataLayout &layout) {
  if (auto *extension = llvm::dyn_cast<llvm::SExtInst>(value))
    return rangeOf(extension->getOperand(0), layout).signExtend(value->getType()->getIntegerBitWidth());
  return llvm::computeConstantRangeIncludingKnownBits(value, /*ForSigned=*/true, layout);
}

struct Clamped {
  Value *left, *right;
  bool isSum;
  /// The operation's results, before and after the limits.
  ConstantRange unlimited, limited;
};

std::optional<Clamped> matchClamped(Value *value, const llvm::DataLayout &layout, unsigned limitsLeft = 2) {
  if (auto *limit = llvm::dyn_cast<llvm::MinMaxIntrinsic>(value); limit && limitsLeft > 0) {
    bool isBoundFirst = llvm::isa<llvm::ConstantInt>(limit->getLHS());
    auto *bound = llvm::dyn_cast<llvm::ConstantInt>(limit->getArgOperand(!isBoundFirst));
    std::optional<Clamped> inner =
        bound ? matchClamped(limit->getArgOperand(isBoundFirst), layout, limitsLeft - 1) : std::nullopt;
    // Only without negative numbers does an unsigned limit keep the order of the results.
    if (!inner || !(limit->isSigned() || (inner->limited.isAllNonNegative() && !bound->isNegative())))
      return std::nullopt;
    inner->limited = ConstantRange::intrinsic(limit->getIntrinsicID(), {inner->limited, bound->getValue()});
    return inner;
  }
  auto *operation = llvm::dyn_cast<llvm::BinaryOperator>(value);
  if (!operation ||
      (operation->getOpcode() != llvm::Instruction::Add && operation->getOpcode() != llvm::Instruction::Sub))
    return std::nullopt;
  Value *left = operation->getOperand(0), *right = operation->getOperand(1);
  bool isSum = operation->getOpcode() == llvm::Instruction::Add;
  ConstantRange results = rangeOf(left, layout).binaryOp(operation->getOpcode(), rangeOf(right, layout));
  if (auto *constant = llvm::dyn_cast<llvm::ConstantInt>(right); constant && isSum && constant->isNegative()) {
    right = llvm::ConstantInt::get(right->getType(), -constant->getValue());
    isSum = false;
  }
  return Clamped{left, right, isSum, results, results};
}

Value *saturating(llvm::Instruction &root) {
  namespace id = llvm::Intrinsic;
  const llvm::DataLayout &layout = root.getDataLayout();
  std::optional<Clamped> found = matchClamped(&root, layout);
  if (!found || found->limited == found->unlimited)
    return nullptr;
  unsigned wide = root.getType()->getIntegerBitWidth();
  // Twice the width leaves room for any result, so that the wide operation never wraps.
  for (unsigned width = 8; 2 * width <= wide; width *= 2) {
    for (bool isSigned : {false, true}) {
      ConstantRange all = ConstantRange::getFull(width);
      ConstantRange type = isSigned ? all.signExtend(wide) : all.zeroExtend(wide);
      if (!type.contains(rangeOf(found->left, layout)) || !type.contains(rangeOf(found->right, layout)) ||
          found->limited != found->unlimited.smax(type.getSignedMin()).smin(type.getSignedMax()))
        continue;
      llvm::IRBuilder<> builder(&root);
      llvm::Type *narrow = builder.getIntNTy(width);
      id::ID operation =
          found->isSum ? (isSigned ? id::sadd_sat : id::uadd_sat) : (isSigned ? id::ssub_sat : id::usub_sat);
      Value *left = builder.CreateTrunc(found->left, narrow), *right = builder.CreateTrunc(found->right, narrow);
      return builder.CreateIntCast(builder.CreateBinaryIntrinsic(operation, left, right), root.getType(), isSigned);
    }
  }
  return nullptr;
}

struct SaturationPass : llvm::PassInfoMixin<SaturationPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    bool hasChanged = false;
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      if (!llvm::isa<llvm::MinMaxIntrinsic>(instruction) || !instruction.getType()->isIntegerTy() ||
          instruction.use_empty())
        continue;
      if (Value *replacement = saturating(instruction)) {
        instruction.replaceAllUsesWith(replacement);
        hasChanged = true;
      }
    }
    return hasChanged ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

} // namespace

void recogniseSaturation(llvm::PassBuilder &builder) {
  // First before InstCombine, which moves a constant addend out of its limits; then after it has made limits of `?:`.
  builder.registerPipelineStartEPCallback([](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(SaturationPass()));
  });
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel) { passes.addPass(SaturationPass()); });
}

} // namespace monocc
