// Sequential and explicit layouts follow ECMA-335. A type that holds objects, or asks for no layout, is arranged as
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
constexpr uint32_t maxElementSize = UINT16_MAX;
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

/// Byrefs do not count.
bool holdsObjects(Type *type) {
  if (!type->isValueType() || !type->layout().hasReferences)
    return type->isReference();
  return !type->isByRefLike() ||
         std::ranges::any_of(type->instanceFields(), [](Field *field) { return holdsObjects(field->type()); });
}

bool isExplicit(const Type &type) { return type.definition->flags & TypeFlags::explicitLayout; }

/// The base class, unless it is one that adds nothing to a layout.
Type *laidOutBase(Type &type) {
  return type.isValueType() || !type.base() || type.base()->code == ElementType::Object ? nullptr : type.base();
}

/// Whether the type asks for sequential layout, and gets it.
bool staysSequential(Type &type) {
  Type *base = laidOutBase(type);
  return (type.definition->flags & TypeFlags::sequentialLayout) && (!base || staysSequential(*base)) &&
         std::ranges::none_of(type.instanceFields(), [](Field *field) { return holdsObjects(field->type()); });
}

/// The collector finds only aligned references, so they are never packed.
uint32_t packedAlignment(Field *field, uint32_t packing) {
  Layout storage = field->type()->storage();
  return storage.hasReferences ? std::max(std::min(storage.alignment, packing), pointerSize)
                               : std::min(storage.alignment, packing);
}

/// What the size of a type's declared layout is a multiple of.
uint32_t declaredAlignment(Type &type) {
  uint32_t packing = DeclaredLayout(type).packing;
  Type *base = laidOutBase(type);
  uint32_t alignment = base ? std::min(declaredAlignment(*base), packing) : 1;
  for (Field *field : type.instanceFields())
    alignment = std::max(alignment, packedAlignment(field, packing));
  return alignment;
}

} // namespace

class LayoutBuilder {
public:
  explicit LayoutBuilder(Type &type)
      : type(type), metadata(type.definition->assembly.metadata), fields(type.instanceFields()) {}

  Layout run() {
    if (!type.isValueType()) {
      layout = type.base() ? type.base()->layout() : Layout{objectDataOffset, pointerSize, false};
      end = layout.size - origin;
    }
    for (Field *field : fields)
      layout.hasReferences |= field->type()->storage().hasReferences;

    DeclaredLayout declared(type);
    if (isExplicit(type))
      placeExplicitly(declared);
    else if (staysSequential(type))
      placeSequentially(declared);
    else
      placeAutomatically();

    if (type.isValueType() && holdsObjectsItself())
      layout.alignment = pointerSize;
    if (type.is("System", "Int128") || type.is("System", "UInt128"))
      layout.alignment = 16;
    if (uint32_t size = simdSize(type); size && type.definition->name.space != "System.Numerics")
      layout.alignment = std::min(size, type.system.application.processor->largestAlignment);
    end = std::max<uint64_t>({origin + end, 1, simdSize(type)}) * repeatCount(type);
    if (end > maxTypeSize)
      metadata.fail(fmt::format("'{}' is too large", type.name()));
    layout.size = end;
    return layout;
  }

private:
  bool holdsObjectsItself() const {
    return std::ranges::any_of(fields, [](Field *field) { return holdsObjects(field->type()); });
  }

  void place(Field *field, uint64_t offset) {
    field->byteOffset = origin + offset;
    end = std::max(end, offset + field->type()->storage().size);
  }

  void append(Field *field, uint32_t packing = noPacking) {
    place(field, alignUp(end, packedAlignment(field, packing)));
  }

  /// A declared size stands in for padding.
  void padAsDeclared(uint64_t start, uint32_t declaredSize) {
    uint32_t alignment = declaredAlignment(type);
    end = declaredSize ? std::max(end, start + declaredSize) : alignUp(end, alignment);
    layout.alignment = std::max(layout.alignment, alignment);
    if (layout.hasReferences)
      end = alignUp(end, pointerSize);
  }

  void placeSequentially(const DeclaredLayout &declared) {
    uint64_t start = end;
    for (Field *field : fields)
      append(field, declared.packing);
    padAsDeclared(start, declared.size);
  }

  void placeExplicitly(const DeclaredLayout &declared) {
    // CoreCLR steps past a base class twice.
    uint64_t start = end + (holdsObjectsItself() ? alignUp(end, pointerSize) : end);
    for (Field *field : fields) {
      place(field, start + metadata.number(col::fieldOffset, metadata.rowOwnedBy(col::fieldOffsetOwner, field->token)));
      if (field->type()->storage().hasReferences && field->byteOffset % pointerSize != 0)
        metadata.fail(fmt::format("'{}' has a misaligned reference in '{}'", type.name(), field->name));
    }
    if (type.isValueType())
      return padAsDeclared(start, declared.size);

    end = alignUp(end, holdsObjectsItself() ? pointerSize : 1);
  }

  void placeAutomatically() {
    auto sizeOf = [](Field *field) { return field->type()->storage().size; };
    auto rank = [&](Field *field) { return isStruct(field) ? 0 : sizeOf(field) + field->type()->isReference(); };
    std::ranges::sort(fields, {}, [&](Field *field) { return std::pair(~rank(field), field->token); });
    std::vector<Field *> unplaced = fields;
    while (end % pointerSize != 0) {
      auto filler =
          std::ranges::find_if(unplaced, [&](Field *field) { return !isStruct(field) && end % sizeOf(field) == 0; });
      if (filler == unplaced.end())
        break;
      append(*filler);
      unplaced.erase(filler);
    }
    for (Field *field : unplaced) {
      append(field);
      // However small it is, a field that is no struct asks for a pointer's alignment.
      layout.alignment = std::max(layout.alignment, isStruct(field) ? field->type()->layout().alignment : pointerSize);
    }
    if (!type.isValueType())
      return;

    if (end <= pointerSize)
      layout.alignment = std::bit_ceil(end);
    // An inline array whose elements need no padding is aligned as one value.
    bool isWhole = end == layout.alignment && end < pointerSize;
    end = alignUp(end, holdsObjectsItself() ? pointerSize : layout.alignment);
    if (isWhole)
      layout.alignment = std::bit_floor(std::min<uint64_t>(end * repeatCount(type), pointerSize));
  }

  Type &type;
  const Metadata &metadata;
  std::vector<Field *> fields;
  Layout layout;
  const uint32_t origin = type.isValueType() ? 0 : objectDataOffset;
  uint64_t end = 0; ///< From the origin.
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

DeclaredLayout::DeclaredLayout(Type &type) {
  const Metadata &metadata = type.definition->assembly.metadata;
  uint32_t row = metadata.rowOwnedBy(col::layoutOwner, type.definition->token);
  packing = row ? metadata.number(col::layoutPacking, row) : 0;
  size = row ? metadata.number(col::layoutSize, row) : 0;
  if (packing > noPacking || (packing & (packing - 1)))
    metadata.fail(fmt::format("'{}' has a bad packing size", type.name()));
  packing = packing ? packing : noPacking;
}

bool hasLayout(const Type &type) {
  return type.isNamed() && (type.definition->flags & (TypeFlags::sequentialLayout | TypeFlags::explicitLayout));
}

Type *oversizedElementIn(Type *type) {
  if (type->isArray() && !type->isOpen && type->element->storage().size > maxElementSize)
    return type->element;
  for (Type *part : type->element ? TypeList(&type->element, 1) : type->arguments)
    if (Type *element = oversizedElementIn(part))
      return element;
  return nullptr;
}

uint32_t repeatCount(const Type &type) {
  if (type.code != ElementType::ValueType)
    return 1;
  std::optional<ByteReader> arguments = type.definition->assembly.metadata.attribute(
      type.definition->token, {"System.Runtime.CompilerServices", "InlineArrayAttribute"});
  return arguments ? std::max(arguments->read<int32_t>(), 1) : 1;
}

/// A fixed buffer is a struct of one field, with a declared size that holds more.
static bool endsWithElements(Type *type) {
  std::vector<Field *> fields = type->instanceFields();
  if (fields.empty())
    return type->base() && endsWithElements(type->base());
  Type *last = (*std::ranges::max_element(fields, {}, &Field::offset))->type();
  if (type->isValueType() && fields.size() == 1 && type->layout().size > last->storage().size)
    return true;
  return last->code == ElementType::ValueType && endsWithElements(last);
}

uint32_t allocatedSizeOf(Type *type) {
  uint32_t size = objectSizeOf(type);
  return size + (size % granuleSize == 0 && !type->isArray() && endsWithElements(type) ? spareBytes : 0);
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
  return hasLayout(*type) && std::ranges::all_of(type->instanceFields(), [&](Field *field) {
           bool mayBeCurrency = marshals && field->type()->is("System", "Decimal") &&
                                type->definition->assembly.metadata.rowOwnedBy(col::marshalOwner, field->token);
           return !mayBeCurrency && isBlittable(field->type(), marshals);
         });
}

uint32_t simdSize(const Type &type) {
  constexpr std::string_view names[] = {"Vector64`1", "Vector128`1", "Vector256`1", "Vector512`1"};
  for (unsigned i = 0; i < std::size(names); ++i)
    if (type.is("System.Runtime.Intrinsics", names[i]))
      return 8U << i;
  return type.is("System.Numerics", "Vector`1") ? type.system.vectorSize : 0;
}

} // namespace monocc
