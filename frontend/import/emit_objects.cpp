#include "frontend/import/emitter.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"

namespace monocc {

using namespace ir;

namespace {

/// Static fields that only CoreCLR's own code would set, or that are never worth a static constructor.
struct KnownStatic {
  std::string_view space, type, field;
  int value;
};
constexpr KnownStatic knownStatics[] = {
    {"System", "IntPtr", "Zero", 0},
    {"System", "UIntPtr", "Zero", 0},
    {"System", "BitConverter", "IsLittleEndian", 1},
    {"System.Threading.Tasks", "Task", "s_asyncDebuggingEnabled", 0},
    {"System.Runtime.CompilerServices", "CastHelpers", "s_table", 0},
};

Value knownObject(Value value, Type *type) {
  value.type = type;
  value.isExact = value.isNonNull = true;
  return value;
}

void requireObject(Value value) {
  if (!isAddress(value.kind))
    throw InvalidIl("expected an object reference");
}

/// `Pack` and explicit offsets can put a field where its type would not lie by itself.
uint16_t alignmentFlagOf(Field *field) {
  uint32_t natural = std::min(field->type()->storage().alignment, pointerSize);
  bool ownerIsAligned = !field->owner->isValueType() || field->owner->layout().alignment >= natural;
  return ownerIsAligned && field->offset() % natural == 0 ? 0 : Unaligned;
}

/// A boxed `Nullable<T>` is a boxed T.
Type *boxedForm(Type *type) { return type->isNullable() ? type->arguments[0] : type; }

/// The method of the runtime's `Casts` that tests for the type at least cost.
ManagedHelper castHelperFor(Type *type, bool asksObject) {
  using namespace managed::Casts;
  if (hasNoSubtypes(type))
    return AsExact;

  bool isVariant = !type->isNamed() || type->definition->hasVariance();
  if (!type->isInterface())
    return isVariant ? AsAny : AsClass;
  bool arraysMayHaveIt = type->arguments.size() == 1 && type->definition->assembly.isCoreLib();
  if (isVariant || arraysMayHaveIt)
    return asksObject ? AsAnyOrAsk : AsAny;
  return asksObject ? AsInterfaceOrAsk : AsInterface;
}

} // namespace

Value Emitter::fieldAddress(Value owner, Field *field) {
  if (field->isStatic())
    return staticAddress(field);
  if (owner.kind == Kind::Struct)
    owner = spill(owner, owner.type);
  // As under CoreCLR, `&((S*)null)->Field` is arithmetic, where a null object or byref throws.
  bool isPointer = owner.kind == Kind::I64 || (owner.kind == Kind::Pointer && owner.type && owner.type->isPointer());
  if (isPointer && !isTrusted() && constantOf(owner) == 0)
    return offset(owner, integer(field->offset()), 1);
  Value result = emit({.op = Op::FieldAddress,
                       .kind = Kind::Pointer,
                       .operands = {nonNull(owner).id},
                       .immediate = ByteOffset{field->offset()}});
  result.isNonNull = true;
  return result;
}

Value Emitter::loadField(Value owner, Field *field, uint16_t flags) {
  if (field->isStatic())
    return loadStatic(field, flags);
  if (owner.kind == Kind::Struct)
    return resultOf({.op = Op::Extract,
                     .operands = {coerce(owner, field->owner).id},
                     .type = field->type(),
                     .immediate = ByteOffset{field->offset()}},
                    field->type());
  if (field->owner->isValueType() && !isAddress(owner.kind) && owner.kind != Kind::I64)
    return owner; // The one field of a primitive or an enum.
  if (field->owner->code == ElementType::String && field->offset() == arrayLengthOffset)
    return length(owner);
  return load(field->type(), fieldAddress(nonNull(owner), field), flags | alignmentFlagOf(field));
}

void Emitter::storeField(Value owner, Field *field, Value value, uint16_t flags) {
  if (field->isStatic())
    return store(field->type(), staticAddress(field), value, flags);
  store(field->type(), fieldAddress(nonNull(owner), field), value, flags | alignmentFlagOf(field));
}

Value Emitter::staticAddress(Field *field) {
  if (!field->isStatic() || field->isLiteral() || field->owner->isOpen)
    throw InvalidIl(fmt::format("the field '{}' has no static storage", field->name));
  if (field->name == "Empty" && field->owner->code == ElementType::String)
    return spill(string(u""), field->owner);
  if (&field->owner->definition->assembly != &method->definition->owner.assembly)
    initializeModuleOf(field->owner);
  initializeClass(field->owner);
  if (field->isThreadStatic())
    return repeat(
        {.op = Op::ThreadStaticAddress, .kind = Kind::Pointer, .symbol = {Symbol::Kind::ThreadStatic, field}});
  StaticBlock block = staticBlockOf(field);
  return repeat({.op = Op::Address,
                 .kind = Kind::Pointer,
                 .immediate = ByteOffset{block.offset},
                 .symbol = {Symbol::Kind::Static, block.first}});
}

Value Emitter::loadStatic(Field *field, uint16_t flags) {
  if (field->name == "Empty" && field->owner->code == ElementType::String)
    return string(u"");
  for (const KnownStatic &known : knownStatics)
    if (field->name == known.field && field->owner->is(known.space, known.type))
      return integer(known.value, kindOf(field->type()));
  Value address = staticAddress(field);
  if (!(field->flags & FieldFlags::initOnly) || field->isThreadStatic() || (flags & Volatile))
    return load(field->type(), address, flags);
  Value value = load(field->type(), address, flags | ReadOnly);
  if (address.id > 0) {
    Instruction &check = function.instructions[address.id - 1];
    if (check.op == Op::InitializeClass && check.symbol.type() == field->owner)
      check.immediate = GuardedLoad{value.id};
  }
  return value;
}

void Emitter::initializeClass(Type *type) {
  if (!(type == method->owner && ownClassIsInitialized) && type->staticConstructor())
    emit({.op = Op::InitializeClass, .symbol = {Symbol::Kind::ClassState, type}});
}

// The entry assembly's initialiser runs before Main, and the framework has none.
void Emitter::initializeModuleOf(Type *type) {
  Assembly &assembly = type->definition->assembly;
  if (!assembly.inFramework && !assembly.isEmitted() && &assembly != &types.entryAssembly())
    initializeClass(assembly.moduleType());
}

void Emitter::initializeOwnClass() {
  Type *owner = method->owner;
  // Instance methods of a class need no check: a constructor has run before them.
  if (method->isStatic() || method->isConstructor() || owner->isValueType())
    initializeModuleOf(owner);
  bool isPrecise = !(owner->definition->flags & TypeFlags::beforeFieldInit);
  bool triggers =
      isPrecise && (method->isStatic() || method->isConstructor() || owner->isValueType() || owner->isInterface());
  bool isInitializer = method->name() == ".cctor";
  if (triggers && !isInitializer)
    initializeClass(owner);
  ownClassIsInitialized = triggers || isInitializer;
}

Value Emitter::length(Value array) {
  requireObject(array);
  if (const Instruction &source = definitionOf(array); source.symbol.kind() == Symbol::Kind::String)
    return integer(static_cast<int64_t>(source.symbol.text().size()));
  return emit({.op = Op::Length, .kind = Kind::I32, .operands = {nonNull(array).id}});
}

Value Emitter::lengthOfDimension(Value array, uint32_t dimension) {
  Value address = offset(nonNull(array), integer(arrayBoundsOffset + 4 * dimension), 1, InBounds);
  return load(typeFor(ElementType::I4), address, Immutable);
}

// The lower bounds follow the lengths.
Value Emitter::lowerBound(Value array, const Type &type, uint32_t dimension) {
  return lengthOfDimension(array, type.number + dimension);
}

Value Emitter::elementAddress(Value array, Value index, Type *element) {
  requireObject(array);
  if (!isInteger(index.kind))
    index = coerce(index, typeFor(ElementType::I));
  array = nonNull(array);
  emit({.op = Op::CheckBounds, .operands = {index.id, length(array).id}});
  Value result = emit({.op = Op::ElementAddress,
                       .kind = Kind::Pointer,
                       .operands = {array.id, index.id},
                       .type = element,
                       .immediate = ByteOffset{arrayBoundsOffset}});
  result.isNonNull = true;
  return result;
}

Value Emitter::recordOf(Value object) {
  Value record = emit({.op = Op::TypeOf, .kind = Kind::Pointer, .operands = {nonNull(object).id}});
  record.isNonNull = true;
  return record;
}

Value Emitter::newObject(Type *type) {
  if (type->isAbstract() || type->isOpen || !type->isNamed())
    throw InvalidIl(fmt::format("'{}' cannot be instantiated", type->name()));
  Value object = knownObject(emit({.op = Op::NewObject, .kind = Kind::Object, .symbol = Symbol::record(type)}), type);
  if (finalizerOf(type))
    callHelper(managed::Finalization::Register, {object});
  return object;
}

Value Emitter::newArray(Type *element, Value count) {
  Type *type = types.vector(element);
  if (element->isOpen || element->isVoid() || element->isByRef())
    throw InvalidIl(fmt::format("'{}' cannot be an array's element", element->name()));
  return knownObject(emit({.op = Op::NewArray,
                           .kind = Kind::Object,
                           .operands = {coerce(count, typeFor(ElementType::I)).id},
                           .symbol = Symbol::record(type)}),
                     type);
}

Value Emitter::box(Value value, Type *type) {
  value = coerce(value, type);
  if (!type->isValueType())
    return value;
  if (type->isNullable()) {
    Value object = callHelper(managed::Boxing::BoxNullable, {value}, {boxedForm(type)});
    object.type = boxedForm(type);
    object.isExact = true;
    return object;
  }
  Value object = emit({.op = Op::Box, .kind = Kind::Object, .operands = {value.id}, .symbol = Symbol::record(type)});
  object.isPrivateBox = true;
  return knownObject(object, type);
}

Value Emitter::unboxAddress(Value object, Type *type) {
  requireObject(object);
  if (!type->isValueType())
    throw InvalidIl("only a value type can be unboxed");
  if (type->isNullable())
    return spill(unboxValue(object, type), type);
  object = nonNull(object);
  if (!object.isExact || object.type != type)
    callHelper(managed::Boxing::CheckUnbox, {recordOf(object), address(Symbol::record(type))});
  return offset(object, integer(objectDataOffset), 1, InBounds);
}

Value Emitter::unboxValue(Value object, Type *type) {
  if (!type->isValueType())
    return cast(object, type);
  if (object.isPrivateBox && object.type == type) {
    Value contents = operandOf(object);
    return type->layout().size < 4 && contents.kind == Kind::I32 ? convertKind(contents, type) : contents;
  }
  if (type->isNullable())
    return callHelper(managed::Boxing::UnboxNullable, {object}, {boxedForm(type)});
  return load(type, unboxAddress(object, type));
}

Value Emitter::tryCast(Value object, Type *type, bool asksObject) {
  requireObject(object);
  type = boxedForm(type);
  if (constantOf(object) == 0 || type->code == ElementType::Object)
    return object;
  if (object.isExact && isAssignable(object.type, type))
    return object;
  if (object.isExact && !(type->isInterface() && castsDynamically(object.type)))
    return zero(typeFor(ElementType::Object));
  Value result = callHelper(castHelperFor(type, asksObject), {object, address(Symbol::record(type))});
  result.type = type;
  result.isExact = type->isValueType();
  return result;
}

Value Emitter::cast(Value object, Type *type) {
  Value result = tryCast(object, type, /*asksObject=*/false);
  if (result.id == object.id)
    return object;
  callHelper(type->isInterface() ? managed::Casts::CheckInterfaceCast : managed::Casts::CheckCast,
             {object, result, address(Symbol::record(boxedForm(type)))});
  // The original reference goes on, so that the optimiser need not prove the two equal.
  object.type = boxedForm(type);
  object.isExact = object.isPrivateBox = false;
  return object;
}

} // namespace monocc
