#include "monocc/intrinsics/x86.h"

#include "monocc/intrinsics/intrinsics.h"

#include <llvm/Support/GlobPattern.h>

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::Value;

constexpr std::string_view x86Namespace = "System.Runtime.Intrinsics.X86";

/// The classes that are complete, with their nested X64, and the feature that each needs.
constexpr std::pair<std::string_view, std::string_view> classes[] = {
    {"X86Base", "sse2"},  {"Sse", "sse"},      {"Sse2", "sse2"},    {"Sse3", "sse3"},
    {"Ssse3", "ssse3"},   {"Sse41", "sse4.1"}, {"Sse42", "sse4.2"}, {"Avx", "avx"},
    {"Avx2", "avx2"},     {"Fma", "fma"},      {"Bmi1", "bmi"},     {"Bmi2", "bmi2"},
    {"Popcnt", "popcnt"}, {"Lzcnt", "lzcnt"},  {"Aes", "aes"},      {"Pclmulqdq", "pclmul"},
};

struct Instruction {
  llvm::StringRef mnemonic;
  id::ID id;
};

const std::vector<Instruction> &instructions() {
  static const auto all = [] {
    constexpr llvm::StringRef extensions[] = {"sse", "sse2", "sse3", "ssse3", "sse41", "sse42",
                                              "avx", "avx2", "fma",  "bmi",   "aesni"};
    std::vector<Instruction> found;
    for (id::ID candidate = 1; candidate < id::num_intrinsics; ++candidate) {
      llvm::StringRef name = id::getBaseName(candidate);
      if (!name.consume_front("llvm.x86.") || id::isOverloaded(candidate))
        continue;
      if (auto [extension, rest] = name.split('.'); rest.empty() || llvm::is_contained(extensions, extension))
        found.push_back({rest.empty() ? name : rest, candidate});
    }
    return found;
  }();
  return all;
}

/// 2 for the same type, 1 for one that a cast bridges, and 0 for any other.
unsigned fitOf(llvm::Type *given, llvm::Type *wanted) {
  if (given == wanted)
    return 2;
  if (given->isVectorTy() && wanted->isVectorTy())
    return given->getPrimitiveSizeInBits() == wanted->getPrimitiveSizeInBits();
  return given->isIntegerTy() && wanted->isIntegerTy();
}

Value *bridge(llvm::IRBuilder<> &builder, Value *value, llvm::Type *type) {
  return type->isIntegerTy() ? builder.CreateZExtOrTrunc(value, type) : builder.CreateBitCast(value, type);
}

} // namespace

bool isInX86Class(Method *method) {
  if (method->role != Method::Role::Declared || !method->isStatic())
    return false;
  const TypeDefinition &type = method->definition->owner;
  return type.assembly.isCoreLib() && (type.enclosing ? *type.enclosing : type).name.space == x86Namespace;
}

bool hasX86Class(const TypeDefinition &type, const Target &target) {
  const QualifiedName &name = type.enclosing && type.name.name == "X64" ? type.enclosing->name : type.name;
  return target.triple().isX86() && name.space == x86Namespace && std::ranges::any_of(classes, [&](const auto &known) {
           return known.first == name.name && target.has(known.second);
         });
}

const IntrinsicRule *findX86Rule(Method *method) {
  for (std::span<const IntrinsicRule> rules : {x86ScalarRules(), x86MoveRules(), x86ArithmeticRules()})
    for (const IntrinsicRule &rule : rules)
      if (rule.method == method->name() && rule.accepts(method))
        return &rule;
  return nullptr;
}

Type *firstElementOf(Method *method) {
  Type *type = method->signature().parameters[0];
  return type->isPointer() ? type->element : type->arguments.empty() ? type : type->arguments[0];
}

Value *callInstruction(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *result = call.method->signature().result->isVoid() ? builder.getVoidTy() : call.resultType();
  llvm::GlobPattern pattern = llvm::cantFail(llvm::GlobPattern::create(call.rule.pattern, /*MaxSubPatterns=*/8));
  id::ID best = id::not_intrinsic;
  unsigned bestFit = 0;
  for (const Instruction &candidate : instructions()) {
    llvm::FunctionType *type =
        pattern.match(candidate.mnemonic) ? id::getType(builder.getContext(), candidate.id) : nullptr;
    if (!type || type->getNumParams() != call.arguments.size())
      continue;
    unsigned fit = fitOf(result, type->getReturnType());
    for (auto [argument, parameter] : llvm::zip_equal(call.arguments, type->params()))
      fit *= fitOf(argument->getType(), parameter);
    if (fit > bestFit)
      std::tie(best, bestFit) = std::pair(candidate.id, fit);
  }
  if (best == id::not_intrinsic)
    throw std::logic_error(fmt::format("no instruction fits '{}'", call.method->symbolName()));
  llvm::SmallVector<Value *> arguments;
  for (auto [argument, parameter] : llvm::zip_equal(call.arguments, id::getType(builder.getContext(), best)->params()))
    arguments.push_back(bridge(builder, argument, parameter));
  return bridge(builder, builder.CreateIntrinsic(best, arguments), result);
}

Value *emitWithImmediate(IntrinsicCall &call, Emit emit, unsigned mask) {
  auto &builder = call.builder;
  auto emitFor = [&](Value *constant) {
    IntrinsicCall variant = call;
    variant.arguments.back() = constant;
    return emit(variant);
  };
  Value *immediate = builder.CreateAnd(call.arguments.back(), mask);
  if (llvm::isa<llvm::ConstantInt>(immediate))
    return emitFor(immediate);
  llvm::SwitchInst *choice = builder.CreateSwitch(immediate, nullptr, mask);
  llvm::BasicBlock *done = call.fn.newBlock("chosen");
  llvm::PHINode *result = llvm::PHINode::Create(call.resultType(), mask + 1, "", done);
  for (unsigned value = 0; value <= mask; ++value) {
    builder.SetInsertPoint(call.fn.newBlock("immediate"));
    if (value == mask)
      choice->setDefaultDest(builder.GetInsertBlock());
    else
      choice->addCase(builder.getInt8(value), builder.GetInsertBlock());
    result->addIncoming(emitFor(builder.getInt8(value)), builder.GetInsertBlock());
    builder.CreateBr(done);
  }
  builder.SetInsertPoint(done);
  return result;
}

} // namespace monocc
