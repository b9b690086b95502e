#include "monocc/intrinsics/x86.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsX86.h>

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::Value;

bool isRounded(Method *method) {
  return method->signature().parameters.back()->is("System.Runtime.Intrinsics.X86", "FloatRoundingMode");
}

bool isWidest(Method *method) { return method->signature().result->is("System.Runtime.Intrinsics", "Vector512`1"); }
Type *resultElementOf(Method *method) { return method->signature().result->arguments[0]; }
bool givesReals(Method *method) { return ir::isReal(ir::kindOf(resultElementOf(method))); }
bool onRealsGivesSigned(Method *method) { return onReals(method) && ir::isSigned(resultElementOf(method)); }
bool convertsSigned(Method *method) {
  Type *value = method->signature().parameters[1];
  return !value->isPrimitive() || ir::isSigned(value);
}

template <bool (*...Tests)(Method *)> bool all(Method *method) { return (Tests(method) && ...); }

// Immediates

/// An immediate that is declared with a maximum throws above it.
template <Emit Inner, unsigned Maximum, unsigned Mask = Maximum> Value *withImmediateUpTo(IntrinsicCall &call) {
  call.fn.throwIf(call.builder.CreateICmpUGT(call.arguments.back(), call.builder.getInt8(Maximum)),
                  managed::Faults::ArgumentOutOfRange);
  return withImmediate<Inner, Mask>(call);
}

/// FloatRoundingMode has the processor's own numbers: the direction, and a bit that suppresses exceptions.
constexpr unsigned directionMask = 3, noExceptions = 8;

template <Emit Inner> Value *withoutExceptions(IntrinsicCall &call) {
  call.arguments.back() = call.builder.getInt32(noExceptions | immediateOf(call));
  return Inner(call);
}

/// For a method that may end in a FloatRoundingMode.
template <Emit Inner = callInstruction> Value *rounded(IntrinsicCall &call) {
  return isRounded(call.method)
             ? withImmediateUpTo<withoutExceptions<Inner>, noExceptions | directionMask, directionMask>(call)
             : Inner(call);
}

// Arithmetic

/// Where there is no vector for the upper lanes, they are the operand's own.
template <Emit Inner> Value *withUpper(IntrinsicCall &call) {
  if (call.arguments.size() == 1 || !call.arguments[1]->getType()->isVectorTy())
    call.arguments.insert(call.arguments.begin(), call.arguments[0]);
  return Inner(call);
}

Value *fuseScalars(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(call.arguments[0]->getType()->isFloatTy() ? id::x86_avx512_vfmadd_f32
                                                                                : id::x86_avx512_vfmadd_f64,
                                      call.arguments);
}

template <unsigned Negated> Value *fuseLowest(IntrinsicCall &call) {
  Value *upper = call.arguments[0];
  for (Value *&argument : llvm::drop_end(call.arguments))
    argument = call.builder.CreateExtractElement(argument, uint64_t{0});
  return call.builder.CreateInsertElement(upper, negating<fuseScalars, Negated>(call), uint64_t{0});
}

Value *rotate(IntrinsicCall &call) {
  llvm::Type *type = call.resultType();
  Value *count = call.arguments[1];
  if (!count->getType()->isVectorTy())
    count = call.builder.CreateVectorSplat(countOf(type), call.builder.CreateZExt(count, type->getScalarType()));
  call.arguments = {call.arguments[0], call.arguments[0], count};
  return direct(call);
}

Value *classifyLowest(IntrinsicCall &call) {
  return call.builder.CreateInsertElement(llvm::Constant::getNullValue(call.resultType()),
                                          call.builder.CreateExtractElement(callInstruction(call), uint64_t{0}),
                                          uint64_t{0});
}

// Conversions

/// Converts as many lanes as both vectors have. Any others of the result are zero.
Value *convertLanes(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *type = call.resultType();
  unsigned count = std::min(countOf(type), countOf(call.arguments[0]->getType()));
  Value *lanes = builder.CreateShuffleVector(call.arguments[0], llvm::createSequentialMask(0, count, 0));
  llvm::Type *converted = llvm::FixedVectorType::get(type->getScalarType(), count);
  lanes = builder.CreateCast(llvm::CastInst::getCastOpcode(lanes, onSigned(call.method), converted, true), lanes,
                             converted);

  llvm::SmallVector<int, 64> kept;
  for (unsigned index = 0; index < countOf(type); ++index)
    kept.push_back(static_cast<int>(std::min(index, count)));
  return builder.CreateShuffleVector(lanes, llvm::Constant::getNullValue(converted), kept);
}

Value *narrowWithSaturation(IntrinsicCall &call) {
  Value *&lanes = call.arguments[0];
  unsigned wide = lanes->getType()->getScalarSizeInBits(), narrow = call.resultType()->getScalarSizeInBits();
  auto limit = [&](id::ID operation, const llvm::APInt &bound) {
    lanes = call.builder.CreateBinaryIntrinsic(operation, lanes, llvm::ConstantInt::get(lanes->getType(), bound));
  };
  if (onSigned(call.method)) {
    limit(id::smin, llvm::APInt::getSignedMaxValue(narrow).sext(wide));
    limit(id::smax, llvm::APInt::getSignedMinValue(narrow).sext(wide));
  } else {
    limit(id::umin, llvm::APInt::getMaxValue(narrow).zext(wide));
  }
  return convertLanes(call);
}

Value *roundIntegers(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(onSigned(call.method) ? id::x86_avx512_sitofp_round : id::x86_avx512_uitofp_round,
                                      {call.resultType(), call.arguments[0]->getType()}, call.arguments);
}

// Masks

/// .NET passes a mask as a vector, of which each lane's top bit counts.
Value *lanesOf(IntrinsicCall &call, Value *mask) {
  auto *bits = llvm::VectorType::getInteger(llvm::cast<llvm::VectorType>(mask->getType()));
  return call.builder.CreateIsNeg(call.builder.CreateBitCast(mask, bits));
}

Value *blend(IntrinsicCall &call) {
  return call.builder.CreateSelect(lanesOf(call, call.arguments[2]), call.arguments[1], call.arguments[0]);
}

Value *moveUnderMask(IntrinsicCall &call) {
  call.arguments = {call.arguments[2], call.arguments[0], lanesOf(call, call.arguments[1])};
  return direct(call);
}

/// The arguments are an address, a mask, and the lanes to store or to keep. With no lane in use, any address will do.
Value *accessUnderMask(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *address = call.arguments[0], *mask = lanesOf(call, call.arguments[1]), *lanes = call.arguments[2];
  call.fn.throwIf(builder.CreateAnd(builder.CreateIsNull(address), builder.CreateOrReduce(mask)),
                  managed::Faults::NullReference);
  const llvm::Align any(1);
  switch (call.rule.id) {
  case id::masked_load: return builder.CreateMaskedLoad(lanes->getType(), address, any, mask, lanes);
  case id::masked_expandload: return builder.CreateMaskedExpandLoad(lanes->getType(), address, any, mask, lanes);
  case id::masked_store: return builder.CreateMaskedStore(lanes, address, any, mask);
  default: return builder.CreateMaskedCompressStore(lanes, address, any, mask);
  }
}

constexpr Emit byImmediate = withImmediate<callInstruction>, byNibble = withImmediateUpTo<callInstruction, 15>;

/// A name with a `*` comes after those that it would otherwise take.
constexpr IntrinsicRule rules[] = {
    instruction("Add", "add.p*", rounded, isRounded),
    instruction("AddScalar", "add.s?.round", rounded),
    instruction("Divide", "div.p*", rounded, isRounded),
    instruction("DivideScalar", "div.s?.round", rounded),
    instruction("Multiply", "mul.p*", rounded, isRounded),
    instruction("MultiplyScalar", "mul.s?.round", rounded),
    instruction("Sqrt", "sqrt.p*", rounded, isRounded),
    instruction("SqrtScalar", "sqrt.s?", rounded),
    instruction("Subtract", "sub.p*", rounded, isRounded),
    instruction("SubtractScalar", "sub.s?.round", rounded),

    instruction("FusedMultiplyAdd", "vfmadd.p*", rounded),
    instruction("FusedMultiplyAddNegated", "vfmadd.p*", rounded<negating<callInstruction, Product>>),
    instruction("FusedMultiplyAddSubtract", "vfmaddsub.*", rounded),
    instruction("FusedMultiplySubtract", "vfmadd.p*", rounded<negating<callInstruction, Addend>>),
    instruction("FusedMultiplySubtractAdd", "vfmaddsub.*", rounded<negating<callInstruction, Addend>>),
    instruction("FusedMultiplySubtractNegated", "vfmadd.p*", rounded<negating<callInstruction, Product | Addend>>),
    {"FusedMultiplyAddScalar", always, rounded<fuseLowest<0>>},
    {"FusedMultiplyAddNegatedScalar", always, rounded<fuseLowest<Product>>},
    {"FusedMultiplySubtractScalar", always, rounded<fuseLowest<Addend>>},
    {"FusedMultiplySubtractNegatedScalar", always, rounded<fuseLowest<Product | Addend>>},

    instruction("Classify", "fpclass.p*", byImmediate),
    instruction("ClassifyScalar", "fpclass.p*", withImmediate<classifyLowest>),
    instruction("Fixup", "fixupimm.p*", byImmediate),
    instruction("FixupScalar", "fixupimm.s?", byImmediate),
    instruction("GetExponent", "getexp.p*"),
    instruction("GetExponentScalar", "getexp.s?", withUpper<callInstruction>),
    instruction("GetMantissa", "getmant.p*", byNibble),
    instruction("GetMantissaScalar", "getmant.s?", withUpper<byNibble>),
    instruction("Range", "range.p*", byNibble),
    instruction("RangeScalar", "range.s?", byNibble),
    instruction("Reciprocal14", "rcp14.p*"),
    instruction("Reciprocal14Scalar", "rcp14.s?", withUpper<callInstruction>),
    instruction("ReciprocalSqrt14", "rsqrt14.p*"),
    instruction("ReciprocalSqrt14Scalar", "rsqrt14.s?", withUpper<callInstruction>),
    instruction("Reduce", "reduce.p*", byImmediate),
    instruction("ReduceScalar", "reduce.s?", withUpper<byImmediate>),
    instruction("RoundScale", "rndscale.p*", byImmediate),
    instruction("RoundScaleScalar", "rndscale.s?", withUpper<byImmediate>),
    instruction("Scale", "scalef.p*", rounded),
    instruction("ScaleScalar", "scalef.s?", rounded),

    instruction("DetectConflicts", "conflict.*"),
    instruction("GaloisFieldAffineTransform", "vgf2p8affineqb.*", byImmediate),
    instruction("GaloisFieldAffineTransformInverse", "vgf2p8affineinvqb.*", byImmediate),
    instruction("GaloisFieldMultiply", "vgf2p8mulb.*"),
    instruction("MultiplyWideningAndAdd", "vpdp{bus,wss}d.*"),
    instruction("MultiplyWideningAndAddSaturate", "vpdp{bus,wss}ds.*"),
    instruction("MultiShift", "pmultishift.*"),
    {"RotateLeft*", always, rotate, id::fshl},
    {"RotateRight*", always, rotate, id::fshr},
    instruction("SumAbsoluteDifferencesInBlock32", "dbpsadbw.*", byImmediate),
    instruction("TernaryLogic", "pternlog.*", byImmediate),

    instruction("PermuteVar2x64", "vpermilvar.*"),
    instruction("PermuteVar4x32", "vpermilvar.*"),
    instruction("PermuteVar*x2", "vpermi2var.*"),
    instruction("PermuteVar*", "permvar.*"),

    instruction("ConvertScalarToVector128*", "cvt{si2s?32,si2s?64,sd2ss.round}", rounded,
                all<isRounded, convertsSigned>),
    instruction("ConvertScalarToVector128*", "cvtusi*", rounded, isRounded),
    instruction("ConvertToInt*", "vcvts?2si*", rounded),
    instruction("ConvertToUInt*WithTruncation", "cvtts?2usi*"),
    instruction("ConvertToUInt*", "vcvts?2usi*", rounded),
    {"ConvertToVector*WithSaturation", always, narrowWithSaturation},
    instruction("ConvertToVector*WithTruncation", "cvttp?2[dq]q.*", callInstruction, onRealsGivesSigned),
    instruction("ConvertToVector*WithTruncation", "cvttp?2u[dq]q.*"),
    {"ConvertToVector*", all<onIntegers, isRounded>, rounded<roundIntegers>},
    {"ConvertToVector*", onIntegers, convertLanes},
    instruction("ConvertToVector*", "cvtp?2p?.512", rounded, givesReals),
    instruction("ConvertToVector*", "cvtp?2[dq]q.*", rounded, onRealsGivesSigned),
    instruction("ConvertToVector*", "cvtp?2u[dq]q.*", rounded),

    {"BlendVariable", isWidest, blend}, // .NET gives narrower vectors the older instructions.
    {"Compress", always, moveUnderMask, id::x86_avx512_mask_compress},
    {"Expand", always, moveUnderMask, id::x86_avx512_mask_expand},
    {"CompressStore", always, accessUnderMask, id::masked_compressstore},
    {"ExpandLoad", always, accessUnderMask, id::masked_expandload},
    {"MaskLoad*", always, accessUnderMask, id::masked_load},
    {"MaskStore*", always, accessUnderMask, id::masked_store},
};

} // namespace

std::span<const IntrinsicRule> x86Avx512Rules() { return rules; }

} // namespace monocc
