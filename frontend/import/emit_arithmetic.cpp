#include "frontend/import/emitter.h"

namespace monocc {

using namespace ir;

namespace {

uint64_t asUnsigned(int64_t number, Kind kind) { return kind == Kind::I32 ? static_cast<uint32_t>(number) : number; }

int64_t narrowed(int64_t number, Type *type) {
  unsigned spare = 64 - 8 * type->storage().size;
  uint64_t raised = static_cast<uint64_t>(number) << spare;
  return isSigned(type) ? static_cast<int64_t>(raised) >> spare : static_cast<int64_t>(raised >> spare);
}

std::optional<uint64_t> fold(Op op, int64_t left, int64_t right, Kind kind, bool isUnsigned) {
  uint64_t a = asUnsigned(left, kind), b = asUnsigned(right, kind);
  unsigned count = b & (kind == Kind::I32 ? 31 : 63);
  switch (op) {
  case Op::Add: return a + b;
  case Op::Subtract: return a - b;
  case Op::Multiply: return a * b;
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::ShiftLeft: return a << count;
  case Op::ShiftRight: return isUnsigned ? a >> count : left >> count;
  default: break;
  }
  if (left < 0 || right <= 0)
    return std::nullopt;
  return op == Op::Divide ? a / b : a % b;
}

bool holds(Comparison comparison, std::strong_ordering order) {
  switch (comparison) {
  case Comparison::Equal: return std::is_eq(order);
  case Comparison::NotEqual: return std::is_neq(order);
  case Comparison::Less: return std::is_lt(order);
  case Comparison::LessOrEqual: return std::is_lteq(order);
  case Comparison::Greater: return std::is_gt(order);
  case Comparison::GreaterOrEqual: break;
  }
  return std::is_gteq(order);
}

void requireNumber(Value value) {
  if (value.kind == Kind::Struct || value.kind == Kind::Void)
    throw InvalidIl("a struct is used as a number");
}

} // namespace

Value Emitter::convertKind(Value value, Type *type, uint16_t flags) {
  std::optional<int64_t> constant = constantOf(value);
  if (constant && !isReal(kindOf(type)) && !(flags & Checked))
    return integer(
        narrowed(flags & Unsigned ? static_cast<int64_t>(asUnsigned(*constant, value.kind)) : *constant, type),
        kindOf(type));
  Value result = resultOf({.op = Op::Convert, .operands = {value.id}, .type = type, .flags = flags}, type);
  result.isNonNull = isAddress(result.kind) && (isAddress(value.kind) ? value.isNonNull : isTrusted());
  return result;
}

Value Emitter::coerce(Value value, Type *type) {
  Kind wanted = kindOf(type);
  if (value.kind == wanted && wanted != Kind::Void && (wanted != Kind::Struct || value.type == type))
    return value;
  if (value.kind == Kind::Struct && wanted == Kind::Struct && value.type->layout().size == type->layout().size)
    return reinterpret(value, type);
  auto isBits = [](Kind kind) { return isInteger(kind) || isAddress(kind); };
  bool isNumberAsObject = wanted == Kind::Object && value.kind == Kind::I32 && constantOf(value) != 0;
  if ((isReal(value.kind) && isReal(wanted)) || (isBits(value.kind) && isBits(wanted) && !isNumberAsObject))
    return convertKind(value, type);
  throw InvalidIl(fmt::format("expected a value of type '{}'", type->name()));
}

Value Emitter::convert(Value value, ElementType target, uint16_t flags) {
  requireNumber(value);
  Type *type = typeFor(target);
  bool isWide = kindOf(type) == Kind::I64;
  if (isAddress(value.kind)) {
    // An address that becomes a native integer is usually about to be used as a pointer, so it stays one.
    if ((target == ElementType::I || target == ElementType::U) && !(flags & Checked))
      return value.kind == Kind::Pointer ? value : convertKind(value, types.pointer(typeFor(ElementType::Void)));
    value = convertKind(value, typeFor(ElementType::I8));
  }
  if (isWide && !isSigned(type) && !(flags & Checked))
    flags |= Unsigned;
  bool isWhole = kindOf(type) == value.kind && type->storage().size >= 4;
  return isWhole && !(flags & Checked) ? value : convertKind(value, type, flags);
}

std::pair<Value, Value> Emitter::unify(Value left, Value right, bool zeroExtend) {
  requireNumber(left);
  requireNumber(right);
  if (isReal(left.kind) != isReal(right.kind))
    throw InvalidIl("an operation mixes integers and reals");
  if (left.kind == right.kind && !isAddress(left.kind))
    return {left, right};
  Type *wide = typeFor(isReal(left.kind) ? ElementType::R8 : ElementType::I8);
  auto widen = [&](Value value) {
    return value.kind == kindOf(wide) ? value : convertKind(value, wide, zeroExtend ? Unsigned : 0);
  };
  return {widen(left), widen(right)};
}

Value Emitter::binary(Op op, Value left, Value right, uint16_t flags) {
  if (op == Op::Add && isInteger(left.kind) && right.kind == Kind::Pointer)
    std::swap(left, right);
  if (isAddress(left.kind) && isInteger(right.kind) && !(flags & Checked) && (op == Op::Add || op == Op::Subtract))
    return offset(left, right, op == Op::Add ? 1 : -1);

  if (op == Op::ShiftLeft || op == Op::ShiftRight) {
    left = unify(left, left, false).first;
    right = coerce(right, typeFor(ElementType::I4));
  } else {
    std::tie(left, right) = unify(left, right, (flags & Checked) && (flags & Unsigned));
  }
  bool takesReals = op >= Op::Add && op <= Op::Remainder && !flags;
  if (isReal(left.kind) && !takesReals)
    throw InvalidIl("an integer operation is given reals");

  std::optional<int64_t> a = constantOf(left), b = constantOf(right);
  if (a && b && !(flags & Checked))
    if (std::optional<uint64_t> folded = fold(op, *a, *b, left.kind, flags & Unsigned))
      return integer(static_cast<int64_t>(*folded), left.kind);
  if (op == Op::And && (a == 0 || b == 0))
    return integer(0, left.kind);
  return emit({.op = op, .kind = left.kind, .operands = {left.id, right.id}, .flags = flags});
}

Value Emitter::compare(Comparison comparison, Value left, Value right, uint16_t flags) {
  if (isAddress(left.kind) && isInteger(right.kind))
    right = asAddress(right);
  if (isAddress(right.kind) && isInteger(left.kind))
    left = asAddress(left);
  if (!isAddress(left.kind) || !isAddress(right.kind))
    std::tie(left, right) = unify(left, right, false);

  std::optional<int64_t> a = constantOf(left), b = constantOf(right);
  if (a && b)
    return integer(
        holds(comparison, flags & Unsigned ? asUnsigned(*a, left.kind) <=> asUnsigned(*b, left.kind) : *a <=> *b));
  bool isEquality = comparison == Comparison::Equal || comparison == Comparison::NotEqual;
  if (left.kind == Kind::Object && left.isNonNull && b == 0 && (isEquality || (flags & Unsigned)))
    return integer(holds(comparison, std::strong_ordering::greater));
  if (isEquality && typeConstantOf(left) && typeConstantOf(right))
    return integer((typeConstantOf(left) == typeConstantOf(right)) == (comparison == Comparison::Equal));
  return emit(
      {.op = Op::Compare, .kind = Kind::I32, .operands = {left.id, right.id}, .immediate = comparison, .flags = flags});
}

Value Emitter::truth(Value value) {
  if (!isInteger(value.kind) && !isAddress(value.kind))
    throw InvalidIl("a condition must be an integer or a reference");
  return definitionOf(value).op == Op::Compare ? value : compare(Comparison::NotEqual, value, integer(0, value.kind));
}

} // namespace monocc
