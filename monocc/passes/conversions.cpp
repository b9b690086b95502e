#include "monocc/passes/conversions.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace monocc {
namespace {

using llvm::Value;

/// To lanes of 32 bits.
void expandVector(llvm::IntrinsicInst &conversion) {
  llvm::IRBuilder<> builder(&conversion);
  Value *value = conversion.getArgOperand(0);
  llvm::Type *from = value->getType(), *to = conversion.getType();
  Value *least = llvm::ConstantFP::get(from, INT32_MIN), *greatest = llvm::ConstantFP::get(from, INT32_MAX);
  value = builder.CreateSelect(builder.CreateFCmpORD(value, value), value, llvm::ConstantFP::getZero(from));
  value = builder.CreateSelect(builder.CreateFCmpOGT(value, least), value, least);

  // As a float, the greatest has been rounded up and is itself too large.
  Value *fits = builder.CreateFCmpOLT(value, greatest);
  conversion.replaceAllUsesWith(
      from->getScalarType()->isDoubleTy()
          ? builder.CreateFPToSI(builder.CreateSelect(fits, value, greatest), to)
          : builder.CreateSelect(fits, builder.CreateFPToSI(value, to), llvm::ConstantInt::get(to, INT32_MAX)));
  conversion.eraseFromParent();
}

/// The processor gives the least integer for whatever does not fit.
void addFastPath(llvm::IntrinsicInst &conversion) {
  using namespace llvm::Intrinsic;
  llvm::IRBuilder<> builder(&conversion);
  Value *value = conversion.getArgOperand(0);
  unsigned width = conversion.getType()->getIntegerBitWidth();
  bool isDouble = value->getType()->isDoubleTy();
  ID instruction = isDouble ? (width == 64 ? x86_sse2_cvttsd2si64 : x86_sse2_cvttsd2si)
                            : (width == 64 ? x86_sse_cvttss2si64 : x86_sse_cvttss2si);
  Value *lanes =
      builder.CreateInsertElement(llvm::FixedVectorType::get(value->getType(), isDouble ? 2 : 4), value, uint64_t{0});
  Value *plain = builder.CreateIntrinsic(instruction, {}, {lanes});

  llvm::BasicBlock *start = conversion.getParent();
  llvm::Instruction *slow = llvm::SplitBlockAndInsertIfThen(
      builder.CreateICmpEQ(plain, builder.getInt(llvm::APInt::getSignedMinValue(width))), &conversion,
      /*Unreachable=*/false, llvm::MDBuilder(builder.getContext()).createUnlikelyBranchWeights());
  builder.SetInsertPoint(&conversion);
  llvm::PHINode *result = builder.CreatePHI(conversion.getType(), 2);
  conversion.replaceAllUsesWith(result);
  conversion.moveBefore(slow->getIterator());
  result->addIncoming(plain, start);
  result->addIncoming(&conversion, slow->getParent());
}

} // namespace

llvm::PreservedAnalyses X86ConversionPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  llvm::SmallVector<llvm::IntrinsicInst *> conversions;
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
        call && call->getIntrinsicID() == llvm::Intrinsic::fptosi_sat)
      conversions.push_back(call);

  for (llvm::IntrinsicInst *conversion : conversions) {
    llvm::Type *from = conversion->getArgOperand(0)->getType()->getScalarType(), *to = conversion->getType();
    if (!from->isFloatTy() && !from->isDoubleTy())
      continue;
    if (to->isIntegerTy(32) || to->isIntegerTy(64))
      addFastPath(*conversion);
    else if (to->isIntOrIntVectorTy(32))
      expandVector(*conversion);
  }
  return conversions.empty() ? llvm::PreservedAnalyses::all() : llvm::PreservedAnalyses::none();
}

} // namespace monocc
