#include "monocc/abi/shape.h"

#include "frontend/ir/function.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

#include <llvm/IR/DerivedTypes.h>

namespace monocc::abi {
namespace {

constexpr uint32_t maxRegisterStructSize = maxPieces * pointerSize;

/// Whether the fields say all that the struct holds: none overlap, and only padding lies outside them.
bool isDescribedByFields(Type *type) {
  uint64_t end = 1;
  for (Field *field : type->instanceFields())
    end = std::max<uint64_t>(end, field->offset() + field->type()->storage().size);
  const TypeDefinition &definition = *type->definition;
  const Metadata &metadata = definition.assembly.metadata;
  uint32_t row = metadata.rowOwnedBy(col::layoutOwner, definition.token);
  return !(definition.flags & TypeFlags::explicitLayout) && repeatCount(*type) == 1 &&
         (!row || metadata.number(col::layoutSize, row) <= end);
}

bool addFields(Type *type, uint32_t offset, Shape &shape, llvm::LLVMContext &context) {
  if (ir::kindOf(type) != ir::Kind::Struct)
    shape.pieces.push_back({offset, scalarType(type, context), type->isReference()});
  else if (llvm::Type *vector = vectorType(type, context))
    shape.pieces.push_back({offset, vector});
  else if (!isDescribedByFields(type) || !std::ranges::all_of(type->instanceFields(), [&](Field *field) {
             return addFields(field->type(), offset + field->offset(), shape, context);
           }))
    return false;
  return shape.pieces.size() <= maxPieces;
}

} // namespace

llvm::Type *scalarType(Type *type, llvm::LLVMContext &context) {
  switch (ir::kindOf(type)) {
  case ir::Kind::F32: return llvm::Type::getFloatTy(context);
  case ir::Kind::F64: return llvm::Type::getDoubleTy(context);
  case ir::Kind::I32:
  case ir::Kind::I64: return llvm::Type::getIntNTy(context, 8 * type->layout().size);
  default: return llvm::PointerType::getUnqual(context);
  }
}

llvm::Type *vectorType(Type *type, llvm::LLVMContext &context) {
  for (std::string_view name : {"Vector2", "Vector3", "Vector4", "Quaternion", "Plane"})
    if (type->is("System.Numerics", name))
      return llvm::FixedVectorType::get(llvm::Type::getFloatTy(context), type->layout().size / sizeof(float));
  if (simdSize(*type) == 0)
    return nullptr;
  Type *element = type->arguments[0];
  if (!element->isPrimitive())
    element = type->system.primitive(ElementType::U1);
  return llvm::FixedVectorType::get(scalarType(element, context), simdSize(*type) / element->layout().size);
}

Shape shapeOf(Type *type, llvm::LLVMContext &context) {
  Shape shape;
  Layout layout = type->storage();
  if (layout.size > maxRegisterStructSize)
    return {.isInMemory = true};
  if (type->isVoid() || addFields(type, 0, shape, context))
    return shape;
  shape.pieces.clear();
  // Where any word may be a reference, none may pass for a number: the two are taken never to alias.
  for (uint32_t offset = 0; offset < layout.size; offset += pointerSize) {
    llvm::Type *bytes = llvm::Type::getIntNTy(context, 8 * std::min(pointerSize, layout.size - offset));
    shape.pieces.push_back({offset, layout.hasReferences ? llvm::PointerType::getUnqual(context) : bytes});
  }
  return shape;
}

} // namespace monocc::abi
