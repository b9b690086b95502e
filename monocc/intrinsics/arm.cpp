// Most of AdvSimd's methods are one operation on lanes, with words in their names that say which lanes. Those words are
// handled here, and the rest of the name finds the rule.
#include "monocc/intrinsics/arm.h"

#include "frontend/support/text.h"
#include "monocc/intrinsics/intrinsics.h"

#include <boost/algorithm/string/erase.hpp>
#include <llvm/Analysis/VectorUtils.h>

namespace monocc {
namespace {

using namespace arm;
using llvm::Value;

constexpr std::string_view armNamespace = "System.Runtime.Intrinsics.Arm";

/// The classes that are complete, with their nested Arm64, and the feature that each needs.
constexpr std::pair<std::string_view, std::string_view> classes[] = {
    {"ArmBase", "neon"}, {"AdvSimd", "neon"}, {"Crc32", "crc"}};

constexpr unsigned registerBits = 128;

struct Form {
  const Rule *rule = nullptr;
  bool bySelectedScalar = false, byScalar = false, isScalar = false, isUpper = false;
};

const Rule *findRule(std::span<const Rule> rules, std::string_view name) {
  auto found = std::ranges::find_if(rules, [&](const Rule &rule) { return matchesGlob(rule.method, name); });
  return found == rules.end() ? nullptr : &*found;
}

Form formOf(Method *method) {
  std::string name(method->name());
  if (const Rule *rule = findRule(moveRules(), name))
    return {rule};

  auto takeWord = [&](std::string_view word) {
    size_t before = name.size();
    boost::erase_first(name, word);
    return name.size() != before;
  };
  Form form{.bySelectedScalar = takeWord("BySelectedScalar"),
            .byScalar = takeWord("ByScalar"),
            .isScalar = takeWord("Scalar"),
            .isUpper = takeWord("Upper")};
  takeWord("Lower");
  form.rule = findRule(arithmeticRules(), name);
  return form;
}

llvm::Type *withLanes(llvm::Type *vector, unsigned count) {
  return llvm::FixedVectorType::get(vector->getScalarType(), count);
}

/// The last vector becomes copies of one of its lanes, as many as the vector before it has.
void spreadMultiplier(Operation &op, bool isSelected) {
  size_t last = op.operands.size() - 1;
  Value *lane = isSelected ? op.takeImmediate(last, countOf(op.operands[last - 1]->getType())) : op.builder.getInt32(0);
  op.operands.back() = op.builder.CreateVectorSplat(countOf(op.operands.end()[-2]->getType()),
                                                    op.builder.CreateExtractElement(op.operands.back(), lane));
}

/// LLVM has few of its intrinsics for single lanes, so this works on a register's worth of copies of the lowest.
Value *emitScalar(Operation &op, Emit emit) {
  llvm::Type *result = op.result;
  unsigned widest = result->getScalarSizeInBits();
  for (Value *operand : op.operands)
    widest = std::max(widest, laneBitsOf(operand));

  unsigned count = registerBits / widest;
  for (Value *&operand : op.operands)
    if (operand->getType()->isVectorTy())
      operand = op.builder.CreateShuffleVector(operand, llvm::SmallVector<int>(count, 0));
  op.result = withLanes(result, count);
  return inLowestLane(op, result, op.builder.CreateExtractElement(emit(op), uint64_t{0}));
}

/// A method that narrows is given the lower half of its result. One that widens reads its narrow operands' upper
/// halves.
Value *emitUpper(Operation &op, Emit emit) {
  if (Value *lower = op.operands[0]; lower->getType()->getPrimitiveSizeInBits() < registerBits) {
    op.operands.erase(op.operands.begin());
    op.result = lower->getType();
    return llvm::concatenateVectors(op.builder, {lower, emit(op)});
  }

  unsigned count = countOf(op.result);
  for (Value *&operand : op.operands)
    if (operand->getType()->isVectorTy() && countOf(operand->getType()) > count)
      operand = op.builder.CreateShuffleVector(operand, llvm::createSequentialMask(count, count, 0));
  return emit(op);
}

Value *emitMethod(IntrinsicCall &call) {
  Form form = formOf(call.method);
  Type *result = call.method->signature().result;
  Operation op{call,  call.builder,  {}, result->isVoid() ? call.builder.getVoidTy() : call.resultType(),
               false, form.rule->ids};
  for (Value *argument : call.arguments) {
    if (!argument->getType()->isArrayTy()) {
      op.operands.push_back(argument);
      continue;
    }
    for (unsigned index = 0; index < argument->getType()->getArrayNumElements(); ++index)
      op.operands.push_back(op.builder.CreateExtractValue(argument, index));
  }
  if (!op.operands.empty())
    op.isSigned = isSigned(op.operands[0]->getType()->isFPOrFPVectorTy() ? result : call.parameter(0));

  if (form.bySelectedScalar || form.byScalar)
    spreadMultiplier(op, form.bySelectedScalar);
  Emit emit = form.rule->emit;
  return form.isScalar ? emitScalar(op, emit) : form.isUpper ? emitUpper(op, emit) : emit(op);
}

} // namespace

bool arm::isSigned(Type *type) { return ir::isSigned(type->arguments.empty() ? type : type->arguments[0]); }

unsigned Operation::id() const {
  bool isReal = !operands.empty() && operands[0]->getType()->isFPOrFPVectorTy();
  unsigned own = isReal && ids.forReals ? ids.forReals : isSigned ? ids.forSigned : ids.forUnsigned;
  return own ? own : ids.forSigned;
}

Value *Operation::takeImmediate(size_t index, unsigned count, unsigned first) {
  Value *immediate = operands[index];
  operands.erase(operands.begin() + index);
  call.fn.throwIf(builder.CreateICmpUGE(builder.CreateSub(immediate, builder.getInt8(first)), builder.getInt8(count)),
                  managed::Faults::ArgumentOutOfRange);
  return immediate;
}

bool isInArmClass(Method *method) {
  if (method->role != Method::Role::Declared || !method->isStatic())
    return false;
  const TypeDefinition &type = method->definition->owner;
  return type.assembly.isCoreLib() && (type.enclosing ? *type.enclosing : type).name.space == armNamespace;
}

bool hasArmClass(const TypeDefinition &type, const Target &target) {
  const QualifiedName &name = type.enclosing && type.name.name == "Arm64" ? type.enclosing->name : type.name;
  return name.space == armNamespace && std::ranges::any_of(classes, [&](const auto &known) {
           return known.first == name.name && target.has(known.second);
         });
}

const IntrinsicRule *findArmRule(Method *method) {
  static constexpr IntrinsicRule all{"", always, emitMethod};
  return formOf(method).rule ? &all : nullptr;
}

} // namespace monocc
