// The portable vector types: Vector64 to Vector512, and Vector<T>. What has no rule here runs its own IL, which builds
// it from these. So does nearly all of Vector2, Vector3 and Vector4, by way of Vector128.
#include "frontend/types/layout.h"
#include "monocc/intrinsics/intrinsic_table.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsAArch64.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::CmpInst;
using llvm::Instruction;
using llvm::Value;

/// The element of a vector, if it is one that .NET supports.
Type *laneOf(Type *type) {
  if (simdSize(*type) == 0)
    return nullptr;
  Type *lane = type->arguments[0];
  return lane->isPrimitive() && lane->code != ElementType::Boolean && lane->code != ElementType::Char ? lane : nullptr;
}

enum Lanes : uint8_t { Any, Integers, Reals };

/// Exactly `Count` parameters, all vectors, and a result that is not a vector or is a supported one.
template <size_t Count, Lanes Kind = Any> bool vectors(Method *method) {
  const Signature &signature = method->signature();
  if (signature.parameters.size() != Count || !std::ranges::all_of(signature.parameters, laneOf))
    return false;
  Type *result = signature.result;
  return (laneOf(result) || result->isPrimitive()) &&
         (Kind == Any || ir::isReal(ir::kindOf(laneOf(signature.parameters[0]))) == (Kind == Reals));
}

bool vectorAndCount(Method *method) {
  const std::vector<Type *> &parameters = method->signature().parameters;
  return parameters.size() == 2 && laneOf(parameters[0]) && parameters[1]->code == ElementType::I4;
}

bool givesVector(Method *method) { return laneOf(method->signature().result); }

bool takesLanes(Method *method) {
  const Signature &signature = method->signature();
  return givesVector(method) &&
         std::ranges::count(signature.parameters, laneOf(signature.result)) == std::ssize(signature.parameters);
}

bool takesHalves(Method *method) {
  return vectors<2>(method) &&
         2 * simdSize(*method->signature().parameters[0]) == simdSize(*method->signature().result);
}

bool onSixteenBytes(Method *method) {
  Type *result = method->signature().result;
  return vectors<2>(method) && simdSize(*result) == 16 && laneOf(result)->layout().size == 1;
}

/// From one of Vector2, Vector3, Vector4 and Vector128<float> to another.
bool changesLength(Method *method) {
  const Signature &signature = method->signature();
  return signature.parameters.size() == 1 && !signature.parameters[0]->is("System.Numerics", "Vector`1");
}

bool isReal(Value *vector) { return vector->getType()->isFPOrFPVectorTy(); }
bool isSigned(const IntrinsicCall &call) { return ir::isSigned(laneOf(call.parameter(0))); }

Value *bitsOf(IntrinsicCall &call, size_t index) {
  Value *vector = call.arguments[index];
  return call.builder.CreateBitCast(vector,
                                    llvm::VectorType::getInteger(llvm::cast<llvm::VectorType>(vector->getType())));
}

Value *asResult(IntrinsicCall &call, Value *vector) { return call.builder.CreateBitCast(vector, call.resultType()); }

/// The rule has the integer opcode. LLVM numbers the one for reals next.
Value *arithmetic(IntrinsicCall &call) {
  static_assert(Instruction::FAdd == Instruction::Add + 1 && Instruction::FSub == Instruction::Sub + 1 &&
                Instruction::FMul == Instruction::Mul + 1 && Instruction::FDiv == Instruction::SDiv + 1);
  auto opcode = static_cast<Instruction::BinaryOps>(call.rule.id + isReal(call.arguments[0]));
  return call.builder.CreateBinOp(opcode, call.arguments[0], call.arguments[1]);
}

/// The first lane at fault decides what is thrown.
Value *divideIntegers(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *dividend = call.arguments[0], *divisor = call.arguments[1];
  auto *type = llvm::cast<llvm::VectorType>(dividend->getType());
  unsigned width = type->getScalarSizeInBits();
  Value *isZero = builder.CreateIsNull(divisor);
  Value *isTooLarge = builder.CreateAnd(
      builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type)),
      builder.CreateICmpEQ(dividend, llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(width))));
  // As in C#, small integers are divided as ints, which cannot overflow, and then wrap.
  bool isSmall = width < 32;
  if (isSigned(call) && !isSmall) {
    Value *overflowsFirst = builder.getFalse();
    for (uint64_t lane = countOf(type); lane-- > 0;)
      overflowsFirst = builder.CreateOr(
          builder.CreateExtractElement(isTooLarge, lane),
          builder.CreateAnd(overflowsFirst, builder.CreateNot(builder.CreateExtractElement(isZero, lane))));
    call.fn.throwIf(overflowsFirst, managed::Faults::Overflow);
  }
  call.fn.throwIf(builder.CreateOrReduce(isZero), managed::Faults::DivideByZero);
  if (!isSigned(call))
    return builder.CreateUDiv(dividend, divisor);
  return builder.CreateSDiv(
      dividend, isSmall ? builder.CreateSelect(isTooLarge, llvm::ConstantInt::get(type, 1), divisor) : divisor);
}

Value *bitwise(IntrinsicCall &call) {
  return asResult(call, call.builder.CreateBinOp(static_cast<Instruction::BinaryOps>(call.rule.id), bitsOf(call, 0),
                                                 bitsOf(call, 1)));
}

Value *complement(IntrinsicCall &call) { return asResult(call, call.builder.CreateNot(bitsOf(call, 0))); }

Value *andNot(IntrinsicCall &call) {
  return asResult(call, call.builder.CreateAnd(bitsOf(call, 0), call.builder.CreateNot(bitsOf(call, 1))));
}

Value *select(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *mask = bitsOf(call, 0);
  return asResult(call, builder.CreateOr(builder.CreateAnd(mask, bitsOf(call, 1)),
                                         builder.CreateAnd(builder.CreateNot(mask), bitsOf(call, 2))));
}

Value *negate(IntrinsicCall &call) {
  return isReal(call.arguments[0]) ? call.builder.CreateFNeg(call.arguments[0])
                                   : call.builder.CreateNeg(call.arguments[0]);
}

Value *shift(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *bits = bitsOf(call, 0);
  llvm::Type *lane = bits->getType()->getScalarType();
  Value *count = builder.CreateZExtOrTrunc(builder.CreateAnd(call.arguments[1], lane->getIntegerBitWidth() - 1), lane);
  bool isLogical = call.rule.id == Instruction::AShr && !isReal(call.arguments[0]) && !isSigned(call);
  auto opcode = isLogical ? Instruction::LShr : static_cast<Instruction::BinaryOps>(call.rule.id);
  return asResult(call, builder.CreateBinOp(opcode, bits, builder.CreateVectorSplat(countOf(bits->getType()), count)));
}

/// The rule has the predicate for reals.
Value *compareLanes(IntrinsicCall &call) {
  auto predicate = static_cast<CmpInst::Predicate>(call.rule.id);
  if (!isReal(call.arguments[0])) {
    predicate = predicate == CmpInst::FCMP_OEQ ? CmpInst::ICMP_EQ
                : predicate == CmpInst::FCMP_UNE
                    ? CmpInst::ICMP_NE
                    : static_cast<CmpInst::Predicate>((isSigned(call) ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT) +
                                                      (predicate - CmpInst::FCMP_OGT));
  }
  return call.builder.CreateCmp(predicate, call.arguments[0], call.arguments[1]);
}

Value *compare(IntrinsicCall &call) {
  return asResult(call, call.builder.CreateSExt(compareLanes(call), bitsOf(call, 0)->getType()));
}
Value *compareAll(IntrinsicCall &call) {
  return call.builder.CreateZExt(call.builder.CreateAndReduce(compareLanes(call)), call.resultType());
}
Value *compareAny(IntrinsicCall &call) {
  return call.builder.CreateZExt(call.builder.CreateOrReduce(compareLanes(call)), call.resultType());
}
Value *pick(IntrinsicCall &call) {
  return call.builder.CreateSelect(compareLanes(call), call.arguments[0], call.arguments[1]);
}

Value *direct(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(call.rule.id, {call.resultType()}, call.arguments);
}

template <id::ID Signed, id::ID Unsigned> Value *bySign(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(isSigned(call) ? Signed : Unsigned, {call.resultType()}, call.arguments);
}

Value *absolute(IntrinsicCall &call) {
  return isSigned(call) ? call.builder.CreateBinaryIntrinsic(id::abs, call.arguments[0], call.builder.getFalse())
                        : call.arguments[0];
}

/// New lanes are zero.
Value *resize(IntrinsicCall &call) {
  Value *vector = call.arguments[0];
  llvm::SmallVector<int> lanes;
  for (unsigned lane = 0; lane < countOf(call.resultType()); ++lane)
    lanes.push_back(std::min(lane, countOf(vector->getType())));
  return call.builder.CreateShuffleVector(vector, llvm::Constant::getNullValue(vector->getType()), lanes);
}

/// Code that has tested for SSSE3 or AdvSimd counts on what its instruction does with an index that is out of range.
Value *shuffleBytes(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(call.resultType(), call.rule.id, call.arguments);
}

/// Reals are added in neighbouring pairs, as .NET adds them.
Value *sum(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *vector = call.arguments[0];
  if (!isReal(vector))
    return builder.CreateAddReduce(vector);
  for (unsigned count = countOf(vector->getType()) / 2; count > 0; count /= 2)
    vector = builder.CreateFAdd(builder.CreateShuffleVector(vector, llvm::createStrideMask(0, 2, count)),
                                builder.CreateShuffleVector(vector, llvm::createStrideMask(1, 2, count)));
  return builder.CreateExtractElement(vector, uint64_t{0});
}

Value *allBitsSet(IntrinsicCall &call) { return llvm::Constant::getAllOnesValue(call.resultType()); }

Value *fromLanes(IntrinsicCall &call) {
  Value *vector = llvm::PoisonValue::get(call.resultType());
  for (uint64_t lane = 0; lane < countOf(call.resultType()); ++lane)
    vector = call.builder.CreateInsertElement(vector, call.arguments[lane % call.arguments.size()], lane);
  return vector;
}

Value *join(IntrinsicCall &call) { return llvm::concatenateVectors(call.builder, call.arguments); }

/// The rule says which: 0 is the lower.
Value *half(IntrinsicCall &call) {
  unsigned count = countOf(call.resultType());
  return call.builder.CreateShuffleVector(call.arguments[0],
                                          llvm::createSequentialMask(call.rule.id * count, count, 0));
}

Value *convertLanes(IntrinsicCall &call, Value *vector) {
  llvm::Type *target = call.resultType();
  bool isTargetSigned = ir::isSigned(laneOf(call.method->signature().result));
  if (isReal(vector) && target->isIntOrIntVectorTy())
    return call.builder.CreateIntrinsic(isTargetSigned ? id::fptosi_sat : id::fptoui_sat, {target, vector->getType()},
                                        {vector});
  return call.builder.CreateCast(llvm::CastInst::getCastOpcode(vector, isSigned(call), target, isTargetSigned), vector,
                                 target);
}

Value *convert(IntrinsicCall &call) { return convertLanes(call, call.arguments[0]); }
Value *widen(IntrinsicCall &call) { return convertLanes(call, half(call)); }
Value *narrow(IntrinsicCall &call) { return convertLanes(call, join(call)); }

/// LLVM makes one instruction of this, whether or not the indices are constant.
Value *shuffle(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *indices = call.arguments[1], *vector = llvm::PoisonValue::get(call.resultType());
  unsigned count = countOf(call.resultType());
  Value *wrapped = builder.CreateAnd(indices, count - 1);
  for (uint64_t lane = 0; lane < count; ++lane)
    vector = builder.CreateInsertElement(
        vector, builder.CreateExtractElement(call.arguments[0], builder.CreateExtractElement(wrapped, lane)), lane);
  return builder.CreateSelect(builder.CreateICmpEQ(indices, wrapped), vector,
                              llvm::Constant::getNullValue(call.resultType()));
}

constexpr IntrinsicRule operatorRules[] = {
    {"op_Addition", vectors<2>, arithmetic, Instruction::Add},
    {"op_Subtraction", vectors<2>, arithmetic, Instruction::Sub},
    {"op_Multiply", vectors<2>, arithmetic, Instruction::Mul},
    {"op_Division", vectors<2, Reals>, arithmetic, Instruction::SDiv},
    {"op_Division", vectors<2, Integers>, divideIntegers},
    {"op_UnaryNegation", vectors<1>, negate},
    {"op_BitwiseAnd", vectors<2>, bitwise, Instruction::And},
    {"op_BitwiseOr", vectors<2>, bitwise, Instruction::Or},
    {"op_ExclusiveOr", vectors<2>, bitwise, Instruction::Xor},
    {"op_OnesComplement", vectors<1>, complement},
    {"op_LeftShift", vectorAndCount, shift, Instruction::Shl},
    {"op_RightShift", vectorAndCount, shift, Instruction::AShr},
    {"op_UnsignedRightShift", vectorAndCount, shift, Instruction::LShr},
    {"op_Equality", vectors<2>, compareAll, CmpInst::FCMP_OEQ},
    {"op_Inequality", vectors<2>, compareAny, CmpInst::FCMP_UNE},
    {"get_AllBitsSet", givesVector, allBitsSet},
};

constexpr IntrinsicRule functionRules[] = {
    {"Create", takesLanes, fromLanes},
    {"Create", takesHalves, join},
    {"GetLower", vectors<1>, half, 0},
    {"GetUpper", vectors<1>, half, 1},
    {"WidenLower", vectors<1>, widen, 0},
    {"WidenUpper", vectors<1>, widen, 1},
    {"Narrow", vectors<2>, narrow},
    {"ConvertToSingle", vectors<1>, convert},
    {"ConvertToDouble", vectors<1>, convert},
    {"ConvertToInt32", vectors<1>, convert},
    {"ConvertToUInt32", vectors<1>, convert},
    {"ConvertToInt64", vectors<1>, convert},
    {"ConvertToUInt64", vectors<1>, convert},
    {"ConvertToInt32Native", vectors<1>, convert},
    {"ConvertToUInt32Native", vectors<1>, convert},
    {"ConvertToInt64Native", vectors<1>, convert},
    {"ConvertToUInt64Native", vectors<1>, convert},
    {"Shuffle", vectors<2>, shuffle},
    {"AndNot", vectors<2>, andNot},
    {"ConditionalSelect", vectors<3>, select},
    {"ExtractMostSignificantBits", vectors<1>, signBits},
    {"Sum", vectors<1>, sum},

    {"Equals", vectors<2>, compare, CmpInst::FCMP_OEQ},
    {"EqualsAny", vectors<2>, compareAny, CmpInst::FCMP_OEQ},
    {"LessThan", vectors<2>, compare, CmpInst::FCMP_OLT},
    {"LessThanAll", vectors<2>, compareAll, CmpInst::FCMP_OLT},
    {"LessThanAny", vectors<2>, compareAny, CmpInst::FCMP_OLT},
    {"LessThanOrEqual", vectors<2>, compare, CmpInst::FCMP_OLE},
    {"LessThanOrEqualAll", vectors<2>, compareAll, CmpInst::FCMP_OLE},
    {"LessThanOrEqualAny", vectors<2>, compareAny, CmpInst::FCMP_OLE},
    {"GreaterThan", vectors<2>, compare, CmpInst::FCMP_OGT},
    {"GreaterThanAll", vectors<2>, compareAll, CmpInst::FCMP_OGT},
    {"GreaterThanAny", vectors<2>, compareAny, CmpInst::FCMP_OGT},
    {"GreaterThanOrEqual", vectors<2>, compare, CmpInst::FCMP_OGE},
    {"GreaterThanOrEqualAll", vectors<2>, compareAll, CmpInst::FCMP_OGE},
    {"GreaterThanOrEqualAny", vectors<2>, compareAny, CmpInst::FCMP_OGE},

    {"Min", vectors<2, Integers>, bySign<id::smin, id::umin>},
    {"Max", vectors<2, Integers>, bySign<id::smax, id::umax>},
    {"MinNative", vectors<2>, pick, CmpInst::FCMP_OLT},
    {"MaxNative", vectors<2>, pick, CmpInst::FCMP_OGT},
    {"AddSaturate", vectors<2, Integers>, bySign<id::sadd_sat, id::uadd_sat>},
    {"SubtractSaturate", vectors<2, Integers>, bySign<id::ssub_sat, id::usub_sat>},
    {"Abs", vectors<1, Reals>, direct, id::fabs},
    {"Abs", vectors<1, Integers>, absolute},
    {"Sqrt", vectors<1, Reals>, direct, id::sqrt},
    {"SquareRoot", vectors<1, Reals>, direct, id::sqrt},
    {"Floor", vectors<1, Reals>, direct, id::floor},
    {"Ceiling", vectors<1, Reals>, direct, id::ceil},
    {"Truncate", vectors<1, Reals>, direct, id::trunc},
    {"Round", vectors<1, Reals>, direct, id::roundeven},
    {"FusedMultiplyAdd", vectors<3, Reals>, direct, id::fma},
    {"MultiplyAddEstimate", vectors<3, Reals>, multiplyAddEstimate, id::fma},
};

constexpr IntrinsicRule numericsRules[] = {
    {"AsVector2", changesLength, resize},
    {"AsVector3", changesLength, resize},
    {"AsVector128", changesLength, resize},
    {"AsVector128Unsafe", changesLength, resize},
};

constexpr IntrinsicRule ssse3Rules[] = {{"ShuffleNative", onSixteenBytes, shuffleBytes, id::x86_ssse3_pshuf_b_128}};
constexpr IntrinsicRule neonRules[] = {{"ShuffleNative", onSixteenBytes, shuffleBytes, id::aarch64_neon_tbl1}};

constexpr IntrinsicRule realMinMaxRules[] = {
    {"Min", vectors<2, Reals>, direct, id::minimum},
    {"Max", vectors<2, Reals>, direct, id::maximum},
};

} // namespace

Value *signBits(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *signs = builder.CreateIsNeg(bitsOf(call, 0));
  return builder.CreateZExt(builder.CreateBitCast(signs, builder.getIntNTy(countOf(signs->getType()))),
                            call.resultType());
}

std::vector<IntrinsicGroup> vectorIntrinsics() {
  std::vector<std::string_view> classes{"Vector64", "Vector128", "Vector256", "Vector512", "Vector"};
  return {{{"Vector64`1", "Vector128`1", "Vector256`1", "Vector512`1", "Vector`1"}, operatorRules},
          {classes, functionRules},
          {classes, realMinMaxRules, isNotSpirv},
          {{"Vector128"}, numericsRules},
          {{"Vector128"}, ssse3Rules, [](const Target &target) { return target.has("ssse3"); }},
          {{"Vector128"}, neonRules, [](const Target &target) { return target.has("neon"); }}};
}

} // namespace monocc
