#include "monocc/intrinsics/intrinsics.h"

#include "frontend/types/layout.h"
#include "monocc/intrinsics/arm.h"
#include "monocc/intrinsics/x86.h"

namespace monocc {
namespace {

struct Entry {
  const IntrinsicRule *rule;
  bool (*isFor)(const Target &);
};

/// The name by which groups know the method's type; empty if it can have no intrinsics.
std::string ownerNameOf(Method *method) {
  if (method->role != Method::Role::Declared || !method->isStatic())
    return "";
  const TypeDefinition &owner = method->definition->owner;
  if (owner.assembly.isCoreLib())
    return std::string(owner.name.name);
  return owner.assembly.name == "Monocc" && owner.name.space == "Monocc" ? owner.fullName() : "";
}

const Entry *findEntry(Method *method) {
  using Key = std::pair<std::string_view, std::string_view>;
  static const auto table = [] {
    boost::unordered_flat_map<Key, std::vector<Entry>> all;
    for (const auto &groups : {mathIntrinsics(), atomicIntrinsics(), vectorIntrinsics(), kernelIntrinsics()})
      for (const IntrinsicGroup &group : groups)
        for (std::string_view type : group.types)
          for (const IntrinsicRule &rule : group.rules)
            all[{type, rule.method}].push_back({&rule, group.isFor});
    return all;
  }();
  auto found = table.find(Key(ownerNameOf(method), method->name()));
  if (found == table.end())
    return nullptr;
  auto entry =
      std::ranges::find_if(found->second, [&](const Entry &candidate) { return candidate.rule->accepts(method); });
  return entry == found->second.end() ? nullptr : &*entry;
}

const IntrinsicRule &ruleFor(Method *method) {
  return *(isInX86Class(method)   ? findX86Rule(method)
           : isInArmClass(method) ? findArmRule(method)
                                  : findEntry(method)->rule);
}

/// Within an intrinsic a tuple of vectors is an array of them. Null for any other type.
llvm::Type *vectorTupleType(Type *type, llvm::LLVMContext &context) {
  bool isTuple = type->arguments.size() > 1 && simdSize(*type->arguments[0]) != 0;
  return isTuple ? llvm::ArrayType::get(abi::vectorType(type->arguments[0], context), type->arguments.size()) : nullptr;
}

} // namespace

bool isPlainInteger(Type *type) {
  return type->isPrimitive() && ir::isInteger(ir::kindOf(type)) && type->code != ElementType::Boolean &&
         type->code != ElementType::Char;
}

bool isIntrinsic(Method *method, const Target &target) {
  if (isInX86Class(method))
    return hasX86Class(method->definition->owner, target) && findX86Rule(method);
  if (isInArmClass(method))
    return hasArmClass(method->definition->owner, target) && findArmRule(method);
  const Entry *entry = findEntry(method);
  return entry && entry->isFor(target);
}

ImportOptions importOptionsFor(const Target &libraryTarget, const Target &userTarget) {
  auto hasInstructionSet = [=](const TypeDefinition &type, bool isForLibrary) {
    const Target &target = isForLibrary ? libraryTarget : userTarget;
    return (hasX86Class(type, target) && !(isForLibrary && isNewerThanAvx2(type))) || hasArmClass(type, target);
  };
  // These slow their clock for the widest vectors, so .NET does not call those accelerated there.
  constexpr std::string_view throttling[] = {"skylake-avx512", "cascadelake", "cooperlake", "cannonlake"};
  bool hasWidest = userTarget.has("avx512bw") && !llvm::is_contained(throttling, userTarget.cpu());
  bool hasVectors = libraryTarget.has("sse2") || libraryTarget.has("neon");
  return {.isIntrinsic =
              [=](Method *method) { return isIntrinsic(method, isInX86Class(method) ? userTarget : libraryTarget); },
          .hasInstructionSet = hasInstructionSet,
          .acceleratedVectorSize = hasWidest    ? 64
                                   : hasVectors ? libraryTarget.vectorSize()
                                                : 0,
          .acceleratesVector64 = libraryTarget.has("neon")};
}

bool needsMoreThan(const Target &target, const ir::Function &body) {
  auto isLacking = [&](Method *method) {
    return isInX86Class(method) && !hasX86Class(method->definition->owner, target);
  };
  bool needsMore = isLacking(body.method) || (body.method->owner->is("System.Runtime.Intrinsics", "Vector512") &&
                                              body.method->name() == "get_IsHardwareAccelerated");
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    needsMore |= instruction.op == ir::Op::Intrinsic && isLacking(instruction.symbol.method());
  });
  return needsMore;
}

llvm::Type *IntrinsicCall::resultType() const {
  Type *type = method->signature().result;
  if (llvm::Type *tuple = vectorTupleType(type, builder.getContext()))
    return tuple;
  const abi::Shape &shape = fn.module.shapeOf(type);
  return shape.isInMemory ? abi::vectorType(type, builder.getContext()) : shape.pieces[0].type;
}

// A Vector512 is kept in memory, like any large struct, and is a vector only within an intrinsic. The optimiser removes
// the loads and stores between one and the next.
Parts lowerIntrinsic(FunctionContext &fn, const ir::Instruction &op) {
  const llvm::Align alignment(pointerSize);
  Method *method = op.symbol.method();
  IntrinsicCall call{fn, fn.builder, ruleFor(method), method, {}};
  for (size_t i = 0; i < op.operands.size(); ++i) {
    Type *type = call.parameter(i);
    llvm::Type *whole = vectorTupleType(type, fn.module.context);
    if (!whole && fn.module.shapeOf(type).isInMemory)
      whole = abi::vectorType(type, fn.module.context);
    call.arguments.push_back(whole ? fn.builder.CreateAlignedLoad(whole, fn.inMemory(type, fn.parts(op, i)), alignment)
                                   : fn.narrow(fn.operand(op, i), type));
  }
  llvm::Value *result = call.rule.emit(call);
  Type *type = method->signature().result;
  if (type->isVoid())
    return {};
  if (fn.module.shapeOf(type).isInMemory || result->getType()->isArrayTy()) {
    llvm::Value *copy = fn.temporary(type);
    fn.builder.CreateAlignedStore(result, copy, alignment);
    return fn.module.shapeOf(type).isInMemory ? Parts{copy} : fn.load(type, copy);
  }
  if (!result->getType()->isStructTy())
    return {fn.widen(result, type)};
  Parts tuple;
  for (unsigned i = 0; i < result->getType()->getStructNumElements(); ++i)
    tuple.push_back(fn.builder.CreateExtractValue(result, i));
  return tuple;
}

} // namespace monocc
