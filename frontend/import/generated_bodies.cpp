#include "frontend/import/generated_bodies.h"

#include "frontend/import/expansions.h"
#include "frontend/import/kernel_registration.h"
#include "frontend/import/native_calls.h"
#include "frontend/import/unsafe_accessors.h"
#include "frontend/support/text.h"
#include "frontend/types/casting.h"
#include "frontend/types/layout.h"

namespace monocc {
namespace {

using namespace ir;
using Role = Method::Role;

void unboxThunk(Emitter &emit) {
  std::vector<Value> arguments = emit.parameters();
  arguments[0] = emit.offset(arguments[0], emit.integer(objectDataOffset), 1, InBounds);
  emit.returnValue(emit.call(emit.method->as(Role::Declared), arguments, Tail));
}

/// The receiver of a delegate's thunk is the delegate itself, which was just used to find the thunk.
Value ownDelegate(Emitter &emit) {
  Value self = emit.loadLocal(0);
  self.isNonNull = true;
  return self;
}

void openDelegateThunk(Emitter &emit) {
  std::vector<Value> arguments = emit.parameters();
  Signature signature = emit.method->signature();
  signature.hasThis = false;
  Value code = emit.asAddress(emit.loadField(ownDelegate(emit), emit.method->owner->field("_methodPtrAux")));
  code.isNonNull = true;
  emit.returnValue(emit.callIndirect(code, signature, Values(arguments).subspan(1), Tail));
}

void dynamicThunk(Emitter &emit) {
  std::vector<Value> arguments = emit.parameters();
  Method *declared = emit.method->as(Role::Declared);
  Value code =
      emit.callHelper(managed::DynamicCasts::FindTarget, {arguments[0], emit.address(Symbol::record(declared->owner)),
                                                          emit.address({Symbol::Kind::Key, declared})});
  code.isNonNull = true;
  emit.returnValue(emit.callIndirect(code, declared->flatSignature(), arguments, Tail));
}

void multicastThunk(Emitter &emit) {
  Type *type = emit.method->owner, *result = emit.method->signature().result;
  uint32_t index = emit.newLocal(emit.typeFor(ElementType::I), true),
           last = result->isVoid() ? 0 : emit.newLocal(result);
  BlockId loop = emit.newBlock(), done = emit.newBlock();
  emit.jump(loop);

  emit.current = loop;
  std::vector<Value> arguments = emit.parameters();
  Value self = ownDelegate(emit), list = emit.loadField(self, type->field("_invocationList"));
  arguments[0] = emit.load(type, emit.elementAddress(list, emit.loadLocal(index), type));
  Value value = emit.call(emit.method->as(Role::Declared), arguments);
  if (!result->isVoid())
    emit.storeLocal(last, value);
  Value next = emit.binary(Op::Add, emit.loadLocal(index), emit.integer(1));
  emit.storeLocal(index, next);
  Value more = emit.compare(Comparison::Less, next, emit.loadField(self, type->field("_invocationCount")));
  emit.emit({.op = Op::Branch, .operands = {more.id}, .targets = {loop, done}});

  emit.current = done;
  emit.returnValue(result->isVoid() ? Value{} : emit.loadLocal(last));
}

void packingThunk(Emitter &emit) {
  std::vector<Value> arguments = emit.parameters();
  const Signature &signature = emit.method->signature();
  Type *object = emit.typeFor(ElementType::Object);
  auto boxable = [&](Type *type) { return type->isPointer() ? emit.typeFor(ElementType::I) : type; };
  Value packed = emit.newArray(object, emit.integer(std::ssize(signature.parameters)));
  auto slot = [&](size_t index) {
    return emit.elementAddress(packed, emit.integer(static_cast<int64_t>(index)), object);
  };
  for (size_t index = 0; Type *type : signature.parameters) {
    Type *passed = boxable(type->isByRef() ? type->element : type);
    if (passed->isByRefLike())
      throw Unsupported("an interpreted expression cannot take '{}'", type->name());
    Value value = type->isByRef() ? emit.load(passed, emit.nonNull(arguments[index + 1])) : arguments[index + 1];
    emit.store(object, slot(index++), emit.box(value, passed));
  }
  Value result = emit.callHelper(managed::DelegateHelpersPatches::Run, {arguments[0], packed});
  for (size_t index = 0; index < signature.parameters.size(); ++index)
    if (Type *type = signature.parameters[index]; type->isByRef())
      emit.store(boxable(type->element), arguments[index + 1],
                 emit.unboxValue(emit.load(object, slot(index)), boxable(type->element)));
  if (signature.result->isByRef() || signature.result->isByRefLike())
    throw Unsupported("an interpreted expression cannot return '{}'", signature.result->name());
  emit.returnValue(signature.result->isVoid() ? Value{} : emit.unboxValue(result, boxable(signature.result)));
}

Value arrayElement(Emitter &emit, Value array, Values indices) {
  Type *type = emit.method->owner;
  if (type->isVector())
    return emit.elementAddress(array, indices[0], type->element);
  Value flat = emit.integer(0, Kind::I64);
  for (uint32_t dimension = 0; dimension < type->number; ++dimension) {
    Value length = emit.lengthOfDimension(array, dimension),
          index = emit.binary(Op::Subtract, indices[dimension], emit.lowerBound(array, *type, dimension));
    emit.emit({.op = Op::CheckBounds, .operands = {index.id, length.id}});
    flat = emit.binary(Op::Add, emit.binary(Op::Multiply, flat, emit.convert(length, ElementType::U)),
                       emit.convert(index, ElementType::U));
  }
  Value address = emit.emit({.op = Op::ElementAddress,
                             .kind = Kind::Pointer,
                             .operands = {array.id, flat.id},
                             .type = type->element,
                             .immediate = ByteOffset{arrayDataOffset(*type)}});
  address.isNonNull = true;
  return address;
}

void arrayAccessor(Emitter &emit) {
  Type *element = emit.method->owner->element;
  std::vector<Value> arguments = emit.parameters();
  Value array = emit.nonNull(arguments[0]), address = arrayElement(emit, array, Values(arguments).subspan(1));
  bool isCovariant = element->isReference() && !hasNoSubtypes(element);
  if (emit.method->role == Role::ArraySet) {
    if (isCovariant)
      emit.callHelper(storeCheckFor(element), {array, arguments.back()});
    emit.store(element, address, arguments.back());
  } else if (emit.method->role == Role::ArrayAddress && isCovariant) {
    emit.callHelper(managed::Casts::CheckElementType, {array, emit.address(Symbol::record(element))});
  }
  emit.returnValue(emit.method->role == Role::ArrayGet ? emit.load(element, address) : address);
}

/// A method that calls expand in line, or that has a patch, still needs a body when its address is taken.
bool forward(Emitter &emit) {
  Method *method = emit.method;
  if (!method->definition->owner.assembly.inFramework && !method->owner->isDelegate())
    return false;
  std::vector<Value> arguments = emit.parameters();
  bool isReplaced = emit.provider.options.isIntrinsic(method) || emit.provider.patches.replacementFor(method, method);
  std::optional<Value> result = isReplaced ? emit.call(method, arguments) : expandCall(emit, method, arguments);
  if (result)
    emit.returnValue(*result);
  return result.has_value();
}

void withoutIl(Emitter &emit) {
  Method *method = emit.method;
  if (method->hasFlag(MethodFlags::pinvoke) && !NativeImport::of(method).isQCall())
    return emitPInvoke(emit);
  if (method->hasFlag(MethodFlags::pinvoke))
    throw Unsupported("the runtime does not implement '{}'", NativeImport::of(method).entryPoint);
  if (emitUnsafeAccessor(emit))
    return;
  if (method->owner->isDelegate())
    throw Unsupported("a delegate's {} is not supported", method->name());
  throw Unsupported("it has no IL, and the runtime does not implement it");
}

} // namespace

std::optional<Draft> generateBody(BodyProvider &provider, Method *method) {
  Emitter emit(provider, method);
  switch (method->role) {
  case Role::UnboxThunk: unboxThunk(emit); break;
  case Role::HostEntry:
  case Role::DelegateFromNative:
  case Role::NativeEntry: emitNativeEntry(emit); break;
  case Role::DelegateOpen: openDelegateThunk(emit); break;
  case Role::DelegateMulticast: multicastThunk(emit); break;
  case Role::DelegatePacking: packingThunk(emit); break;
  case Role::DelegateToNative: emitDelegateToNative(emit); break;
  case Role::VirtualThunk: emit.returnValue(emit.callVirtual(method->as(Role::Declared), emit.parameters())); break;
  case Role::DynamicThunk: dynamicThunk(emit); break;
  case Role::KernelRegistration: emitKernelRegistration(emit); break;
  case Role::ArrayGet:
  case Role::ArraySet:
  case Role::ArrayAddress: arrayAccessor(emit); break;
  case Role::ArrayConstructor: throw Unsupported("an array's constructor can only be used by newobj");
  case Role::SideEntry:
  case Role::LoopEntry: throw std::logic_error("a continuation is made from its method's body");
  case Role::Declared:
    if (forward(emit))
      break;
    if (method->definition->hasIl())
      return std::nullopt;
    withoutIl(emit);
  }
  return std::move(emit.function);
}

Draft throwingBody(BodyProvider &provider, Method *method, const std::string &reason, ManagedHelper fault) {
  Emitter emit(provider, method);
  emit.callHelper(fault,
                  {emit.string(toUtf16(fmt::format("monocc cannot run '{}': {}.", method->symbolName(), reason)))});
  emit.emit({Op::Unreachable});
  emit.function.unsupported = reason;
  return std::move(emit.function);
}

} // namespace monocc
