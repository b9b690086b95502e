#include "frontend/import/expansions.h"

#include "frontend/types/layout.h"

namespace monocc {
namespace {

using namespace ir;

int64_t sizeOf(Type *type) { return type->storage().size; }

/// The same address, but no longer known to be that of a particular field or element.
Expanded sameAddress(const CallSite &call) {
  Value source = call[0];
  if (source.kind == Kind::Object) {
    source.type = call.result();
    source.isExact = source.isPrivateBox = false;
    return source;
  }
  Value result = call.emit.offset(source, call.emit.integer(0), 1);
  result.isNonNull = source.isNonNull;
  return result;
}

template <int Direction, bool InBytes> Expanded addOffset(const CallSite &call) {
  return call.emit.offset(call[0], call[1], Direction * (InBytes ? 1 : sizeOf(call.generic())));
}

template <Comparison Test> Expanded compareAddresses(const CallSite &call) {
  return call.emit.compare(Test, call[0], call[1], Unsigned);
}

template <uint16_t Flags> Expanded read(const CallSite &call) { return call.emit.load(call.generic(), call[0], Flags); }

template <uint16_t Flags> Expanded write(const CallSite &call) {
  call.emit.store(call.generic(), call[0], call[1], Flags);
  return Value{};
}

template <Op Operation> Expanded blockOperation(const CallSite &call) {
  Emitter &emit = call.emit;
  emit.emit({.op = Operation, .operands = {call[0].id, call[1].id, emit.convert(call[2], ElementType::U).id}});
  return Value{};
}

Expanded clearBlock(const CallSite &call) {
  call.emit.emit({.op = Op::FillBlock, .operands = {call[0].id, call.emit.integer(0).id, call[1].id}});
  return Value{};
}

Expanded copyValue(const CallSite &call) {
  call.emit.store(call.generic(), call[0], call.emit.load(call.generic(), call[1]));
  return Value{};
}

Expanded bitCast(const CallSite &call) {
  Type *from = call.parameter(0), *to = call.result();
  bool fits = from->isValueType() && to->isValueType() && !from->isNullable() && !to->isNullable() &&
              sizeOf(from) == sizeOf(to);
  return fits ? Expanded(call.emit.reinterpret(call[0], to)) : std::nullopt;
}

Expanded nothing(const CallSite &) { return Value{}; }

Expanded indexed(Emitter &emit, Value start, Value index, Value length, Type *element) {
  emit.emit({.op = Op::CheckBounds, .operands = {index.id, length.id}});
  return emit.offset(start, emit.convert(index, ElementType::U), sizeOf(element), InBounds);
}

Expanded spanItem(const CallSite &call) {
  Emitter &emit = call.emit;
  Type *span = call.callee->owner;
  Value self = emit.nonNull(call[0]), length = emit.loadField(self, span->field("_length"));
  return indexed(emit, emit.loadField(self, span->field("_reference")), call[1], length, span->arguments[0]);
}

Expanded spanLength(const CallSite &call) { return call.emit.loadField(call[0], call.callee->owner->field("_length")); }

Expanded stringItem(const CallSite &call) {
  Emitter &emit = call.emit;
  Value self = emit.nonNull(call[0]), start = emit.offset(self, emit.integer(stringDataOffset), 1, InBounds);
  return emit.load(call.result(), *indexed(emit, start, call[1], emit.length(self), call.result()));
}

Expanded arrayData(const CallSite &call) {
  if (!call.callee->isGeneric())
    return std::nullopt;
  return call.emit.offset(call.emit.nonNull(call[0]), call.emit.integer(arrayBoundsOffset), 1, InBounds);
}

enum class Bound { Length, Lower, Upper };

/// The stock methods ask the object for its rank, which would keep them inside the loops that they bound.
template <Bound Wanted> Expanded arrayBound(const CallSite &call) {
  Emitter &emit = call.emit;
  Value array = call.arguments[0];
  std::optional<int64_t> dimension = emit.constantOf(call.arguments[1]);
  // A variable whose type has one dimension and is not a vector may hold a vector all the same.
  if (!array.type || !array.type->isArray() || (!array.type->isVector() && array.type->number == 1))
    return std::nullopt;
  bool isVector = array.type->isVector();
  if (!dimension || *dimension < 0 || *dimension >= (isVector ? 1 : array.type->number))
    return std::nullopt;
  Value length = isVector ? emit.length(array) : emit.lengthOfDimension(array, *dimension);
  if (Wanted == Bound::Length)
    return length;
  Value lower = isVector ? emit.integer(0) : emit.lowerBound(array, *array.type, *dimension);
  return Wanted == Bound::Lower ? lower
                                : emit.binary(Op::Subtract, emit.binary(Op::Add, lower, length), emit.integer(1));
}

Field *dataFieldOf(Value handle) { return handle.token && handle.token->hasInitialData() ? handle.token : nullptr; }

Expanded initializeArray(const CallSite &call) {
  Emitter &emit = call.emit;
  Field *field = dataFieldOf(call.arguments[1]);
  if (!field)
    return std::nullopt;
  emit.callHelper(managed::Arrays::Fill,
                  {call[0], emit.address({Symbol::Kind::Static, field}), emit.integer(sizeOf(field->type()))});
  return Value{};
}

Expanded createSpan(const CallSite &call) {
  Emitter &emit = call.emit;
  Field *field = dataFieldOf(call.arguments[0]);
  if (!field)
    return std::nullopt;
  Type *type = call.result();
  uint32_t span = emit.newLocal(type);
  emit.storeField(emit.localAddress(span), type->field("_reference"), emit.address({Symbol::Kind::Static, field}));
  emit.storeField(emit.localAddress(span), type->field("_length"),
                  emit.integer(sizeOf(field->type()) / sizeOf(call.generic())));
  return emit.loadLocal(span);
}

using Call = const CallSite &;

constexpr Expansion expansions[] = {
    {"Unsafe", "As", sameAddress},
    {"Unsafe", "AsRef", sameAddress},
    {"Unsafe", "AsPointer", sameAddress},
    {"Unsafe", "Add", addOffset<1, false>},
    {"Unsafe", "AddByteOffset", addOffset<1, true>},
    {"Unsafe", "Subtract", addOffset<-1, false>},
    {"Unsafe", "SubtractByteOffset", addOffset<-1, true>},
    {"Unsafe", "ByteOffset", [](Call call) -> Expanded { return call.emit.binary(Op::Subtract, call[1], call[0]); }},
    {"Unsafe", "AreSame", compareAddresses<Comparison::Equal>},
    {"Unsafe", "IsAddressLessThan", compareAddresses<Comparison::Less>},
    {"Unsafe", "IsAddressGreaterThan", compareAddresses<Comparison::Greater>},
    {"Unsafe", "Read", read<0>},
    {"Unsafe", "ReadUnaligned", read<Unaligned>},
    {"Unsafe", "Write", write<0>},
    {"Unsafe", "WriteUnaligned", write<Unaligned>},
    {"Unsafe", "Copy", copyValue},
    {"Unsafe", "CopyBlock", blockOperation<Op::CopyBlock>},
    {"Unsafe", "CopyBlockUnaligned", blockOperation<Op::CopyBlock>},
    {"Unsafe", "InitBlock", blockOperation<Op::FillBlock>},
    {"Unsafe", "InitBlockUnaligned", blockOperation<Op::FillBlock>},
    {"Unsafe", "SkipInit", nothing},
    {"Unsafe", "Unbox", [](Call call) -> Expanded { return call.emit.unboxAddress(call[0], call.generic()); }},
    {"Unsafe", "SizeOf", [](Call call) -> Expanded { return call.emit.integer(sizeOf(call.generic())); }},
    {"Unsafe", "BitCast", bitCast},
    {"BitConverter", "DoubleToInt64Bits", bitCast},
    {"BitConverter", "DoubleToUInt64Bits", bitCast},
    {"BitConverter", "Int64BitsToDouble", bitCast},
    {"BitConverter", "UInt64BitsToDouble", bitCast},
    {"BitConverter", "SingleToInt32Bits", bitCast},
    {"BitConverter", "SingleToUInt32Bits", bitCast},
    {"BitConverter", "Int32BitsToSingle", bitCast},
    {"BitConverter", "UInt32BitsToSingle", bitCast},
    {"SpanHelpers", "Memmove", blockOperation<Op::CopyBlock>},
    {"SpanHelpers", "ClearWithoutReferences", clearBlock},
    {"Thread", "FastPollGC", nothing}, // The collector stops threads with signals.
    {"Object", ".ctor", nothing},
    {"Span`1", "get_Item", spanItem},
    {"Span`1", "get_Length", spanLength},
    {"ReadOnlySpan`1", "get_Item", spanItem},
    {"ReadOnlySpan`1", "get_Length", spanLength},
    {"String", "get_Chars", stringItem},
    {"String", "get_Length", [](Call call) -> Expanded { return call.emit.length(call[0]); }},
    {"Array", "GetLength", arrayBound<Bound::Length>},
    {"Array", "GetLowerBound", arrayBound<Bound::Lower>},
    {"Array", "GetUpperBound", arrayBound<Bound::Upper>},
    {"MemoryMarshal", "GetArrayDataReference", arrayData},
    {"RuntimeHelpers", "GetMethodTable", [](Call call) -> Expanded { return call.emit.recordOf(call[0]); }},
    {"RuntimeHelpers", "InitializeArray", initializeArray},
    {"RuntimeHelpers", "CreateSpan", createSpan},
};

} // namespace

std::span<const Expansion> memoryExpansions() { return expansions; }

} // namespace monocc
