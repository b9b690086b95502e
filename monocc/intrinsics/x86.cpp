#include "monocc/intrinsics/x86.h"

#include "monocc/intrinsics/intrinsics.h"

#include <llvm/Support/GlobPattern.h>

namespace monocc {
namespace {

namespace id = llvm::Intrinsic;
using llvm::Value;

constexpr std::string_view x86Namespace = "System.Runtime.Intrinsics.X86";

struct InstructionSet {
  std::string_view name, feature;
  /// What its nested `V256` and `V512` need besides the vectors' own extension, if it is more.
  std::string_view wideFeature = {};
};

/// The classes that are complete, with those nested in them.
constexpr InstructionSet olderSets[] = {
    {"X86Base", "sse2"},  {"Sse", "sse"},      {"Sse2", "sse2"},    {"Sse3", "sse3"},
    {"Ssse3", "ssse3"},   {"Sse41", "sse4.1"}, {"Sse42", "sse4.2"}, {"Avx", "avx"},
    {"Avx2", "avx2"},     {"Fma", "fma"},      {"Bmi1", "bmi"},     {"Bmi2", "bmi2"},
    {"Popcnt", "popcnt"}, {"Lzcnt", "lzcnt"},  {"Aes", "aes"},      {"Pclmulqdq", "pclmul", "vpclmulqdq"},
};
/// .NET has the first four together or not at all, as has every processor with `avx512vl`.
constexpr InstructionSet newerSets[] = {
    {"Avx512F", "avx512vl"},       {"Avx512BW", "avx512vl"},     {"Avx512CD", "avx512vl"},
    {"Avx512DQ", "avx512vl"},      {"Avx512Vbmi", "avx512vbmi"}, {"Avx512Vbmi2", "avx512vbmi2"},
    {"Avx10v1", "avx10.1"},        {"AvxVnni", "avxvnni"},       {"Gfni", "gfni"},
    {"X86Serialize", "serialize"},
};

const TypeDefinition *outermost(const TypeDefinition *type) {
  return type->enclosing ? outermost(type->enclosing) : type;
}

const InstructionSet *findSet(std::span<const InstructionSet> sets, const TypeDefinition &type) {
  auto found = std::ranges::find(sets, outermost(&type)->name.name, &InstructionSet::name);
  return found == sets.end() ? nullptr : &*found;
}

/// The extension that a nested class's vectors need. Empty for any other class.
std::string_view extensionForWidth(const TypeDefinition &type) {
  return type.name.name == "V256" ? "avx" : type.name.name == "V512" ? "avx512vl" : "";
}

struct Instruction {
  llvm::StringRef mnemonic;
  id::ID id;
  bool isAvx512;
};

/// AVX-512's come last, so an older one is taken if it fits as well.
const std::vector<Instruction> &instructions() {
  static const auto all = [] {
    constexpr llvm::StringRef extensions[] = {"sse", "sse2", "sse3", "ssse3", "sse41", "sse42",
                                              "avx", "avx2", "fma",  "bmi",   "aesni"};
    std::vector<Instruction> found, ofAvx512;
    for (id::ID candidate = 1; candidate < id::num_intrinsics; ++candidate) {
      llvm::StringRef name = id::getBaseName(candidate);
      if (!name.consume_front("llvm.x86.") || id::isOverloaded(candidate))
        continue;
      auto [extension, rest] = name.split('.');
      if (name.consume_front("avx512.mask.") || name.consume_front("avx512."))
        ofAvx512.push_back({name, candidate, true});
      else
        found.push_back({llvm::is_contained(extensions, extension) ? rest : name, candidate, false});
    }
    llvm::append_range(found, ofAvx512);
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

/// How well the call's arguments fit the instruction, as a product of `fitOf`. `arguments` gets one for each parameter.
unsigned arrangeArguments(const IntrinsicCall &call, const Instruction &instruction, llvm::FunctionType *type,
                          llvm::SmallVectorImpl<Value *> &arguments) {
  constexpr unsigned currentRounding = 4;
  unsigned fit = 1;
  auto left = call.arguments;
  for (llvm::Type *parameter : type->params()) {
    // In AVX-512, the lanes for a mask to keep, the mask and the rounding may come anywhere among the arguments.
    bool isMask = instruction.isAvx512 && (parameter->isIntegerTy(8) || parameter->isIntegerTy(16));
    auto *next = !instruction.isAvx512 ? left.begin() : llvm::find_if(left, [&](Value *given) {
      return !isMask && given->getType()->isVectorTy() == parameter->isVectorTy();
    });
    if (next != left.end()) {
      fit *= fitOf((*next)->getType(), parameter);
      arguments.push_back(*next);
      left.erase(next);
    } else if (instruction.isAvx512 && (parameter->isVectorTy() || parameter->isIntegerTy())) {
      arguments.push_back(isMask                    ? llvm::Constant::getAllOnesValue(parameter)
                          : parameter->isVectorTy() ? llvm::Constant::getNullValue(parameter)
                                                    : llvm::ConstantInt::get(parameter, currentRounding));
    } else {
      return 0;
    }
  }
  return left.empty() ? fit : 0;
}

/// A vector of truth values stands for a mask of as many lanes.
unsigned fitOfResult(llvm::Type *wanted, llvm::Type *given) {
  return given->isIntOrIntVectorTy(1) ? countOf(given) == countOf(wanted) : fitOf(wanted, given);
}

bool matches(std::string_view pattern, std::string_view name) {
  size_t star = pattern.find('*');
  return star == std::string_view::npos
             ? pattern == name
             : name.starts_with(pattern.substr(0, star)) && name.ends_with(pattern.substr(star + 1));
}

} // namespace

bool isInX86Class(Method *method) {
  if (method->role != Method::Role::Declared || !method->isStatic())
    return false;
  const TypeDefinition &type = method->definition->owner;
  return type.assembly.isCoreLib() && outermost(&type)->name.space == x86Namespace;
}

bool isNewerThanAvx2(const TypeDefinition &type) {
  return findSet(newerSets, type) || !extensionForWidth(type).empty();
}

bool hasX86Class(const TypeDefinition &type, const Target &target) {
  if (!target.triple().isX86() || outermost(&type)->name.space != x86Namespace)
    return false;
  const InstructionSet *older = findSet(olderSets, type), *set = older ? older : findSet(newerSets, type);
  if (!set || !target.has(set->feature))
    return false;
  std::string_view extension = extensionForWidth(type);
  return extension.empty() || (target.has(extension) && (set->wideFeature.empty() || target.has(set->wideFeature)));
}

const IntrinsicRule *findX86Rule(Method *method) {
  if (isNewerThanAvx2(method->definition->owner))
    for (const IntrinsicRule &rule : x86Avx512Rules())
      if (matches(rule.method, method->name()) && rule.accepts(method))
        return &rule;
  for (std::span<const IntrinsicRule> rules : {x86ScalarRules(), x86MoveRules(), x86ArithmeticRules()})
    for (const IntrinsicRule &rule : rules)
      if (rule.method == method->name() && rule.accepts(method))
        return &rule;
  return nullptr;
}

Value *maskFromLanes(IntrinsicCall &call, Value *lanes) {
  auto *type = llvm::cast<llvm::VectorType>(call.resultType());
  return call.builder.CreateBitCast(call.builder.CreateSExt(lanes, llvm::VectorType::getInteger(type)), type);
}

Type *firstElementOf(Method *method) {
  Type *type = method->signature().parameters[0];
  return type->isPointer() ? type->element : type->arguments.empty() ? type : type->arguments[0];
}

Value *callInstruction(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *result = call.method->signature().result->isVoid() ? builder.getVoidTy() : call.resultType();
  llvm::GlobPattern pattern = llvm::cantFail(llvm::GlobPattern::create(call.rule.pattern, /*MaxSubPatterns=*/8));
  bool hasAvx512 = isNewerThanAvx2(call.method->definition->owner);
  id::ID best = id::not_intrinsic;
  unsigned bestFit = 0;
  llvm::SmallVector<Value *> arguments;
  for (const Instruction &candidate : instructions()) {
    if ((candidate.isAvx512 && !hasAvx512) || !pattern.match(candidate.mnemonic))
      continue;
    llvm::FunctionType *type = id::getType(builder.getContext(), candidate.id);
    llvm::SmallVector<Value *> arranged;
    if (unsigned fit = fitOfResult(result, type->getReturnType()) * arrangeArguments(call, candidate, type, arranged);
        fit > bestFit)
      std::tie(best, bestFit, arguments) = std::tuple(candidate.id, fit, std::move(arranged));
  }
  if (best == id::not_intrinsic)
    throw std::logic_error(fmt::format("no instruction fits '{}'", call.method->symbolName()));

  for (auto [argument, parameter] : llvm::zip_equal(arguments, id::getType(builder.getContext(), best)->params()))
    argument = bridge(builder, argument, parameter);
  Value *value = builder.CreateIntrinsic(best, arguments);
  return value->getType()->isIntOrIntVectorTy(1) ? maskFromLanes(call, value) : bridge(builder, value, result);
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
