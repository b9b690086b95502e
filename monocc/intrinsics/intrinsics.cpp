#include "monocc/intrinsics/intrinsics.h"

#include "monocc/intrinsics/intrinsic_table.h"

namespace monocc {
namespace {

const IntrinsicRule *findRule(Method *method) {
  using Key = std::pair<std::string_view, std::string_view>;
  static const auto table = [] {
    boost::unordered_flat_map<Key, std::vector<const IntrinsicRule *>> all;
    for (const auto &groups : {mathIntrinsics(), atomicIntrinsics(), vectorIntrinsics()})
      for (const IntrinsicGroup &group : groups)
        for (std::string_view type : group.types)
          for (const IntrinsicRule &rule : group.rules)
            all[{type, rule.method}].push_back(&rule);
    return all;
  }();
  if (method->role != Method::Role::Declared || !method->isStatic() || !method->definition->owner.assembly.isCoreLib())
    return nullptr;
  auto found = table.find(Key(method->definition->owner.name.name, method->name()));
  if (found == table.end())
    return nullptr;
  auto rule =
      std::ranges::find_if(found->second, [&](const IntrinsicRule *candidate) { return candidate->accepts(method); });
  return rule == found->second.end() ? nullptr : *rule;
}

} // namespace

bool isIntrinsic(Method *method) { return findRule(method); }

Parts lowerIntrinsic(FunctionContext &fn, const ir::Instruction &op) {
  Method *method = op.symbol.method();
  IntrinsicCall call{fn, fn.builder, *findRule(method), method, {}};
  for (size_t i = 0; i < op.operands.size(); ++i)
    call.arguments.push_back(fn.narrow(fn.operand(op, i), call.parameter(i)));
  llvm::Value *result = call.rule.emit(call);
  Type *type = method->signature().result;
  return type->isVoid() ? Parts{} : Parts{fn.widen(result, type)};
}

} // namespace monocc
