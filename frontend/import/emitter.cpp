#include "frontend/import/emitter.h"

#include <bit>

namespace monocc {

using namespace ir;

Emitter::Emitter(BodyProvider &provider, Method *method) : provider(provider), types(provider.types), method(method) {
  function.method = method;
  size_t receivers = method->signature().hasThis ? 1 : 0;
  for (Type *type : method->flatSignature().parameters) {
    size_t index = function.locals.size();
    std::string_view name = index < receivers    ? "this"
                            : method->definition ? method->definition->parameterName(index - receivers)
                                                 : "";
    function.locals.push_back({type, name});
  }
  newBlock();
}

BlockId Emitter::newBlock(ClauseId guard, ClauseId filter) {
  function.blocks.push_back({{}, guard, filter});
  return function.blocks.size() - 1;
}

uint32_t Emitter::newLocal(Type *type, bool zeroed) {
  if (type->isVoid() || type->isOpen)
    throw InvalidIl(fmt::format("a variable cannot have the type '{}'", type->name()));
  function.locals.push_back({type, "", zeroed});
  return function.locals.size() - 1;
}

Value Emitter::emit(Instruction instruction) {
  Value value{static_cast<ValueId>(function.instructions.size()), instruction.kind};
  value.type = instruction.kind == Kind::Struct ? instruction.type : nullptr;
  instruction.ilOffset = ilOffset;
  function.instructions.push_back(std::move(instruction));
  function.blocks[current].instructions.push_back(value.id);
  return value;
}

Value Emitter::resultOf(Instruction instruction, Type *type) {
  instruction.kind = kindOf(type);
  if (instruction.kind == Kind::Struct)
    instruction.type = type;
  Value value = emit(std::move(instruction));
  value.type = type;
  return value;
}

void Emitter::returnValue(Value value) {
  Instruction instruction{Op::Return};
  if (Type *result = method->signature().result; !result->isVoid())
    instruction.operands = {coerce(value, result).id};
  emit(std::move(instruction));
}

Value Emitter::operandOf(Value value) const {
  ValueId id = definitionOf(value).operands[0];
  return {id, function[id].kind, function[id].kind == Kind::Struct ? function[id].type : nullptr};
}

std::optional<int64_t> Emitter::constantOf(Value value) const {
  const Instruction &definition = definitionOf(value);
  return definition.op == Op::Constant && !isReal(value.kind) ? std::optional(definition.integer()) : std::nullopt;
}

Type *Emitter::typeConstantOf(Value value) const {
  return definitionOf(value).op == Op::TypeObject ? definitionOf(value).symbol.type() : nullptr;
}

Type *Emitter::storageTypeOf(Value value) const {
  switch (value.kind) {
  case Kind::I32: return typeFor(ElementType::I4);
  case Kind::I64: return typeFor(ElementType::I8);
  case Kind::F32: return typeFor(ElementType::R4);
  case Kind::F64: return typeFor(ElementType::R8);
  case Kind::Pointer: return types.byRef(typeFor(ElementType::U1));
  case Kind::Object: return typeFor(ElementType::Object);
  default: return value.type;
  }
}

Value Emitter::integer(int64_t number, Kind kind) {
  return emit({.op = Op::Constant,
               .kind = kind,
               .immediate = Integer{kind == Kind::I32 ? static_cast<int32_t>(number) : number}});
}

Value Emitter::real(double number, Kind kind) {
  return emit({.op = Op::Constant, .kind = kind, .immediate = std::bit_cast<RealBits>(number)});
}

Value Emitter::zero(Type *type) {
  if (kindOf(type) == Kind::Struct)
    return resultOf({Op::Zero}, type);
  return resultOf({.op = Op::Constant, .immediate = isReal(kindOf(type)) ? Immediate(RealBits{}) : Integer{}}, type);
}

Value Emitter::address(Symbol symbol, uint16_t flags) {
  return repeat(
      {.op = Op::Address, .kind = Kind::Pointer, .immediate = ByteOffset{}, .symbol = symbol, .flags = flags});
}

Value Emitter::string(std::u16string text) {
  return repeat({.op = Op::Address,
                 .kind = Kind::Object,
                 .immediate = ByteOffset{},
                 .symbol = provider.literal(std::move(text))});
}

Value Emitter::typeObject(Type *type) {
  return repeat({.op = Op::TypeObject, .kind = Kind::Object, .symbol = Symbol::record(type)});
}

Value Emitter::repeat(const Instruction &constant) {
  Value value = emit(constant);
  value.isNonNull = constant.op != Op::Constant;
  if (constant.op == Op::TypeObject)
    value.type = types.core("System", "RuntimeType");
  else if (constant.symbol.kind() == Symbol::Kind::String)
    value.type = typeFor(ElementType::String);
  else if (constant.symbol.kind() == Symbol::Kind::Singleton)
    value.type = constant.symbol.type();
  value.isExact = value.type;
  return value;
}

Value Emitter::loadLocal(uint32_t local) {
  return resultOf({.op = Op::LoadLocal, .immediate = LocalIndex{local}}, function.locals[local].type);
}

void Emitter::storeLocal(uint32_t local, Value value) {
  emit({.op = Op::StoreLocal,
        .operands = {coerce(value, function.locals[local].type).id},
        .immediate = LocalIndex{local}});
}

Value Emitter::localAddress(uint32_t local) {
  return repeat({.op = Op::LocalAddress, .kind = Kind::Pointer, .immediate = LocalIndex{local}});
}

std::vector<Value> Emitter::parameters() {
  std::vector<Value> values(method->flatSignature().parameters.size());
  for (uint32_t local = 0; local < values.size(); ++local)
    values[local] = loadLocal(local);
  return values;
}

Value Emitter::spill(Value value, Type *type) {
  uint32_t local = newLocal(type);
  storeLocal(local, value);
  return localAddress(local);
}

Value Emitter::load(Type *type, Value address, uint16_t flags) {
  if (type->isVoid())
    throw InvalidIl("void cannot be loaded");
  return resultOf({.op = Op::Load, .operands = {nonNull(address).id}, .type = type, .flags = flags}, type);
}

void Emitter::store(Type *type, Value address, Value value, uint16_t flags) {
  emit({.op = Op::Store, .operands = {nonNull(address).id, coerce(value, type).id}, .type = type, .flags = flags});
}

Value Emitter::offset(Value address, Value index, int64_t step, uint16_t flags) {
  Value result = emit({.op = Op::Offset,
                       .kind = Kind::Pointer,
                       .operands = {asAddress(address).id, coerce(index, typeFor(ElementType::I)).id},
                       .immediate = Stride{step},
                       .flags = flags});
  // The class library does arithmetic only on addresses that it has validated.
  result.isNonNull = isTrusted() || (flags & InBounds);
  return result;
}

Value Emitter::asAddress(Value value) {
  return isAddress(value.kind) ? value : coerce(value, types.byRef(typeFor(ElementType::U1)));
}

Value Emitter::nonNull(Value address) {
  address = asAddress(address);
  if (!std::exchange(address.isNonNull, true))
    emit({.op = Op::CheckNull, .operands = {address.id}});
  return address;
}

Value Emitter::reinterpret(Value value, Type *type) {
  return resultOf({.op = Op::Reinterpret, .operands = {value.id}, .type = type}, type);
}

} // namespace monocc
