#include "monocc/intrinsics/intrinsic_table.h"

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::Value;

/// `Count` parameters of the result's own type.
template <size_t Count, bool (*IsKind)(ir::Kind)> bool uniform(Method *method) {
  const Signature &signature = method->signature();
  return signature.result->isPrimitive() && IsKind(ir::kindOf(signature.result)) &&
         signature.parameters == std::vector(Count, signature.result);
}

template <size_t Count> constexpr auto reals = uniform<Count, ir::isReal>;
template <size_t Count> constexpr auto integers = uniform<Count, ir::isInteger>;

bool takesInteger(Method *method) {
  const std::vector<Type *> &parameters = method->signature().parameters;
  return !parameters.empty() && parameters[0]->isPrimitive() && ir::isInteger(ir::kindOf(parameters[0]));
}

bool isWideProduct(Method *method) {
  const std::vector<Type *> &parameters = method->signature().parameters;
  return parameters.size() == 3 && parameters[0] == parameters[1] && parameters[0]->layout().size == 8;
}

Value *direct(IntrinsicCall &call) {
  return call.builder.CreateIntrinsic(call.rule.id, {call.arguments[0]->getType()}, call.arguments);
}

Value *realMinMax(IntrinsicCall &call) {
  if (!call.fn.usesFastMath())
    return direct(call);
  // A compare and a select is one instruction on x86, but ignores .NET's rules for NaN and for -0.
  llvm::IRBuilderBase::FastMathFlagGuard restore(call.builder);
  call.builder.clearFastMathFlags();
  Value *left = call.arguments[0], *right = call.arguments[1];
  auto predicate = call.rule.id == id::maximum ? llvm::CmpInst::FCMP_OGT : llvm::CmpInst::FCMP_OLT;
  return call.builder.CreateSelect(call.builder.CreateFCmp(predicate, left, right), left, right);
}

template <id::ID Signed, id::ID Unsigned> Value *bySign(IntrinsicCall &call) {
  id::ID chosen = ir::isSigned(call.parameter(0)) ? Signed : Unsigned;
  return call.builder.CreateBinaryIntrinsic(chosen, call.arguments[0], call.arguments[1]);
}

Value *countBits(IntrinsicCall &call) {
  if (call.rule.id != id::ctpop)
    call.arguments.push_back(call.builder.getFalse()); // Zero is a valid input.
  return call.builder.CreateZExtOrTrunc(direct(call), call.resultType());
}

Value *integerLog2(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *value = builder.CreateOr(call.arguments[0], 1); // By convention, Log2(0) is 0.
  Value *zeros = builder.CreateBinaryIntrinsic(id::ctlz, value, builder.getTrue());
  return builder.CreateTrunc(builder.CreateXor(zeros, value->getType()->getIntegerBitWidth() - 1), call.resultType());
}

Value *rotate(IntrinsicCall &call) {
  Value *value = call.arguments[0];
  call.arguments = {value, value, call.builder.CreateZExt(call.arguments[1], value->getType())};
  return direct(call);
}

Value *swapBytes(IntrinsicCall &call) { return call.resultType()->isIntegerTy(8) ? call.arguments[0] : direct(call); }

Value *wideProduct(IntrinsicCall &call) {
  auto &builder = call.builder;
  auto extend = [&](size_t index) {
    return builder.CreateIntCast(call.arguments[index], builder.getInt128Ty(), ir::isSigned(call.parameter(0)));
  };
  Value *product = builder.CreateMul(extend(0), extend(1));
  builder.CreateStore(builder.CreateTrunc(product, builder.getInt64Ty()), call.arguments[2]);
  return builder.CreateTrunc(builder.CreateLShr(product, 64), builder.getInt64Ty());
}

constexpr IntrinsicRule realRules[] = {
    {"Abs", reals<1>, direct, id::fabs},
    {"Acos", reals<1>, direct, id::acos},
    {"Asin", reals<1>, direct, id::asin},
    {"Atan", reals<1>, direct, id::atan},
    {"Atan2", reals<2>, direct, id::atan2},
    {"Ceiling", reals<1>, direct, id::ceil},
    {"CopySign", reals<2>, direct, id::copysign},
    {"Cos", reals<1>, direct, id::cos},
    {"Cosh", reals<1>, direct, id::cosh},
    {"Exp", reals<1>, direct, id::exp},
    {"Floor", reals<1>, direct, id::floor},
    {"FusedMultiplyAdd", reals<3>, direct, id::fma},
    {"Log", reals<1>, direct, id::log},
    {"Log10", reals<1>, direct, id::log10},
    {"Log2", reals<1>, direct, id::log2},
    {"MultiplyAddEstimate", reals<3>, multiplyAddEstimate, id::fma},
    {"Pow", reals<2>, direct, id::pow},
    {"Round", reals<1>, direct, id::roundeven}, // .NET sends ties to the even neighbour.
    {"Sin", reals<1>, direct, id::sin},
    {"Sinh", reals<1>, direct, id::sinh},
    {"Sqrt", reals<1>, direct, id::sqrt},
    {"Tan", reals<1>, direct, id::tan},
    {"Tanh", reals<1>, direct, id::tanh},
    {"Truncate", reals<1>, direct, id::trunc},
};

constexpr IntrinsicRule realMinMaxRules[] = {
    {"Max", reals<2>, realMinMax, id::maximum}, // Not maxnum: a NaN operand must win.
    {"MaxNumber", reals<2>, direct, id::maximumnum},
    {"Min", reals<2>, realMinMax, id::minimum},
    {"MinNumber", reals<2>, direct, id::minimumnum},
};

constexpr IntrinsicRule integerRules[] = {
    {"Max", integers<2>, bySign<id::smax, id::umax>},
    {"Min", integers<2>, bySign<id::smin, id::umin>},
};

constexpr IntrinsicRule productRules[] = {{"BigMul", isWideProduct, wideProduct}};

constexpr IntrinsicRule saturatingRules[] = {
    {"Add", integers<2>, bySign<id::sadd_sat, id::uadd_sat>},
    {"Subtract", integers<2>, bySign<id::ssub_sat, id::usub_sat>},
};

constexpr IntrinsicRule bitRules[] = {
    {"LeadingZeroCount", takesInteger, countBits, id::ctlz},  {"TrailingZeroCount", takesInteger, countBits, id::cttz},
    {"PopCount", takesInteger, countBits, id::ctpop},         {"Log2", takesInteger, integerLog2},
    {"RotateLeft", takesInteger, rotate, id::fshl},           {"RotateRight", takesInteger, rotate, id::fshr},
    {"ReverseEndianness", integers<1>, swapBytes, id::bswap},
};

} // namespace

/// Without the instruction, .NET multiplies and adds; llvm.fmuladd would not promise to fuse with it.
Value *multiplyAddEstimate(IntrinsicCall &call) {
  if (call.fn.module.options.hasFma)
    return direct(call);
  return call.builder.CreateFAdd(call.builder.CreateFMul(call.arguments[0], call.arguments[1]), call.arguments[2]);
}

std::vector<IntrinsicGroup> mathIntrinsics() {
  return {{{"Math", "MathF", "Double", "Single"}, realRules},
          {{"Math", "MathF", "Double", "Single"}, realMinMaxRules, isNotSpirv},
          {{"Math"}, integerRules},
          {{"Math"}, productRules, isNotSpirv},
          {{"Monocc.Saturating"}, saturatingRules},
          {{"BitOperations", "BinaryPrimitives"}, bitRules}};
}

} // namespace monocc
