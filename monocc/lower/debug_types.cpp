#include "monocc/lower/debug_types.h"

#include "frontend/ir/function.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

#include <llvm/BinaryFormat/Dwarf.h>

#include <cstring>

namespace monocc {
namespace {

namespace dwarf = llvm::dwarf;

/// Every method's object describes its own types, so those further off are only named. A debugger finds them by name.
constexpr unsigned maxDepth = 3;
constexpr uint64_t bits = 8;

bool canBeLaidOut(Type *type) try {
  type->layout();
  for (Type *level = type; level && level->isNamed(); level = level->base())
    for (Field *field : level->instanceFields())
      field->type();
  return true;
} catch (const Error &) {
  return false; // A field's type may be in an assembly that the program never loads.
}

} // namespace

std::string_view sourceName(std::string_view name) {
  size_t end = name.find('>');
  return name.starts_with('<') && end != std::string_view::npos && end > 1 ? name.substr(1, end - 1) : name;
}

llvm::DIType *DebugTypes::typeOf(Type *type, unsigned depth) {
  auto pointerTo = [&](llvm::DIType *target) { return builder.createPointerType(target, bits * pointerSize); };
  if (type->isVoid())
    return nullptr;
  if (type->isPrimitive())
    return primitive(type);
  if (type->isEnum())
    return enumeration(type);
  if (type->isByRef())
    return builder.createReferenceType(dwarf::DW_TAG_reference_type, typeOf(type->element, depth), bits * pointerSize);
  if (type->isPointer())
    return pointerTo(type->element && depth < maxDepth ? typeOf(type->element, depth + 1) : nullptr);
  return type->isValueType() ? contents(type, depth) : pointerTo(contents(type, depth + 1));
}

llvm::DIType *DebugTypes::primitive(Type *type) {
  unsigned encoding = type->code == ElementType::Boolean ? dwarf::DW_ATE_boolean
                      : type->code == ElementType::Char  ? dwarf::DW_ATE_UTF
                      : ir::isReal(ir::kindOf(type))     ? dwarf::DW_ATE_float
                      : ir::isSigned(type)               ? dwarf::DW_ATE_signed
                                                         : dwarf::DW_ATE_unsigned;
  // gdb goes by the name to print text.
  return builder.createBasicType(type->code == ElementType::Char ? "char16_t" : type->name(),
                                 bits * type->layout().size, encoding);
}

llvm::DIType *DebugTypes::enumeration(Type *type) {
  Type *number = type->underlying();
  unsigned width = bits * number->layout().size;
  llvm::SmallVector<llvm::Metadata *> members;
  for (Field *field : type->fields()) {
    if (!field->isLiteral())
      continue;
    uint64_t value = 0;
    Bytes bytes = field->literalValue();
    std::memcpy(&value, bytes.data(), std::min<size_t>(bytes.size(), number->layout().size));
    members.push_back(
        builder.createEnumerator(field->name, llvm::APSInt(llvm::APInt(width, value), !ir::isSigned(number))));
  }
  return builder.createEnumerationType(nullptr, type->name(), nullptr, 0, width, 0, builder.getOrCreateArray(members),
                                       primitive(number));
}

llvm::DIType *DebugTypes::contents(Type *type, unsigned depth) {
  if (auto known = described.find(type); known != described.end())
    return known->second;
  if ((depth > maxDepth && !type->isValueType()) || !canBeLaidOut(type))
    return builder.createForwardDecl(dwarf::DW_TAG_structure_type, type->name(), nullptr, nullptr, 0);
  uint64_t size = type->isArray() ? arrayDataOffset(*type) : type->layout().size;
  // It exists before its members, which may lead back to it.
  llvm::DICompositeType *result = builder.createReplaceableCompositeType(
      dwarf::DW_TAG_structure_type, type->name(), nullptr, nullptr, 0, 0, bits * size, 0, llvm::DINode::FlagZero);
  result = llvm::MDNode::replaceWithDistinct(llvm::TempDICompositeType(result));
  described.emplace(type, result);
  builder.replaceArrays(result, builder.getOrCreateArray(membersOf(type, result, depth)));
  return result;
}

llvm::SmallVector<llvm::Metadata *> DebugTypes::membersOf(Type *type, llvm::DIScope *owner, unsigned depth) {
  llvm::SmallVector<llvm::Metadata *> members;
  auto add = [&](std::string_view name, uint64_t offset, llvm::DIType *member) {
    members.push_back(builder.createMemberType(owner, name, nullptr, 0, uint64_t{0}, 0, bits * offset,
                                               llvm::DINode::FlagZero, member));
  };
  if (bool isString = type->code == ElementType::String; isString || type->isArray()) {
    uint64_t start = isString ? stringDataOffset : arrayDataOffset(*type);
    llvm::DIExpression *count =
        builder.createExpression({dwarf::DW_OP_push_object_address, dwarf::DW_OP_constu, start - arrayLengthOffset,
                                  dwarf::DW_OP_minus, dwarf::DW_OP_deref_size, sizeof(int32_t)});
    llvm::DIType *element = typeOf(isString ? type->system.primitive(ElementType::Char) : type->element, depth);
    add("Length", arrayLengthOffset, primitive(type->system.primitive(ElementType::I4)));
    add(isString ? "Chars" : "Items", start,
        builder.createArrayType(0, 0, element, builder.getOrCreateArray(builder.getOrCreateSubrange(0, count))));
    return members;
  }
  if (!type->isValueType() && type->base())
    members = membersOf(type->base(), owner, depth);
  for (Field *field : type->instanceFields())
    add(sourceName(field->name), field->offset(), typeOf(field->type(), depth));
  return members;
}

} // namespace monocc
