#include "monocc/intrinsics/arm.h"

#include <llvm/IR/IntrinsicsAArch64.h>

namespace monocc::arm {
namespace {

using namespace llvm::Intrinsic;
using llvm::CmpInst;
using llvm::Instruction;
using llvm::Value;

llvm::Type *bitsOf(llvm::Type *vector) { return llvm::VectorType::getInteger(llvm::cast<llvm::VectorType>(vector)); }
Value *everyLane(Value *like, uint64_t number) { return llvm::ConstantInt::get(like->getType(), number); }

Value *binary(Operation &op) {
  return op.builder.CreateBinOp(static_cast<Instruction::BinaryOps>(op.id()), op.operands[0], op.operands[1]);
}

template <Emit Inner> Value *onBits(Operation &op) {
  for (Value *&operand : op.operands)
    operand = op.builder.CreateBitCast(operand, bitsOf(operand->getType()));
  return op.builder.CreateBitCast(Inner(op), op.result);
}

Value *complement(Operation &op) { return op.builder.CreateNot(op.operands.back()); }

Value *withComplement(Operation &op) {
  op.operands[1] = complement(op);
  return binary(op);
}

Value *select(Operation &op) {
  auto &builder = op.builder;
  return builder.CreateOr(builder.CreateAnd(op.operands[0], op.operands[1]),
                          builder.CreateAnd(builder.CreateNot(op.operands[0]), op.operands[2]));
}

Value *asMask(Operation &op, Value *truths) {
  return op.builder.CreateBitCast(op.builder.CreateSExt(truths, bitsOf(op.result)), op.result);
}

Value *compare(Operation &op) {
  return asMask(op, op.builder.CreateCmp(static_cast<CmpInst::Predicate>(op.id()), op.operands[0], op.operands[1]));
}

Value *compareMagnitudes(Operation &op) {
  for (Value *&operand : op.operands)
    operand = op.builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, operand);
  return compare(op);
}

Value *shareBits(Operation &op) {
  return asMask(op, op.builder.CreateIsNotNull(op.builder.CreateAnd(op.operands[0], op.operands[1])));
}

Value *absolute(Operation &op) {
  if (op.result->isIntOrIntVectorTy())
    op.operands.push_back(op.builder.getFalse()); // The lowest number stays as it is.
  return callIntrinsic(op);
}

Value *negate(Operation &op) {
  return op.result->isFPOrFPVectorTy() ? op.builder.CreateFNeg(op.operands[0]) : op.builder.CreateNeg(op.operands[0]);
}

/// Some overloads add signed lanes to unsigned ones, or the reverse.
Value *addSaturating(Operation &op) {
  if (isSigned(op.call.parameter(1)) != op.isSigned)
    op.ids = {aarch64_neon_suqadd, aarch64_neon_usqadd};
  return callIntrinsic(op);
}

Value *leadingZeros(Operation &op) {
  return op.builder.CreateZExtOrTrunc(op.builder.CreateBinaryIntrinsic(ctlz, op.operands[0], op.builder.getFalse()),
                                      op.result);
}

/// The sign bit itself does not count.
Value *leadingSigns(Operation &op) {
  Value *&number = op.operands[0];
  number = op.builder.CreateXor(number, op.builder.CreateAShr(number, laneBitsOf(number) - 1));
  return op.builder.CreateSub(leadingZeros(op), llvm::ConstantInt::get(op.result, 1));
}

Value *convert(Operation &op) {
  Value *vector = op.operands[0];
  return op.builder.CreateCast(llvm::CastInst::getCastOpcode(vector, op.isSigned, op.result, op.isSigned), vector,
                               op.result);
}

Value *zeroExtend(Operation &op) { return op.builder.CreateZExt(op.operands[0], op.result); }

template <Emit Inner> Value *widening(Operation &op) {
  for (Value *&operand : op.operands)
    if (operand->getType()->isVectorTy())
      operand = op.builder.CreateIntCast(operand, op.result, op.isSigned);
  return Inner(op);
}

/// The first operand takes no part until the end.
template <Emit Inner, Instruction::BinaryOps Opcode> Value *accumulating(Operation &op) {
  Value *total = op.operands[0];
  op.operands.erase(op.operands.begin());
  return op.builder.CreateBinOp(Opcode, total, Inner(op));
}

template <Emit Inner> constexpr Emit andAdd = accumulating<Inner, Instruction::Add>;
template <Emit Inner> constexpr Emit andSubtract = accumulating<Inner, Instruction::Sub>;

template <ID Combine> Value *accumulateSaturating(Operation &op) {
  Value *total = op.operands[0];
  op.operands.erase(op.operands.begin());
  return op.builder.CreateBinaryIntrinsic(Combine, total, callIntrinsic(op));
}

template <bool Rounds> Value *highHalf(Operation &op) {
  unsigned half = op.result->getScalarSizeInBits();
  Value *whole = binary(op);
  if (Rounds)
    whole = op.builder.CreateAdd(whole, everyLane(whole, uint64_t{1} << (half - 1)));
  return op.builder.CreateTrunc(op.builder.CreateLShr(whole, half), op.result);
}

/// The addend comes first.
template <bool NegatesAddend, bool NegatesProduct> Value *fused(Operation &op) {
  auto negatedIf = [&](bool negates, Value *value) { return negates ? op.builder.CreateFNeg(value) : value; };
  return op.builder.CreateFMA(negatedIf(NegatesProduct, op.operands[1]), op.operands[2],
                              negatedIf(NegatesAddend, op.operands[0]));
}

/// The last operand, in every lane. A shift is by less than the narrowest lane's width, or to the right by 1 more.
Value *takeCount(Operation &op, unsigned least) {
  unsigned bits = std::min(op.result->getScalarSizeInBits(), laneBitsOf(op.call.arguments[0]));
  Value *count = op.takeImmediate(op.operands.size() - 1, bits, least);
  llvm::Type *vector = op.operands[0]->getType();
  return op.builder.CreateVectorSplat(countOf(vector), op.builder.CreateZExt(count, vector->getScalarType()));
}

Value *shiftLeft(Operation &op) {
  Value *count = takeCount(op, 0);
  return op.builder.CreateShl(op.operands[0], count);
}

/// .NET gives the plain shifts any count, and the instruction takes a negative one as a shift to the right.
template <bool IsLeft> Value *shiftUnchecked(Operation &op) {
  Value *count = op.builder.CreateZExt(op.operands[1], op.result->getScalarType());
  op.operands[1] = op.builder.CreateVectorSplat(countOf(op.result), IsLeft ? count : op.builder.CreateNeg(count));
  return callIntrinsic(op);
}

Value *shiftLeftSaturating(Operation &op) {
  op.operands.push_back(takeCount(op, 0));
  return callIntrinsic(op);
}

Value *shiftLeftToUnsigned(Operation &op) {
  op.operands[0] = op.builder.CreateBinaryIntrinsic(smax, op.operands[0], everyLane(op.operands[0], 0));
  return shiftLeftSaturating(op);
}

/// In two steps, since the count may be the lane's width, for which LLVM gives poison.
Value *shiftedRight(Operation &op, Instruction::BinaryOps opcode, Value *vector, Value *count) {
  Value *one = everyLane(count, 1);
  return op.builder.CreateBinOp(opcode, op.builder.CreateBinOp(opcode, vector, op.builder.CreateSub(count, one)), one);
}

template <Instruction::BinaryOps Opcode> Value *shiftRight(Operation &op) {
  Value *count = takeCount(op, 1);
  return shiftedRight(op, Opcode, op.operands[0], count);
}

/// These instructions shift right for a negative count.
template <ID Shift> Value *shiftRightRounding(Operation &op) {
  Value *count = takeCount(op, 1);
  return op.builder.CreateBinaryIntrinsic(Shift, op.operands[0], op.builder.CreateNeg(count));
}

constexpr Emit arithmetic = shiftRight<Instruction::AShr>, logical = shiftRight<Instruction::LShr>;
constexpr Emit arithmeticRounded = shiftRightRounding<aarch64_neon_srshl>;
constexpr Emit logicalRounded = shiftRightRounding<aarch64_neon_urshl>;

/// It saturates if the rule names an intrinsic.
template <Emit Shift> Value *narrowing(Operation &op) {
  op.operands = {Shift(op)};
  return op.id() ? callIntrinsic(op) : op.builder.CreateTrunc(op.operands[0], op.result);
}

/// The bits that the shift vacates are the first operand's.
template <bool IsLeft> Value *shiftAndInsert(Operation &op) {
  Value *count = takeCount(op, IsLeft ? 0 : 1);
  auto shifted = [&](Value *vector) {
    return IsLeft ? op.builder.CreateShl(vector, count) : shiftedRight(op, Instruction::LShr, vector, count);
  };
  op.operands = {shifted(llvm::Constant::getAllOnesValue(op.result)), shifted(op.operands[1]), op.operands[0]};
  return select(op);
}

constexpr ByLane adds{Instruction::Add, 0, Instruction::FAdd}, subtracts{Instruction::Sub, 0, Instruction::FSub};
constexpr ByLane multiplies{Instruction::Mul, 0, Instruction::FMul};
constexpr ByLane differences{aarch64_neon_sabd, aarch64_neon_uabd, aarch64_neon_fabd};
constexpr ByLane greater{CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT};
constexpr ByLane greaterOrEqual{CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE};
constexpr ByLane less{CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT};
constexpr ByLane lessOrEqual{CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE};

constexpr Rule rules[] = {
    {"Abs", absolute, {llvm::Intrinsic::abs, 0, llvm::Intrinsic::fabs}},
    {"AbsSaturate", callIntrinsic, {aarch64_neon_sqabs}},
    {"AbsoluteDifference", callIntrinsic, differences},
    {"AbsoluteDifferenceAdd", andAdd<callIntrinsic>, differences},
    {"AbsoluteDifferenceWidening", widening<callIntrinsic>, differences},
    {"AbsoluteDifferenceWideningAndAdd", andAdd<widening<callIntrinsic>>, differences},
    {"Negate", negate},
    {"NegateSaturate", callIntrinsic, {aarch64_neon_sqneg}},

    {"Add", binary, adds},
    {"AddHighNarrowing", highHalf<false>, adds},
    {"AddRoundedHighNarrowing", highHalf<true>, adds},
    {"AddPairwise", callIntrinsic, {aarch64_neon_addp, 0, aarch64_neon_faddp}},
    {"AddSaturate", addSaturating, {sadd_sat, uadd_sat}},
    {"AddWidening", widening<binary>, adds},
    {"FusedAddHalving", callIntrinsic, {aarch64_neon_shadd, aarch64_neon_uhadd}},
    {"FusedAddRoundedHalving", callIntrinsic, {aarch64_neon_srhadd, aarch64_neon_urhadd}},
    {"Subtract", binary, subtracts},
    {"SubtractHighNarrowing", highHalf<false>, subtracts},
    {"SubtractRoundedHighNarrowing", highHalf<true>, subtracts},
    {"SubtractSaturate", callIntrinsic, {ssub_sat, usub_sat}},
    {"SubtractWidening", widening<binary>, subtracts},
    {"FusedSubtractHalving", callIntrinsic, {aarch64_neon_shsub, aarch64_neon_uhsub}},

    {"Multiply", binary, multiplies},
    {"MultiplyAdd", andAdd<binary>, multiplies},
    {"MultiplySubtract", andSubtract<binary>, multiplies},
    {"MultiplyWidening", widening<binary>, multiplies},
    {"MultiplyWideningAndAdd", andAdd<widening<binary>>, multiplies},
    {"MultiplyWideningAndSubtract", andSubtract<widening<binary>>, multiplies},
    {"MultiplyDoublingSaturateHigh", callIntrinsic, {aarch64_neon_sqdmulh}},
    {"MultiplyRoundedDoublingSaturateHigh", callIntrinsic, {aarch64_neon_sqrdmulh}},
    {"MultiplyDoublingWideningSaturate", callIntrinsic, {aarch64_neon_sqdmull}},
    {"MultiplyDoublingWideningAndAddSaturate", accumulateSaturating<sadd_sat>, {aarch64_neon_sqdmull}},
    {"MultiplyDoublingWideningAndSubtractSaturate", accumulateSaturating<ssub_sat>, {aarch64_neon_sqdmull}},
    {"MultiplyExtended", callIntrinsic, {aarch64_neon_fmulx}},
    {"PolynomialMultiply", callIntrinsic, {aarch64_neon_pmul}},
    {"PolynomialMultiplyWidening", callIntrinsic, {aarch64_neon_pmull}},
    {"FusedMultiplyAdd", fused<false, false>},
    {"FusedMultiplySubtract", fused<false, true>},
    {"FusedMultiplyAddNegated", fused<true, true>},
    {"FusedMultiplySubtractNegated", fused<true, false>},
    {"Divide", binary, {Instruction::FDiv}},
    {"Sqrt", callIntrinsic, {llvm::Intrinsic::sqrt}},
    {"ReciprocalEstimate", callIntrinsic, {aarch64_neon_urecpe, 0, aarch64_neon_frecpe}},
    {"ReciprocalStep", callIntrinsic, {aarch64_neon_frecps}},
    {"ReciprocalSquareRootEstimate", callIntrinsic, {aarch64_neon_ursqrte, 0, aarch64_neon_frsqrte}},
    {"ReciprocalSquareRootStep", callIntrinsic, {aarch64_neon_frsqrts}},

    {"Max", callIntrinsic, {smax, umax, aarch64_neon_fmax}},
    {"MaxNumber", callIntrinsic, {aarch64_neon_fmaxnm}},
    {"MaxPairwise", callIntrinsic, {aarch64_neon_smaxp, aarch64_neon_umaxp, aarch64_neon_fmaxp}},
    {"MaxNumberPairwise", callIntrinsic, {aarch64_neon_fmaxnmp}},
    {"Min", callIntrinsic, {smin, umin, aarch64_neon_fmin}},
    {"MinNumber", callIntrinsic, {aarch64_neon_fminnm}},
    {"MinPairwise", callIntrinsic, {aarch64_neon_sminp, aarch64_neon_uminp, aarch64_neon_fminp}},
    {"MinNumberPairwise", callIntrinsic, {aarch64_neon_fminnmp}},

    {"CompareEqual", compare, {CmpInst::ICMP_EQ, 0, CmpInst::FCMP_OEQ}},
    {"CompareGreaterThan", compare, greater},
    {"CompareGreaterThanOrEqual", compare, greaterOrEqual},
    {"CompareLessThan", compare, less},
    {"CompareLessThanOrEqual", compare, lessOrEqual},
    {"CompareTest", onBits<shareBits>},
    {"AbsoluteCompareGreaterThan", compareMagnitudes, greater},
    {"AbsoluteCompareGreaterThanOrEqual", compareMagnitudes, greaterOrEqual},
    {"AbsoluteCompareLessThan", compareMagnitudes, less},
    {"AbsoluteCompareLessThanOrEqual", compareMagnitudes, lessOrEqual},

    {"And", onBits<binary>, {Instruction::And}},
    {"BitwiseClear", onBits<withComplement>, {Instruction::And}},
    {"BitwiseSelect", onBits<select>},
    {"Not", onBits<complement>},
    {"Or", onBits<binary>, {Instruction::Or}},
    {"OrNot", onBits<withComplement>, {Instruction::Or}},
    {"Xor", onBits<binary>, {Instruction::Xor}},
    {"LeadingSignCount", leadingSigns},
    {"LeadingZeroCount", leadingZeros},
    {"PopCount", callIntrinsic, {ctpop}},
    {"ReverseElementBits", callIntrinsic, {bitreverse}},

    {"Ceiling", callIntrinsic, {llvm::Intrinsic::ceil}},
    {"Floor", callIntrinsic, {llvm::Intrinsic::floor}},
    {"RoundAwayFromZero", callIntrinsic, {llvm::Intrinsic::round}},
    {"RoundToNearest", callIntrinsic, {llvm::Intrinsic::roundeven}},
    {"RoundToNegativeInfinity", callIntrinsic, {llvm::Intrinsic::floor}},
    {"RoundToPositiveInfinity", callIntrinsic, {llvm::Intrinsic::ceil}},
    {"RoundToZero", callIntrinsic, {llvm::Intrinsic::trunc}},
    {"ConvertTo*RoundAwayFromZero", callIntrinsic, {aarch64_neon_fcvtas, aarch64_neon_fcvtau}},
    {"ConvertTo*RoundToEven", callIntrinsic, {aarch64_neon_fcvtns, aarch64_neon_fcvtnu}},
    {"ConvertTo*RoundToNegativeInfinity", callIntrinsic, {aarch64_neon_fcvtms, aarch64_neon_fcvtmu}},
    {"ConvertTo*RoundToPositiveInfinity", callIntrinsic, {aarch64_neon_fcvtps, aarch64_neon_fcvtpu}},
    {"ConvertTo*RoundToZero", callIntrinsic, {aarch64_neon_fcvtzs, aarch64_neon_fcvtzu}},
    {"ConvertToSingleRoundToOdd", callIntrinsic, {aarch64_neon_fcvtxn}},
    {"ConvertToSingle", convert},
    {"ConvertToDouble", convert},
    {"SignExtendWidening", convert},
    {"ZeroExtendWidening", zeroExtend},
    {"ExtractNarrowing", convert},
    {"ExtractNarrowingSaturate", callIntrinsic, {aarch64_neon_sqxtn, aarch64_neon_uqxtn}},
    {"ExtractNarrowingSaturateUnsigned", callIntrinsic, {aarch64_neon_sqxtun}},

    // In a shift it is the name, and not the type, that says whether lanes are signed.
    {"ShiftArithmetic", callIntrinsic, {aarch64_neon_sshl}},
    {"ShiftArithmeticRounded", callIntrinsic, {aarch64_neon_srshl}},
    {"ShiftArithmeticSaturate", callIntrinsic, {aarch64_neon_sqshl}},
    {"ShiftArithmeticRoundedSaturate", callIntrinsic, {aarch64_neon_sqrshl}},
    {"ShiftLogical", callIntrinsic, {aarch64_neon_ushl}},
    {"ShiftLogicalRounded", callIntrinsic, {aarch64_neon_urshl}},
    {"ShiftLogicalSaturate", callIntrinsic, {aarch64_neon_uqshl}},
    {"ShiftLogicalRoundedSaturate", callIntrinsic, {aarch64_neon_uqrshl}},
    {"ShiftLeftAndInsert", shiftAndInsert<true>},
    {"ShiftLeftLogical", shiftUnchecked<true>, {aarch64_neon_ushl}},
    {"ShiftLeftLogicalSaturate", shiftLeftSaturating, {aarch64_neon_sqshl, aarch64_neon_uqshl}}, // But not here.
    {"ShiftLeftLogicalSaturateUnsigned", shiftLeftToUnsigned, {aarch64_neon_uqshl}},
    {"ShiftLeftLogicalWidening", widening<shiftLeft>},
    {"ShiftRightAndInsert", shiftAndInsert<false>},
    {"ShiftRightArithmetic", shiftUnchecked<false>, {aarch64_neon_sshl}},
    {"ShiftRightArithmeticAdd", andAdd<arithmetic>},
    {"ShiftRightArithmeticNarrowingSaturate", narrowing<arithmetic>, {aarch64_neon_sqxtn}},
    {"ShiftRightArithmeticNarrowingSaturateUnsigned", narrowing<arithmetic>, {aarch64_neon_sqxtun}},
    {"ShiftRightArithmeticRounded", arithmeticRounded},
    {"ShiftRightArithmeticRoundedAdd", andAdd<arithmeticRounded>},
    {"ShiftRightArithmeticRoundedNarrowingSaturate", narrowing<arithmeticRounded>, {aarch64_neon_sqxtn}},
    {"ShiftRightArithmeticRoundedNarrowingSaturateUnsigned", narrowing<arithmeticRounded>, {aarch64_neon_sqxtun}},
    {"ShiftRightLogical", shiftUnchecked<false>, {aarch64_neon_ushl}},
    {"ShiftRightLogicalAdd", andAdd<logical>},
    {"ShiftRightLogicalNarrowing", narrowing<logical>},
    {"ShiftRightLogicalNarrowingSaturate", narrowing<logical>, {aarch64_neon_uqxtn}},
    {"ShiftRightLogicalRounded", logicalRounded},
    {"ShiftRightLogicalRoundedAdd", andAdd<logicalRounded>},
    {"ShiftRightLogicalRoundedNarrowing", narrowing<logicalRounded>},
    {"ShiftRightLogicalRoundedNarrowingSaturate", narrowing<logicalRounded>, {aarch64_neon_uqxtn}},
};

} // namespace

std::span<const Rule> arithmeticRules() { return rules; }

} // namespace monocc::arm
