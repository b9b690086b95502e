#include "frontend/types/scalars.h"

#include "frontend/types/layout.h"

#include <algorithm>

namespace monocc {
namespace {

void addScalars(Type *type, uint32_t offset, std::vector<Scalar> &scalars) {
  if (!type->isValueType() || type->underlying()->isPrimitive())
    return scalars.push_back({offset, type});
  std::vector<Field *> fields = type->instanceFields();
  if (fields.empty())
    return;

  uint32_t stride = fields[0]->type()->storage().size;
  uint32_t count = impliedCount(type, type->layout().size, fields[0]->offset(), stride);
  for (uint32_t index = 0; index < count; ++index)
    for (Field *field : fields)
      addScalars(field->type(), offset + index * stride + field->offset(), scalars);
}

bool isReal(const Scalar &scalar) {
  return scalar.type->code == ElementType::R4 || scalar.type->code == ElementType::R8;
}

bool holdsEmptyStruct(Type *type) {
  if (!type->isValueType() || type->underlying()->isPrimitive())
    return false;
  std::vector<Field *> fields = type->instanceFields();
  return fields.empty() || std::ranges::any_of(fields, holdsEmptyStruct, &Field::type);
}

} // namespace

std::vector<Scalar> scalarsOf(Type *type) {
  std::vector<Scalar> scalars;
  addScalars(type, 0, scalars);
  return scalars;
}

uint32_t impliedCount(Type *type, uint32_t size, uint32_t firstOffset, uint32_t firstSize) {
  bool repeats = type->instanceFields().size() == 1 && firstOffset == 0 && firstSize > 0 && size % firstSize == 0;
  return repeats ? size / firstSize : 1;
}

// C has no such struct with gaps, so for that the rule is CoreCLR's: a gap after the first field counts as more reals.
HomogeneousReals findHomogeneousReals(Type *type, std::span<const Scalar> scalars, uint32_t size) {
  if (std::ranges::find(scalars, 0, &Scalar::offset) == scalars.end() || !isReal(scalars[0]) || holdsEmptyStruct(type))
    return {};
  Type *real = scalars[0].type;
  uint32_t width = real->storage().size;
  auto isAlike = [&](const Scalar &scalar) { return scalar.type == real && scalar.offset % width == 0; };
  return std::ranges::all_of(scalars, isAlike) && size % width == 0 ? HomogeneousReals{real, size / width}
                                                                    : HomogeneousReals{};
}

// C has no struct with an empty eightbyte, so for that the rules are CoreCLR's.
std::optional<std::vector<bool>> findRealEightbytes(std::span<const Scalar> scalars, uint32_t size) {
  auto needsMemory = [](const Scalar &scalar) { return scalar.offset % scalar.type->storage().size; };
  if (std::ranges::any_of(scalars, needsMemory))
    return std::nullopt;

  auto holdsOnlyReals = [&](uint32_t start, uint32_t end) {
    auto isWithin = [&](const Scalar &scalar) { return scalar.offset >= start && scalar.offset < end; };
    return std::ranges::any_of(scalars, isWithin) &&
           std::ranges::all_of(scalars, [&](const Scalar &scalar) { return !isWithin(scalar) || isReal(scalar); });
  };
  // A gap before the fields counts as integers, and one after them as more of the last field.
  uint32_t last = scalars.empty() ? 0 : std::ranges::max(scalars, {}, &Scalar::offset).offset;
  std::vector<bool> eightbytes;
  for (uint32_t start = 0; start < size; start += pointerSize)
    eightbytes.push_back(holdsOnlyReals(std::min(start, last), start + pointerSize));
  return eightbytes;
}

} // namespace monocc
