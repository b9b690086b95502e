#include "monocc/facts/indirect_calls.h"

#include "frontend/types/type_system.h"

namespace monocc {

using ir::Op;

Type *staticTypeOf(const ir::Function &body, ir::ValueId reference) {
  const ir::Instruction &value = body[reference];
  Type *type = value.op == Op::LoadLocal                         ? body.locals[value.local()].type
               : value.op == Op::Load || value.op == Op::Extract ? value.type
               : value.signature                                 ? value.signature->result
                                                                 : nullptr;
  return type && type->isReference() ? type : nullptr;
}

Type *typeTestedBy(const ir::Function &body, const ir::Instruction &call) {
  if (call.op != Op::Call || call.operands.size() != 2)
    return nullptr;
  const ir::Instruction &record = body[call.operands[1]];
  if (record.op != Op::Address || record.symbol.kind() != ir::Symbol::Kind::Type)
    return nullptr;
  using namespace managed::Casts;
  Type *type = record.symbol.type();
  auto isCalled = [&](const ManagedHelper &helper) { return call.symbol.method() == type->system.helper(helper); };
  return std::ranges::any_of(std::array{AsAny, AsAnyOrAsk, AsInterface, AsInterfaceOrAsk}, isCalled) ? type : nullptr;
}

bool canBeGuarded(const ir::Function &body, const ir::Instruction &call) {
  return call.op == Op::CallVirtual || call.op == Op::CallIndirect || typeTestedBy(body, call);
}

bool isPassedAlike(const Signature &call, const Signature &target) {
  auto isAlike = [](Type *left, Type *right) { return left == right || (left->isReference() && right->isReference()); };
  return call.kind == target.kind && isAlike(call.result, target.result) &&
         std::ranges::equal(call.parameters, target.parameters, isAlike);
}

bool DelegateKind::canCallDirectly(Method *target) const {
  Method *invoke = type->method("Invoke");
  return isPassedAlike(isOpen ? invoke->signature() : invoke->flatSignature(), target->flatSignature());
}

std::optional<DelegateKind> delegateCalledBy(const ir::Function &body, const ir::Instruction &call) {
  if (body.method->role == Method::Role::DelegateOpen)
    return DelegateKind{body.method->owner, true};

  const ir::Instruction &code = body[call.operands[0]];
  Type *first = call.signature->parameters.empty() ? nullptr : call.signature->parameters[0];
  if (code.op != Op::Load || body[code.operands[0]].op != Op::FieldAddress || !first || !first->isDelegate())
    return std::nullopt;
  const Signature &invoke = first->method("Invoke")->flatSignature();
  if (call.signature->kind != invoke.kind || call.signature->result != invoke.result ||
      call.signature->parameters != invoke.parameters)
    return std::nullopt;
  return DelegateKind{first, false};
}

std::vector<NewDelegate> delegatesMadeBy(const ir::Function &body) {
  std::vector<NewDelegate> made;
  if (!body.contains(Op::NewObject))
    return made;
  body.forEachInstruction([&](const ir::Instruction &store) {
    if (store.op != Op::Store || body[store.operands[0]].op != Op::FieldAddress)
      return;
    const ir::Instruction &field = body[store.operands[0]], &object = body[field.operands[0]];
    const ir::Instruction *code = &body[store.operands[1]];
    if (code->op == Op::Convert)
      code = &body[code->operands[0]];
    bool isVirtual = code->op == Op::VirtualAddress;
    bool namesMethod = isVirtual || (code->op == Op::Address && code->symbol.kind() == ir::Symbol::Kind::Code);
    if (object.op != Op::NewObject || !namesMethod || !object.symbol.type()->isDelegate())
      return;
    Type *type = object.symbol.type();
    DelegateKind kind{type, field.offset() == type->field("_methodPtrAux")->offset()};
    made.push_back({kind, code->symbol.method(), &object, isVirtual});
  });
  return made;
}

} // namespace monocc
