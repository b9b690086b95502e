// Arithmetic with C#'s exact meaning: integers wrap, shifts are masked, division is guarded, and casts saturate.
#include "monocc/lower/function_context.h"

#include <bit>
#include <cmath>

namespace monocc {

using ir::Op;
using llvm::CmpInst;
using llvm::Value;

namespace {

Value *checkedArithmetic(FunctionContext &fn, const ir::Instruction &op, Value *left, Value *right) {
  using namespace llvm::Intrinsic;
  bool isUnsigned = op.has(ir::Unsigned);
  ID id = op.op == Op::Add        ? (isUnsigned ? uadd_with_overflow : sadd_with_overflow)
          : op.op == Op::Subtract ? (isUnsigned ? usub_with_overflow : ssub_with_overflow)
                                  : (isUnsigned ? umul_with_overflow : smul_with_overflow);
  Value *pair = fn.builder.CreateBinaryIntrinsic(id, left, right);
  fn.throwIf(fn.builder.CreateExtractValue(pair, 1), managed::Faults::Overflow);
  return fn.builder.CreateExtractValue(pair, 0);
}

void checkDivision(FunctionContext &fn, Value *dividend, Value *divisor, bool isUnsigned) {
  auto &builder = fn.builder;
  auto *constant = llvm::dyn_cast<llvm::ConstantInt>(divisor);
  fn.throwIf(builder.CreateIsNull(divisor), managed::Faults::DivideByZero);
  if (isUnsigned || (constant && !constant->isMinusOne()))
    return;
  unsigned width = dividend->getType()->getIntegerBitWidth();
  fn.throwIf(builder.CreateAnd(builder.CreateICmpEQ(divisor, builder.getInt(llvm::APInt::getAllOnes(width))),
                               builder.CreateICmpEQ(dividend, builder.getInt(llvm::APInt::getSignedMinValue(width)))),
             managed::Faults::Overflow);
}

llvm::Instruction::BinaryOps opcodeOf(const ir::Instruction &op) {
  using llvm::Instruction;
  bool isReal = ir::isReal(op.kind), isUnsigned = op.has(ir::Unsigned);
  switch (op.op) {
  case Op::Add: return isReal ? Instruction::FAdd : Instruction::Add;
  case Op::Subtract: return isReal ? Instruction::FSub : Instruction::Sub;
  case Op::Multiply: return isReal ? Instruction::FMul : Instruction::Mul;
  case Op::Divide: return isReal ? Instruction::FDiv : isUnsigned ? Instruction::UDiv : Instruction::SDiv;
  case Op::Remainder: return isReal ? Instruction::FRem : isUnsigned ? Instruction::URem : Instruction::SRem;
  case Op::And: return Instruction::And;
  case Op::Or: return Instruction::Or;
  case Op::Xor: return Instruction::Xor;
  case Op::ShiftLeft: return Instruction::Shl;
  default: return isUnsigned ? Instruction::LShr : Instruction::AShr;
  }
}

void checkIntegerRange(FunctionContext &fn, Value *value, bool isSourceSigned, unsigned width, bool isSigned) {
  auto &builder = fn.builder;
  unsigned sourceWidth = value->getType()->getIntegerBitWidth();
  if (width < sourceWidth) {
    Value *kept =
        builder.CreateIntCast(builder.CreateTrunc(value, builder.getIntNTy(width)), value->getType(), isSigned);
    fn.throwIf(builder.CreateICmpNE(kept, value), managed::Faults::Overflow);
  }
  // The top bit means a negative number to one side and a large one to the other.
  if (isSourceSigned ? !isSigned && width >= sourceWidth : isSigned && width <= sourceWidth)
    fn.throwIf(builder.CreateIsNeg(value), managed::Faults::Overflow);
}

Value *realToInteger(FunctionContext &fn, Value *value, unsigned width, bool isSigned, bool isChecked) {
  auto &builder = fn.builder;
  if (isChecked) {
    Value *whole = builder.CreateUnaryIntrinsic(llvm::Intrinsic::trunc, value);
    double limit = std::ldexp(1, static_cast<int>(width) - isSigned);
    Value *below = builder.CreateFCmpULT(whole, llvm::ConstantFP::get(value->getType(), isSigned ? -limit : 0));
    fn.throwIf(builder.CreateOr(below, builder.CreateFCmpOGE(whole, llvm::ConstantFP::get(value->getType(), limit))),
               managed::Faults::Overflow);
  }
  // To a small type, .NET 10 saturates to int and then drops the upper bits.
  auto id = isSigned || width < 32 ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
  Value *result = builder.CreateIntrinsic(id, {builder.getIntNTy(std::max(width, 32U)), value->getType()}, {value});
  return builder.CreateTrunc(result, builder.getIntNTy(width));
}

} // namespace

Value *lowerNumber(llvm::IRBuilder<> &builder, const ir::Instruction &op) {
  if (ir::isReal(op.kind))
    return llvm::ConstantFP::get(op.kind == ir::Kind::F32 ? builder.getFloatTy() : builder.getDoubleTy(), op.real());
  return llvm::ConstantInt::getSigned(op.kind == ir::Kind::I32 ? builder.getInt32Ty() : builder.getInt64Ty(),
                                      op.integer());
}

Value *uncheckedBinary(llvm::IRBuilder<> &builder, const ir::Instruction &op, Value *left, Value *right) {
  if (op.op == Op::ShiftLeft || op.op == Op::ShiftRight)
    right = builder.CreateZExt(builder.CreateAnd(right, left->getType()->getIntegerBitWidth() - 1), left->getType());
  return builder.CreateBinOp(opcodeOf(op), left, right);
}

Value *uncheckedConvert(llvm::IRBuilder<> &builder, const ir::Instruction &op, Value *value) {
  llvm::Type *target = abi::scalarType(op.type, builder.getContext());
  bool isSourceSigned = !op.has(ir::Unsigned);
  if (value->getType()->isFloatingPointTy())
    return builder.CreateFPCast(value, target);
  if (ir::isReal(op.kind))
    return isSourceSigned ? builder.CreateSIToFP(value, target) : builder.CreateUIToFP(value, target);
  value = builder.CreateIntCast(value, target, isSourceSigned);
  return op.kind == ir::Kind::I32 ? builder.CreateIntCast(value, builder.getInt32Ty(), ir::isSigned(op.type)) : value;
}

Value *lowerBinary(FunctionContext &fn, const ir::Instruction &op) {
  Value *left = fn.operand(op, 0), *right = fn.operand(op, 1);
  if (op.has(ir::Checked))
    return checkedArithmetic(fn, op, left, right);
  if ((op.op == Op::Divide || op.op == Op::Remainder) && ir::isInteger(op.kind))
    checkDivision(fn, left, right, op.has(ir::Unsigned));
  return uncheckedBinary(fn.builder, op, left, right);
}

Value *lowerCompare(FunctionContext &fn, const ir::Instruction &op) {
  // By ir::Comparison, and then: signed, unsigned, ordered, unordered.
  constexpr CmpInst::Predicate predicates[][4] = {
      {CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ, CmpInst::FCMP_UEQ},
      {CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_ONE, CmpInst::FCMP_UNE},
      {CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT, CmpInst::FCMP_ULT},
      {CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE, CmpInst::FCMP_ULE},
      {CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT, CmpInst::FCMP_UGT},
      {CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE, CmpInst::FCMP_UGE},
  };
  CmpInst::Predicate predicate =
      predicates[static_cast<size_t>(op.comparison())][2 * ir::isReal(fn.source(op, 0).kind) + op.has(ir::Unsigned)];
  return fn.builder.CreateZExt(fn.builder.CreateCmp(predicate, fn.operand(op, 0), fn.operand(op, 1)),
                               fn.builder.getInt32Ty());
}

Value *lowerConvert(FunctionContext &fn, const ir::Instruction &op) {
  auto &builder = fn.builder;
  Value *value = fn.operand(op, 0);
  ir::Kind from = fn.source(op, 0).kind;
  bool isSourceSigned = !op.has(ir::Unsigned);
  if (ir::isAddress(op.kind))
    return ir::isAddress(from)
               ? value
               : builder.CreateIntToPtr(builder.CreateSExt(value, builder.getInt64Ty()), fn.module.pointerType);
  if (ir::isAddress(from))
    value = builder.CreatePtrToInt(value, builder.getInt64Ty());
  if (ir::isReal(op.kind))
    return uncheckedConvert(builder, op, value);
  unsigned width = abi::scalarType(op.type, fn.module.context)->getIntegerBitWidth();
  if (ir::isReal(from))
    return fn.widen(realToInteger(fn, value, width, ir::isSigned(op.type), op.has(ir::Checked)), op.type);
  if (op.has(ir::Checked))
    checkIntegerRange(fn, value, isSourceSigned, width, ir::isSigned(op.type));
  return uncheckedConvert(builder, op, value);
}

/// For an address that is computed, as in `p[i]`, the first test is of `p`, which stays the same throughout a loop.
static Value *isNull(FunctionContext &fn, const ir::Instruction &check) {
  auto &builder = fn.builder;
  if (fn.staticValue(fn.source(check, 0)).isObject)
    return builder.getFalse();

  const ir::Instruction *user = &check;
  while (fn.source(*user, 0).op == Op::Offset)
    user = &fn.source(*user, 0);
  Value *isBaseNull = builder.CreateIsNull(fn.operand(*user, 0));
  if (user == &check)
    return isBaseNull;

  // Null with a large offset is one way to write an address.
  constexpr uint64_t nullPageSize = 4096;
  Value *address = builder.CreatePtrToInt(fn.operand(check, 0), builder.getInt64Ty());
  return builder.CreateAnd(isBaseNull, builder.CreateICmpULT(address, builder.getInt64(nullPageSize)));
}

void lowerCheck(FunctionContext &fn, const ir::Instruction &op) {
  auto &builder = fn.builder;
  Value *value = fn.operand(op, 0);
  if (op.op == Op::CheckNull)
    return fn.throwIf(isNull(fn, op), managed::Faults::NullReference);
  if (op.op == Op::CheckFinite)
    return fn.throwIf(builder.createIsFPClass(value, llvm::fcNan | llvm::fcInf), managed::Faults::NotFinite);
  // Compared unsigned, a negative index is too large, so one test covers both ends.
  Value *length = builder.CreateZExt(fn.operand(op, 1), value->getType());
  fn.throwIf(builder.CreateICmpUGE(value, length, "outside"), managed::Faults::IndexOutOfRange);
}

} // namespace monocc
