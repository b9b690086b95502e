#include "frontend/import/emitter.h"

#include "frontend/import/expansions.h"
#include "frontend/import/kernel_registration.h"
#include "frontend/import/tail_calls.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"

namespace monocc {

using namespace ir;

namespace {

std::vector<Value> withReceiver(Value receiver, Values arguments) {
  std::vector<Value> all{receiver};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return all;
}

void requireBody(Method *method) {
  if (method->owner->isOpen || method->hasFlag(MethodFlags::abstract))
    throw InvalidIl(fmt::format("'{}' is abstract or not instantiated", method->name()));
  if (method->signature().kind == CallKind::VarArgs)
    throw Unsupported("variable argument lists (arglist) are not supported");
}

/// CoreCLR gives strings no constructors: `newobj` calls the static `Ctor` with the same parameters.
Method *stringFactoryFor(Method *constructor) {
  Type *string = constructor->owner;
  for (MethodDefinition *candidate : string->definition->methods())
    if (candidate->name == "Ctor" && candidate->formalSignature().parameters == constructor->signature().parameters)
      return string->system.method(string, *candidate);
  throw InvalidIl("no such string constructor");
}

/// Whether one of CoreLib's hash tables is calling its `IEqualityComparer<string>`.
bool comparesStringKeys(Method *caller, Method *callee) {
  auto isCollection = [](const TypeDefinition &type, std::string_view name) {
    return type.assembly.isCoreLib() && type.name == QualifiedName{"System.Collections.Generic", name};
  };
  const TypeDefinition &table = caller->definition->owner;
  return (isCollection(table, "Dictionary`2") || isCollection(table, "HashSet`1")) &&
         isCollection(callee->definition->owner, "IEqualityComparer`1") &&
         callee->owner->arguments[0]->code == ElementType::String;
}

} // namespace

Value Emitter::emitCall(Instruction instruction, Values arguments) {
  const Signature &signature = *instruction.signature;
  if (arguments.size() != signature.parameters.size())
    throw InvalidIl("a call has the wrong number of arguments");
  if (needsTrampoline(*this, instruction))
    return emitTrampolinedCall(*this, instruction, arguments);
  std::vector<ValueId> operands(instruction.operands.begin(), instruction.operands.end());
  operands.reserve(operands.size() + arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i)
    operands.push_back(coerce(arguments[i], signature.parameters[i]).id);
  instruction.operands = operands;
  return resultOf(std::move(instruction), signature.result);
}

Value Emitter::call(Method *callee, Values arguments, uint16_t flags) {
  requireBody(callee);
  const Signature &signature = callee->flatSignature();
  if (provider.options.isIntrinsic(callee))
    return emitCall({.op = Op::Intrinsic, .symbol = Symbol::code(callee), .signature = &signature}, arguments);
  if (std::optional<Value> expanded = expandCall(*this, callee, arguments))
    return *expanded;
  if (Method *patch = provider.patches.replacementFor(callee, method)) {
    Value result = call(patch, arguments, flags & ~Tail);
    return signature.result->isVoid() ? result : coerce(result, signature.result);
  }
  if (const Instruction *constant = provider.constantResult(callee))
    return repeat(*constant);
  return emitCall({.op = Op::Call, .symbol = Symbol::code(callee), .flags = flags, .signature = &signature}, arguments);
}

Value Emitter::callHelper(const ManagedHelper &helper, std::initializer_list<Value> arguments,
                          std::initializer_list<Type *> typeArguments) {
  return call(types.helper(helper, typeArguments), arguments);
}

Method *Emitter::devirtualize(Value receiver, Method *declared) {
  if (!declared->isVirtual() ||
      (!declared->owner->isInterface() && (declared->hasFlag(MethodFlags::final) || declared->owner->isSealed())))
    return declared;
  Type *type = receiver.type;
  // SZArrayHelper's `this` is really an array.
  if (!type || !type->isNamed() || type->is("System", "SZArrayHelper") || !isAssignable(type, declared->owner))
    return nullptr;
  Method *target = type->isInterface() ? nullptr : resolveVirtual(type, declared);
  bool isLast = target && target->hasFlag(MethodFlags::final) && !declared->owner->isInterface();
  return receiver.isExact || hasNoSubtypes(type) || isLast ? target : nullptr;
}

Value Emitter::callVirtual(Method *callee, Values arguments, uint16_t flags) {
  if (callee->isStatic() || callee->owner->isOpen)
    throw InvalidIl("callvirt needs an instance method");
  std::vector<Value> all = withReceiver(nonNull(arguments[0]), arguments.subspan(1));
  Method *target = devirtualize(all[0], callee);
  if (!target && comparesStringKeys(method, callee))
    return all.size() == 3 ? callHelper(managed::StringKeys::AreEqual, {all[0], all[1], all[2]})
                           : callHelper(managed::StringKeys::HashOf, {all[0], all[1]});
  if (!target)
    return emitCall({.op = Op::CallVirtual,
                     .symbol = {Symbol::Kind::Key, callee},
                     .flags = flags,
                     .signature = &callee->flatSignature()},
                    all);
  if (target->owner->isValueType() && all[0].kind == Kind::Object) {
    Type *type = target->owner;
    flags &= ~Tail;
    all[0] = all[0].isPrivateBox ? spill(unboxValue(all[0], type), type)
                                 : offset(all[0], integer(objectDataOffset), 1, InBounds);
  }
  return call(target, all, flags);
}

Value Emitter::callIndirect(Value code, Signature signature, Values arguments, uint16_t flags) {
  if (signature.kind == CallKind::VarArgs)
    throw Unsupported("variable argument lists (arglist) are not supported");
  const Signature *kept = function.signatures.emplace_back(std::make_unique<Signature>(std::move(signature))).get();
  return emitCall({.op = Op::CallIndirect, .operands = {nonNull(code).id}, .flags = flags, .signature = kept},
                  arguments);
}

Value Emitter::construct(Method *constructor, Values arguments) {
  Type *type = constructor->owner;
  if (constructor->isStatic() || (type->isArray() && !constructor->isConstructor()))
    throw InvalidIl("newobj needs a constructor");
  if (type->code == ElementType::String)
    return call(stringFactoryFor(constructor), arguments);
  if (type->isDelegate() && arguments.size() == 2)
    return newDelegate(type, arguments[0], arguments[1]);
  if (type->isArray()) {
    if (type->isVector() && arguments.size() == 1)
      return newArray(type->element, arguments[0]);
    Value sizes =
        localAddress(newLocal(types.runtimeLibrary().definedType({"Monocc.Runtime", "ArraySizes"})->openType()));
    if (type->isVector() || (arguments.size() != type->number && arguments.size() != size_t{2} * type->number))
      throw Unsupported("the constructor of '{}' with {} arguments is not supported", type->name(), arguments.size());
    for (int64_t index = 0; Value argument : arguments)
      store(typeFor(ElementType::I4), offset(sizes, integer(index++), 4, InBounds), argument);
    Value array = callHelper(managed::Arrays::Construct,
                             {address(Symbol::record(type), Constructs), sizes, integer(std::ssize(arguments))});
    array.type = type;
    return array;
  }
  if (type->isValueType()) {
    uint32_t local = newLocal(type);
    storeLocal(local, zero(type));
    call(constructor, withReceiver(localAddress(local), arguments));
    return loadLocal(local);
  }
  if (!(type->definition->flags & TypeFlags::beforeFieldInit) && finalizerOf(type))
    initializeClass(type); // If that fails, no object may be left to finalize.
  Value object = newObject(type);
  call(constructor, withReceiver(object, arguments));
  return object;
}

// Delegates are filled in as CoreCLR fills them, so that the class library's Combine, Equals and Target work.
Value Emitter::newDelegate(Type *type, Value target, Value code) {
  Method *invoke = type->method("Invoke");
  Symbol pointee = definitionOf(code).op == Op::Address ? definitionOf(code).symbol : Symbol();
  Method *known = pointee.kind() == Symbol::Kind::Code ? pointee.method() : nullptr;
  Value thunk = codeAddress(invoke->as(Method::Role::DelegateOpen));
  Value object = newObject(type);
  if (!known && definitionOf(code).op != Op::VirtualAddress) {
    callHelper(managed::Delegates::Bind, {object, target, code, thunk});
  } else if (known && known->flatSignature().parameters.size() == invoke->signature().parameters.size()) {
    storeField(object, type->field("_target"), object);
    storeField(object, type->field("_methodPtr"), thunk);
    storeField(object, type->field("_methodPtrAux"), code);
    registerIfKernel(*this, object, known);
  } else {
    if (known && !known->isStatic() && !target.isNonNull)
      callHelper(managed::Delegates::CheckTarget, {target});
    storeField(object, type->field("_target"), target);
    storeField(object, type->field("_methodPtr"), known ? codeAddress(entryForObjects(known)) : code);
  }
  return object;
}

Value Emitter::codeAddress(Method *target) {
  if (target->role == Method::Role::Declared) {
    requireBody(target);
    if (target->definition->hasAttribute({"System.Runtime.InteropServices", "UnmanagedCallersOnlyAttribute"}))
      target = target->as(Method::Role::NativeEntry);
  }
  return address(Symbol::code(target));
}

Value Emitter::virtualAddress(Value receiver, Method *declared) {
  receiver = nonNull(receiver);
  if (Method *target = devirtualize(receiver, declared))
    return codeAddress(entryForObjects(target));
  return emit({.op = Op::VirtualAddress,
               .kind = Kind::Pointer,
               .operands = {receiver.id},
               .symbol = {Symbol::Kind::Key, declared}});
}

} // namespace monocc
