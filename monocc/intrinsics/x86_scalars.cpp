#include "monocc/intrinsics/x86.h"

#include <llvm/IR/InlineAsm.h>

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::Value;

Value *countZeros(IntrinsicCall &call) {
  return call.builder.CreateBinaryIntrinsic(call.rule.id, call.arguments[0], call.builder.getFalse());
}

Value *countOnes(IntrinsicCall &call) { return call.builder.CreateUnaryIntrinsic(id::ctpop, call.arguments[0]); }

Value *highestBit(IntrinsicCall &call) {
  return call.builder.CreateXor(countZeros(call), call.resultType()->getIntegerBitWidth() - 1);
}

Value *andNot(IntrinsicCall &call) {
  return call.builder.CreateAnd(call.builder.CreateNot(call.arguments[0]), call.arguments[1]);
}

Value *lowestBit(IntrinsicCall &call) {
  return call.builder.CreateAnd(call.arguments[0], call.builder.CreateNeg(call.arguments[0]));
}

/// The rule has the operation between the value and one less.
Value *withPredecessor(IntrinsicCall &call) {
  Value *predecessor = call.builder.CreateSub(call.arguments[0], llvm::ConstantInt::get(call.resultType(), 1));
  return call.builder.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(call.rule.id), call.arguments[0],
                                  predecessor);
}

Value *extractField(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *length = builder.CreateShl(builder.CreateZExt(call.arguments.pop_back_val(), builder.getInt16Ty()), 8);
  call.arguments[1] = builder.CreateOr(builder.CreateZExt(call.arguments[1], builder.getInt16Ty()), length);
  return callInstruction(call);
}

Value *highProduct(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *type = call.resultType(), *wide = type->getExtendedType();
  Value *product =
      builder.CreateMul(builder.CreateZExt(call.arguments[0], wide), builder.CreateZExt(call.arguments[1], wide));
  if (call.arguments.size() == 3) {
    call.fn.throwIf(builder.CreateIsNull(call.arguments[2]), managed::Faults::NullReference);
    builder.CreateAlignedStore(builder.CreateTrunc(product, type), call.arguments[2], llvm::Align(1));
  }
  return builder.CreateTrunc(builder.CreateLShr(product, type->getIntegerBitWidth()), type);
}

/// Gives a struct of `results` values of the first argument's type.
Value *assemble(IntrinsicCall &call, const char *text, const char *constraints, size_t results,
                llvm::ArrayRef<Value *> arguments) {
  llvm::Type *word = arguments[0]->getType();
  auto *type = llvm::FunctionType::get(llvm::StructType::get(word->getContext(), std::vector(results, word)),
                                       std::vector(arguments.size(), word), false);
  llvm::CallInst *result =
      call.builder.CreateCall(llvm::InlineAsm::get(type, text, constraints, /*hasSideEffects=*/true), arguments);
  result->setDoesNotThrow();
  return result;
}

Value *cpuId(IntrinsicCall &call) { return assemble(call, "cpuid", "={ax},={bx},={cx},={dx},0,2", 4, call.arguments); }

/// LLVM would call a library for a dividend of two words. Dividing the magnitudes makes overflow easy to foresee.
Value *divideTwoWords(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *divisor = call.arguments[2];
  llvm::Type *word = divisor->getType(), *wide = word->getExtendedType();
  unsigned width = word->getIntegerBitWidth();
  bool isSigned = ir::isSigned(call.parameter(2));
  auto isNegative = [&](Value *value) { return isSigned ? builder.CreateIsNeg(value) : builder.getFalse(); };
  auto negateIf = [&](Value *condition, Value *value) {
    return builder.CreateSelect(condition, builder.CreateNeg(value), value);
  };

  Value *dividend = builder.CreateOr(builder.CreateShl(builder.CreateZExt(call.arguments[1], wide), width),
                                     builder.CreateZExt(call.arguments[0], wide));
  Value *magnitude = negateIf(isNegative(dividend), dividend), *step = negateIf(isNegative(divisor), divisor);
  Value *upper = builder.CreateTrunc(builder.CreateLShr(magnitude, width), word);
  call.fn.throwIf(builder.CreateIsNull(divisor), managed::Faults::DivideByZero);
  call.fn.throwIf(builder.CreateICmpUGE(upper, step), managed::Faults::Overflow);
  Value *pair =
      assemble(call, "div $4", "={ax},={dx},0,1,r,~{flags}", 2, {builder.CreateTrunc(magnitude, word), upper, step});
  if (!isSigned)
    return pair;
  Value *signsDiffer = builder.CreateXor(isNegative(dividend), isNegative(divisor)),
        *quotient = builder.CreateExtractValue(pair, 0);
  Value *largest =
      builder.CreateAdd(builder.getInt(llvm::APInt::getSignedMaxValue(width)), builder.CreateZExt(signsDiffer, word));
  call.fn.throwIf(builder.CreateICmpUGT(quotient, largest), managed::Faults::Overflow);
  pair = builder.CreateInsertValue(pair, negateIf(signsDiffer, quotient), 0);
  return builder.CreateInsertValue(pair, negateIf(isNegative(dividend), builder.CreateExtractValue(pair, 1)), 1);
}

constexpr IntrinsicRule rules[] = {
    {"AndNot", onScalar, andNot},
    instruction("BitFieldExtract", "bextr.*", callInstruction, takes<2>),
    instruction("BitFieldExtract", "bextr.*", extractField),
    {"BitScanForward", always, countZeros, id::cttz},
    {"BitScanReverse", always, highestBit, id::ctlz},
    {"CpuId", always, cpuId},
    instruction("Crc32", "crc32.*"),
    {"DivRem", always, divideTwoWords},
    {"ExtractLowestSetBit", always, lowestBit},
    {"GetMaskUpToLowestSetBit", always, withPredecessor, llvm::Instruction::Xor},
    {"LeadingZeroCount", always, countZeros, id::ctlz},
    {"MultiplyNoFlags", always, highProduct},
    instruction("ParallelBitDeposit", "pdep.*"),
    instruction("ParallelBitExtract", "pext.*"),
    instruction("Pause", "pause"),
    {"PopCount", always, countOnes},
    {"ResetLowestSetBit", always, withPredecessor, llvm::Instruction::And},
    instruction("Serialize", "serialize"),
    {"TrailingZeroCount", always, countZeros, id::cttz},
    instruction("ZeroHighBits", "bzhi.*"),
};

} // namespace

std::span<const IntrinsicRule> x86ScalarRules() { return rules; }

} // namespace monocc
