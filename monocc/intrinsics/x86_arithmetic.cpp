#include "monocc/intrinsics/x86.h"

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::CmpInst;
using llvm::Instruction;
using llvm::Value;

llvm::Type *bitsOf(llvm::Type *vector) { return llvm::VectorType::getInteger(llvm::cast<llvm::VectorType>(vector)); }

Value *binary(IntrinsicCall &call) {
  return call.builder.CreateBinOp(static_cast<Instruction::BinaryOps>(call.rule.id), call.arguments[0],
                                  call.arguments[1]);
}

template <bool InvertsFirst = false> Value *bitwise(IntrinsicCall &call) {
  for (Value *&argument : call.arguments)
    argument = call.builder.CreateBitCast(argument, bitsOf(argument->getType()));
  if (InvertsFirst)
    call.arguments[0] = call.builder.CreateNot(call.arguments[0]);
  return call.builder.CreateBitCast(binary(call), call.resultType());
}

Value *absolute(IntrinsicCall &call) {
  return call.builder.CreateBinaryIntrinsic(id::abs, call.arguments[0], call.builder.getFalse());
}

/// The operation on the last `Count` arguments gives the lowest lane. The rest are the first argument's.
template <Emit Inner, size_t Count> Value *lowestOnly(IntrinsicCall &call) {
  Value *upper = call.arguments[0];
  call.arguments.erase(call.arguments.begin(), call.arguments.end() - Count);
  return call.builder.CreateInsertElement(upper, call.builder.CreateExtractElement(Inner(call), uint64_t{0}),
                                          uint64_t{0});
}

Value *multiplyEvenLanes(IntrinsicCall &call) {
  auto &builder = call.builder;
  for (Value *&argument : call.arguments) {
    Value *raised = builder.CreateShl(builder.CreateBitCast(argument, call.resultType()), 32);
    argument = onSigned(call.method) ? builder.CreateAShr(raised, 32) : builder.CreateLShr(raised, 32);
  }
  return builder.CreateMul(call.arguments[0], call.arguments[1]);
}

Value *convertIntoLowestLane(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *lane = call.resultType()->getScalarType();
  Value *value = call.arguments[1];
  value = value->getType()->isVectorTy() ? builder.CreateFPCast(builder.CreateExtractElement(value, uint64_t{0}), lane)
          : ir::isSigned(call.parameter(1)) ? builder.CreateSIToFP(value, lane)
                                            : builder.CreateUIToFP(value, lane);
  return builder.CreateInsertElement(call.arguments[0], value, uint64_t{0});
}

Value *maskOf(IntrinsicCall &call, CmpInst::Predicate predicate) {
  return maskFromLanes(call, call.builder.CreateCmp(predicate, call.arguments[0], call.arguments[1]));
}

Value *compare(IntrinsicCall &call) { return maskOf(call, static_cast<CmpInst::Predicate>(call.rule.id)); }

/// The rule has the predicate for signed lanes.
Value *compareIntegers(IntrinsicCall &call) {
  auto predicate = static_cast<CmpInst::Predicate>(call.rule.id);
  return maskOf(call, onSigned(call.method) ? predicate : llvm::ICmpInst::getUnsignedPredicate(predicate));
}

Value *compareLowest(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *lanes = builder.CreateCmp(static_cast<CmpInst::Predicate>(call.rule.id), call.arguments[0], call.arguments[1]);
  return builder.CreateZExt(builder.CreateExtractElement(lanes, uint64_t{0}), call.resultType());
}

/// By FloatComparisonMode. The second sixteen differ only in the exceptions that they signal, which .NET masks.
constexpr CmpInst::Predicate modes[] = {
    CmpInst::FCMP_OEQ, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_UNO,  CmpInst::FCMP_UNE, CmpInst::FCMP_UGE,
    CmpInst::FCMP_UGT, CmpInst::FCMP_ORD, CmpInst::FCMP_UEQ, CmpInst::FCMP_ULT,  CmpInst::FCMP_ULE, CmpInst::FCMP_FALSE,
    CmpInst::FCMP_ONE, CmpInst::FCMP_OGE, CmpInst::FCMP_OGT, CmpInst::FCMP_TRUE,
};

Value *compareByConstantMode(IntrinsicCall &call) { return maskOf(call, modes[immediateOf(call)]); }

Value *compareByMode(IntrinsicCall &call) {
  call.fn.throwIf(call.builder.CreateICmpUGE(call.arguments[2], call.builder.getInt8(2 * std::size(modes))),
                  managed::Faults::ArgumentOutOfRange);
  return withImmediate<compareByConstantMode, std::size(modes) - 1>(call);
}

constexpr IntrinsicRule rules[] = {
    {"Abs", always, absolute},
    {"Add", onReals, binary, Instruction::FAdd},
    {"Add", always, binary, Instruction::Add},
    {"AddSaturate", onSigned, direct, id::sadd_sat},
    {"AddSaturate", always, direct, id::uadd_sat},
    {"AddScalar", always, lowestOnly<binary, 2>, Instruction::FAdd},
    instruction("AddSubtract", "addsub.*"),
    instruction("Average", "pavg.*"),
    {"Divide", always, binary, Instruction::FDiv},
    {"DivideScalar", always, lowestOnly<binary, 2>, Instruction::FDiv},
    instruction("DotProduct", "dp*", withImmediate<callInstruction>),
    instruction("HorizontalAdd", "{hadd.,phadd.[wd]}*"),
    instruction("HorizontalAddSaturate", "phadd.sw*"),
    instruction("HorizontalSubtract", "{hsub.,phsub.[wd]}*"),
    instruction("HorizontalSubtractSaturate", "phsub.sw*"),
    instruction("Max", "max.p*", callInstruction, onReals),
    {"Max", onSigned, direct, id::smax},
    {"Max", always, direct, id::umax},
    instruction("MaxScalar", "max.s?"),
    instruction("Min", "min.p*", callInstruction, onReals),
    {"Min", onSigned, direct, id::smin},
    {"Min", always, direct, id::umin},
    instruction("MinHorizontal", "phminposuw"),
    instruction("MinScalar", "min.s?"),
    instruction("MultipleSumAbsoluteDifferences", "mpsadbw", withImmediate<callInstruction, 63>),
    {"Multiply", onReals, binary, Instruction::FMul},
    {"Multiply", always, multiplyEvenLanes},
    instruction("MultiplyAddAdjacent", "pmadd*"),
    instruction("MultiplyHigh", "pmulh.w*", callInstruction, onSigned),
    instruction("MultiplyHigh", "pmulhu.w*"),
    instruction("MultiplyHighRoundScale", "pmul.hr.sw*"),
    {"MultiplyLow", always, binary, Instruction::Mul},
    {"MultiplyScalar", always, lowestOnly<binary, 2>, Instruction::FMul},
    instruction("Reciprocal", "rcp.ps*"),
    instruction("ReciprocalScalar", "rcp.ss", lowestOnly<callInstruction, 1>),
    instruction("ReciprocalSqrt", "rsqrt.ps*"),
    instruction("ReciprocalSqrtScalar", "rsqrt.ss", lowestOnly<callInstruction, 1>),
    instruction("Sign", "psign.*"),
    {"Subtract", onReals, binary, Instruction::FSub},
    {"Subtract", always, binary, Instruction::Sub},
    {"SubtractSaturate", onSigned, direct, id::ssub_sat},
    {"SubtractSaturate", always, direct, id::usub_sat},
    {"SubtractScalar", always, lowestOnly<binary, 2>, Instruction::FSub},
    instruction("SumAbsoluteDifferences", "psad.bw*"),

    {"Ceiling", always, direct, id::ceil},
    {"CeilingScalar", always, lowestOnly<direct, 1>, id::ceil},
    {"Floor", always, direct, id::floor},
    {"FloorScalar", always, lowestOnly<direct, 1>, id::floor},
    {"RoundCurrentDirection", always, direct, id::nearbyint},
    {"RoundCurrentDirectionScalar", always, lowestOnly<direct, 1>, id::nearbyint},
    {"RoundToNearestInteger", always, direct, id::roundeven},
    {"RoundToNearestIntegerScalar", always, lowestOnly<direct, 1>, id::roundeven},
    {"RoundToNegativeInfinity", always, direct, id::floor},
    {"RoundToNegativeInfinityScalar", always, lowestOnly<direct, 1>, id::floor},
    {"RoundToPositiveInfinity", always, direct, id::ceil},
    {"RoundToPositiveInfinityScalar", always, lowestOnly<direct, 1>, id::ceil},
    {"RoundToZero", always, direct, id::trunc},
    {"RoundToZeroScalar", always, lowestOnly<direct, 1>, id::trunc},
    {"Sqrt", always, direct, id::sqrt},
    {"SqrtScalar", always, lowestOnly<direct, 1>, id::sqrt},

    {"MultiplyAdd", always, direct, id::fma},
    {"MultiplyAddScalar", always, lowestOnly<direct, 3>, id::fma},
    {"MultiplyAddNegated", always, negating<direct, Product>, id::fma},
    {"MultiplyAddNegatedScalar", always, lowestOnly<negating<direct, Product>, 3>, id::fma},
    {"MultiplySubtract", always, negating<direct, Addend>, id::fma},
    {"MultiplySubtractScalar", always, lowestOnly<negating<direct, Addend>, 3>, id::fma},
    {"MultiplySubtractNegated", always, negating<direct, Product | Addend>, id::fma},
    {"MultiplySubtractNegatedScalar", always, lowestOnly<negating<direct, Product | Addend>, 3>, id::fma},
    instruction("MultiplyAddSubtract", "vfmaddsub.*"),
    instruction("MultiplySubtractAdd", "vfmaddsub.*", negating<callInstruction, Addend>),

    {"And", always, bitwise, Instruction::And},
    {"AndNot", always, bitwise<true>, Instruction::And},
    {"Or", always, bitwise, Instruction::Or},
    {"Xor", always, bitwise, Instruction::Xor},
    instruction("ShiftLeftLogical", "{psll,pslli}.*"),
    instruction("ShiftLeftLogicalVariable", "psllv.*"),
    instruction("ShiftRightArithmetic", "{psra,psrai}.*"),
    instruction("ShiftRightArithmeticVariable", "psrav.*"),
    instruction("ShiftRightLogical", "{psrl,psrli}.*"),
    instruction("ShiftRightLogicalVariable", "psrlv.*"),
    instruction("TestC", "vtestc.*", callInstruction, onReals),
    instruction("TestC", "ptestc*"),
    instruction("TestNotZAndNotC", "vtestnzc.*", callInstruction, onReals),
    instruction("TestNotZAndNotC", "ptestnzc*"),
    instruction("TestZ", "vtestz.*", callInstruction, onReals),
    instruction("TestZ", "ptestz*"),

    {"ConvertScalarToVector128Double", always, convertIntoLowestLane},
    {"ConvertScalarToVector128Single", always, convertIntoLowestLane},
    instruction("ConvertToInt32", "cvts?2si"),
    instruction("ConvertToInt32WithTruncation", "cvtts?2si"),
    instruction("ConvertToInt64", "cvts?2si64"),
    instruction("ConvertToInt64WithTruncation", "cvtts?2si64"),
    instruction("ConvertToVector128Int32", "cvt{,.}p?2dq*"),
    instruction("ConvertToVector128Int32WithTruncation", "cvtt{,.}p?2dq*"),
    instruction("ConvertToVector128Single", "{cvtpd2ps,cvt.pd2.ps.256}"),
    instruction("ConvertToVector256Int32", "cvt.ps2dq.256"),
    instruction("ConvertToVector256Int32WithTruncation", "cvtt.ps2dq.256"),
    instruction("PackSignedSaturate", "packss*"),
    instruction("PackUnsignedSaturate", "packus*"),

    {"Compare", always, compareByMode},
    {"CompareScalar", always, lowestOnly<compareByMode, 3>},
    {"CompareEqual", onReals, compare, CmpInst::FCMP_OEQ},
    {"CompareEqual", always, compare, CmpInst::ICMP_EQ},
    {"CompareGreaterThan", onReals, compare, CmpInst::FCMP_OGT},
    {"CompareGreaterThan", always, compareIntegers, CmpInst::ICMP_SGT},
    {"CompareGreaterThanOrEqual", onReals, compare, CmpInst::FCMP_OGE},
    {"CompareGreaterThanOrEqual", always, compareIntegers, CmpInst::ICMP_SGE},
    {"CompareLessThan", onReals, compare, CmpInst::FCMP_OLT},
    {"CompareLessThan", always, compareIntegers, CmpInst::ICMP_SLT},
    {"CompareLessThanOrEqual", onReals, compare, CmpInst::FCMP_OLE},
    {"CompareLessThanOrEqual", always, compareIntegers, CmpInst::ICMP_SLE},
    {"CompareNotEqual", onReals, compare, CmpInst::FCMP_UNE},
    {"CompareNotEqual", always, compare, CmpInst::ICMP_NE},
    {"CompareNotGreaterThan", always, compare, CmpInst::FCMP_ULE},
    {"CompareNotGreaterThanOrEqual", always, compare, CmpInst::FCMP_ULT},
    {"CompareNotLessThan", always, compare, CmpInst::FCMP_UGE},
    {"CompareNotLessThanOrEqual", always, compare, CmpInst::FCMP_UGT},
    {"CompareOrdered", always, compare, CmpInst::FCMP_ORD},
    {"CompareUnordered", always, compare, CmpInst::FCMP_UNO},
    {"CompareScalarEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_OEQ},
    {"CompareScalarGreaterThan", always, lowestOnly<compare, 2>, CmpInst::FCMP_OGT},
    {"CompareScalarGreaterThanOrEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_OGE},
    {"CompareScalarLessThan", always, lowestOnly<compare, 2>, CmpInst::FCMP_OLT},
    {"CompareScalarLessThanOrEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_OLE},
    {"CompareScalarNotEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_UNE},
    {"CompareScalarNotGreaterThan", always, lowestOnly<compare, 2>, CmpInst::FCMP_ULE},
    {"CompareScalarNotGreaterThanOrEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_ULT},
    {"CompareScalarNotLessThan", always, lowestOnly<compare, 2>, CmpInst::FCMP_UGE},
    {"CompareScalarNotLessThanOrEqual", always, lowestOnly<compare, 2>, CmpInst::FCMP_UGT},
    {"CompareScalarOrdered", always, lowestOnly<compare, 2>, CmpInst::FCMP_ORD},
    {"CompareScalarUnordered", always, lowestOnly<compare, 2>, CmpInst::FCMP_UNO},
    {"CompareScalarOrderedEqual", always, compareLowest, CmpInst::FCMP_OEQ},
    {"CompareScalarOrderedGreaterThan", always, compareLowest, CmpInst::FCMP_OGT},
    {"CompareScalarOrderedGreaterThanOrEqual", always, compareLowest, CmpInst::FCMP_OGE},
    {"CompareScalarOrderedLessThan", always, compareLowest, CmpInst::FCMP_OLT},
    {"CompareScalarOrderedLessThanOrEqual", always, compareLowest, CmpInst::FCMP_OLE},
    {"CompareScalarOrderedNotEqual", always, compareLowest, CmpInst::FCMP_UNE},
    {"CompareScalarUnorderedEqual", always, compareLowest, CmpInst::FCMP_OEQ},
    {"CompareScalarUnorderedGreaterThan", always, compareLowest, CmpInst::FCMP_OGT},
    {"CompareScalarUnorderedGreaterThanOrEqual", always, compareLowest, CmpInst::FCMP_OGE},
    {"CompareScalarUnorderedLessThan", always, compareLowest, CmpInst::FCMP_OLT},
    {"CompareScalarUnorderedLessThanOrEqual", always, compareLowest, CmpInst::FCMP_OLE},
    {"CompareScalarUnorderedNotEqual", always, compareLowest, CmpInst::FCMP_UNE},

    instruction("CarrylessMultiply", "pclmulqdq*", withImmediate<callInstruction, 31>),
    instruction("Decrypt", "aesdec"),
    instruction("DecryptLast", "aesdeclast"),
    instruction("Encrypt", "aesenc"),
    instruction("EncryptLast", "aesenclast"),
    instruction("InverseMixColumns", "aesimc"),
    instruction("KeygenAssist", "aeskeygenassist", withImmediate<callInstruction>),
};

} // namespace

std::span<const IntrinsicRule> x86ArithmeticRules() { return rules; }

} // namespace monocc
