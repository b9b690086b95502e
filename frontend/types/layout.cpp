// Sequential and explicit layouts follow ECMA-335. A type that holds references, or asks for no layout, is arranged as
// CoreCLR arranges it, because programs can observe sizes: references first, then primitives from the widest down,
// then structs, with small fields first filling the gap that a base class leaves.
#include "frontend/types/layout.h"

#include "frontend/support/text.h"
#include "frontend/types/type_system.h"

#include <algorithm>
#include <bit>

namespace monocc {
namespace {

constexpr uint64_t maxTypeSize = 0x7FFFFFF0;
constexpr uint32_t noPacking = 128;

uint32_t primitiveSize(ElementType code) {
  using enum ElementType;
  switch (code) {
  case Void:
  case Boolean:
  case I1:
  case U1: return 1;
  case Char:
  case I2:
  case U2: return 2;
  case I4:
  case U4:
  case R4: return 4;
  default: return 8;
  }
}

bool isStruct(Field *field) {
  return field->type()->underlying()->isValueType() && !field->type()->underlying()->isPrimitive();
}

} // namespace

class LayoutBuilder {
public:
  explicit LayoutBuilder(Type &type)
      : type(type), metadata(type.definition->assembly.metadata), fields(type.instanceFields()) {}

  Layout run() {
    if (!type.isValueType()) {
      layout = type.base() ? type.base()->layout() : Layout{objectDataOffset, pointerSize, false};
      end = layout.size;
    }
    for (Field *field : fields)
      layout.hasReferences |= field->type()->storage().hasReferences;

    uint32_t flags = type.definition->flags;
    uint32_t row = metadata.rowOwnedBy(col::layoutOwner, type.definition->token);
    uint32_t packing = row ? metadata.number(col::layoutPacking, row) : 0;
    if (packing > noPacking || (packing & (packing - 1)))
      metadata.fail(fmt::format("'{}' has a bad packing size", type.name()));
    if (flags & TypeFlags::explicitLayout || (flags & TypeFlags::sequentialLayout && !layout.hasReferences))
      placeAsDeclared(packing ? packing : noPacking, row ? metadata.number(col::layoutSize, row) : 0);
    else
      placeAutomatically();

    if (type.is("System", "Int128") || type.is("System", "UInt128"))
      layout.alignment = 16;
    if (uint32_t size = simdSize(type); size && type.definition->name.space != "System.Numerics")
      layout.alignment = size;
    end = std::max<uint64_t>({end, 1, simdSize(type)}) * repeatCount(type);
    if (end > maxTypeSize)
      metadata.fail(fmt::format("'{}' is too large", type.name()));
    layout.size = end;
    return layout;
  }

private:
  void place(Field *field, uint64_t offset, uint32_t alignment) {
    field->byteOffset = offset;
    end = std::max(end, offset + field->type()->storage().size);
    layout.alignment = std::max(layout.alignment, alignment);
  }

  void append(Field *field, uint32_t packing = noPacking) {
    uint32_t alignment = std::min(field->type()->storage().alignment, packing);
    uint32_t origin = type.isValueType() ? 0 : objectDataOffset;
    place(field, origin + alignUp(end - origin, alignment), alignment);
  }

  void placeAsDeclared(uint32_t packing, uint32_t declaredSize) {
    uint64_t start = end;
    for (Field *field : fields) {
      if (!(type.definition->flags & TypeFlags::explicitLayout)) {
        append(field, packing);
        continue;
      }
      uint32_t offset = metadata.number(col::fieldOffset, metadata.rowOwnedBy(col::fieldOffsetOwner, field->token));
      Layout storage = field->type()->storage();
      if (storage.hasReferences && (start + offset) % pointerSize != 0)
        metadata.fail(fmt::format("'{}' has a misaligned reference in '{}'", type.name(), field->name));
      place(field, start + offset, storage.hasReferences ? pointerSize : std::min(storage.alignment, packing));
    }
    if (declaredSize)
      end = std::max(end, start + declaredSize);
    if (type.isValueType() && (!declaredSize || layout.hasReferences))
      end = alignUp(end, layout.alignment);
  }

  void placeAutomatically() {
    auto sizeOf = [](Field *field) { return field->type()->storage().size; };
    auto rank = [&](Field *field) { return isStruct(field) ? 0 : sizeOf(field) + field->type()->isReference(); };
    std::ranges::sort(fields, {}, [&](Field *field) { return std::pair(~rank(field), field->token); });
    while (end % pointerSize != 0) {
      auto filler =
          std::ranges::find_if(fields, [&](Field *field) { return !isStruct(field) && end % sizeOf(field) == 0; });
      if (filler == fields.end())
        break;
      append(*filler);
      fields.erase(filler);
    }
    for (Field *field : fields)
      append(field);
    if (!type.isValueType())
      return;
    if (layout.hasReferences)
      layout.alignment = pointerSize;
    else if (end <= pointerSize)
      layout.alignment = std::bit_ceil(end);
    end = alignUp(end, layout.alignment);
  }

  Type &type;
  const Metadata &metadata;
  std::vector<Field *> fields;
  Layout layout;
  uint64_t end = 0;
};

Layout computeLayout(Type &type) {
  if (type.isPrimitive() || type.isVoid())
    return {primitiveSize(type.code), primitiveSize(type.code), false};
  if (type.isArray())
    return {arrayDataOffset(type), pointerSize, type.element->storage().hasReferences};
  if (!type.isNamed())
    return {pointerSize, pointerSize, false};
  TypeSystem::Recursion guard(type);
  return LayoutBuilder(type).run();
}

StaticBlock staticBlockOf(Field *field) {
  auto isShared = [](Field *candidate) {
    Bytes signature =
        candidate->owner->definition->assembly.metadata.blob(col::fieldSignature, candidate->token.row()).rest();
    return candidate->isStatic() && !candidate->isLiteral() && !candidate->hasInitialData() && signature.size() == 2 &&
           candidate->type()->isPrimitive() && !candidate->isThreadStatic();
  };
  if (!isShared(field))
    return {field, 0, field->type()->storage()};
  StaticBlock block{nullptr, 0, {0, pointerSize}};
  for (Field *member : field->owner->fields()) {
    if (!isShared(member))
      continue;
    uint32_t size = member->type()->layout().size, offset = alignUp(block.layout.size, size);
    block = {block.first ? block.first : member, member == field ? offset : block.offset, {offset + size, pointerSize}};
  }
  return block;
}

uint32_t repeatCount(const Type &type) {
  if (type.code != ElementType::ValueType)
    return 1;
  std::optional<ByteReader> arguments = type.definition->assembly.metadata.attribute(
      type.definition->token, {"System.Runtime.CompilerServices", "InlineArrayAttribute"});
  return arguments ? std::max(arguments->read<int32_t>(), 1) : 1;
}

bool isBlittable(Type *type, bool marshals) {
  if (type->isPointer())
    return true;
  if (!type->isValueType() || type->storage().hasReferences)
    return false;
  if (type->code == ElementType::Boolean || type->code == ElementType::Char)
    return !marshals;
  if (type->underlying()->isPrimitive() || type->isVoid())
    return true;
  return (type->definition->flags & (TypeFlags::sequentialLayout | TypeFlags::explicitLayout)) &&
         std::ranges::all_of(type->instanceFields(),
                             [&](Field *field) { return isBlittable(field->type(), marshals); });
}

uint32_t simdSize(const Type &type) {
  constexpr std::string_view names[] = {"Vector64`1", "Vector128`1", "Vector256`1", "Vector512`1"};
  for (unsigned i = 0; i < std::size(names); ++i)
    if (type.is("System.Runtime.Intrinsics", names[i]))
      return 8U << i;
  return type.is("System.Numerics", "Vector`1") ? type.system.vectorSize : 0;
}

} // namespace monocc
