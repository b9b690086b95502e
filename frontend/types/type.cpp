#include "frontend/types/type.h"

#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

void addOnce(std::vector<Type *> &list, Type *type) {
  if (std::ranges::find(list, type) == list.end())
    list.push_back(type);
}

std::string spell(Type &type) {
  switch (type.code) {
  case ElementType::Vector: return type.element->name() + "[]";
  case ElementType::Array:
    return fmt::format("{}[{}]", type.element->name(), type.number == 1 ? "*" : std::string(type.number - 1, ','));
  case ElementType::Pointer: return type.element->name() + '*';
  case ElementType::ByRef: return type.element->name() + '&';
  case ElementType::Var: return fmt::format("{}!{}", type.system.uniqueName(*type.definition), type.number);
  case ElementType::MethodVar:
    return type.declaringMethod ? fmt::format("{}#{}!!{}", type.system.uniqueName(*type.definition),
                                              type.declaringMethod->token.row(), type.number)
                                : fmt::format("!!{}", type.number);
  case ElementType::FunctionPointer:
    return fmt::format("delegate*{}<{}>", type.number ? "unmanaged" : "", joinNames(type.arguments));
  case ElementType::Class:
  case ElementType::ValueType: break;
  default: return std::string(primitiveName(type.code)->mono);
  }
  std::string name = type.system.uniqueName(*type.definition);
  return type.arguments.empty() || type.isGenericDefinition() ? name
                                                              : fmt::format("{}<{}>", name, joinNames(type.arguments));
}

bool hasParameterNotIn(Type *type, Type &owner) {
  if (!type->isOpen || std::ranges::find(owner.arguments, type) != owner.arguments.end())
    return false;
  if (type->isParameter())
    return true;
  return type->element
             ? hasParameterNotIn(type->element, owner)
             : std::ranges::any_of(type->arguments, [&](Type *part) { return hasParameterNotIn(part, owner); });
}

/// A token can name a generic type with no arguments, which would bring in that type's own parameters.
Type *resolveSupertype(Type &type, Token token) {
  Assembly &assembly = type.definition->assembly;
  Type *supertype = assembly.resolveType(token, type.context());
  if (hasParameterNotIn(supertype, type))
    assembly.metadata.fail(
        fmt::format("'{}' inherits from '{}' without giving its type arguments", type.name(), supertype->name()));
  return supertype;
}

} // namespace

TypeDefinition::TypeDefinition(Assembly &assembly, uint32_t row)
    : assembly(assembly), token(Table::TypeDef, row), name(assembly.metadata.typeName(token)),
      flags(assembly.metadata.number(col::typeFlags, row)),
      genericParameters(assembly.metadata.rowsOwnedBy(col::genericOwner, token)), isCreated(!assembly.isEmitted()) {}

void TypeDefinition::requireCreated() {
  if (!isCreated)
    assembly.askProgramFor(token);
  if (!isCreated)
    throw MissingType("Could not load type '{}' from assembly '{}'.", fullName(), assembly.displayName());
}

void TypeDefinition::markCreated() {
  name = assembly.metadata.typeName(token);
  flags = assembly.metadata.number(col::typeFlags, token.row());
  genericParameters = assembly.metadata.rowsOwnedBy(col::genericOwner, token);
  isCreated = true;
}

Type *TypeDefinition::openType() {
  if (!open) {
    std::vector<Type *> parameters;
    parameters.reserve(genericParameters.size());
    for (uint32_t index = 0; index < genericParameters.size(); ++index)
      parameters.push_back(assembly.system.parameter(this, index));
    open = assembly.system.instantiate(*this, parameters);
  }
  return open;
}

const std::vector<MethodDefinition *> &TypeDefinition::methods() {
  if (!methodList) {
    requireCreated();
    std::vector<MethodDefinition *> list;
    for (uint32_t row : assembly.metadata.list(col::typeMethods, token.row()))
      list.push_back(&assembly.methodDefinition(row, this));
    methodList = std::move(list);
  }
  return *methodList;
}

bool TypeDefinition::hasAttribute(QualifiedName attribute) const {
  return assembly.metadata.attribute(token, attribute).has_value();
}

std::string TypeDefinition::fullName() const {
  std::string own = name.space.empty() ? std::string(name.name) : fmt::format("{}.{}", name.space, name.name);
  return enclosing ? enclosing->fullName() + '/' + own : own;
}

TypeDefinition::Variance TypeDefinition::varianceOf(uint32_t parameter) const {
  return static_cast<Variance>(assembly.metadata.number(col::genericFlags, genericParameters[parameter]) & 3);
}

bool TypeDefinition::hasVariance() const {
  for (uint32_t index = 0; index < genericParameters.size(); ++index)
    if (varianceOf(index) != Variance::None)
      return true;
  return false;
}

bool Type::isPrimitive() const {
  return (code >= ElementType::Boolean && code <= ElementType::R8) || code == ElementType::I || code == ElementType::U;
}

bool Type::isValueType() const {
  return isPrimitive() || code == ElementType::ValueType || code == ElementType::TypedByRef || isVoid();
}

bool Type::isReference() const {
  return code == ElementType::Class || code == ElementType::Object || code == ElementType::String || isArray();
}

bool Type::isEnum() { return code == ElementType::ValueType && base()->is("System", "Enum"); }
bool Type::isDelegate() { return code == ElementType::Class && base() && base()->is("System", "MulticastDelegate"); }

bool Type::isByRefLike() const {
  return isValueType() && definition->hasAttribute({"System.Runtime.CompilerServices", "IsByRefLikeAttribute"});
}

bool Type::is(std::string_view space, std::string_view name) const {
  return isNamed() && definition->name == QualifiedName{space, name} && definition->assembly.isCoreLib();
}

bool Type::isProgramIndependent() const {
  return (!definition || definition->assembly.inFramework) && (!element || element->isProgramIndependent()) &&
         std::ranges::all_of(arguments, &Type::isProgramIndependent);
}

Type *Type::underlying() {
  if (!isEnum())
    return this;
  for (Field *field : fields())
    if (!field->isStatic() && field->type()->isPrimitive())
      return field->type();
  // Reflection.Emit lets one enum be made of another.
  if (std::vector<Field *> parts = instanceFields(); parts.size() == 1 && parts[0]->type()->isEnum()) {
    TypeSystem::Recursion guard(*this);
    return parts[0]->type()->underlying();
  }
  definition->assembly.metadata.fail(fmt::format("enum '{}' has no underlying type", name()));
}

Type *Type::base() {
  if (baseType)
    return *baseType;
  Type *result = isArray() ? system.core("System", "Array") : nullptr;
  if (isNamed()) {
    definition->requireCreated();
    const Metadata &metadata = definition->assembly.metadata;
    if (Token extends = metadata.token(col::typeExtends, definition->token.row())) {
      TypeSystem::Recursion guard(*this);
      result = resolveSupertype(*this, extends);
      if (!result->isNamed() || result->isInterface() || result->isSealed())
        metadata.fail(fmt::format("'{}' cannot derive from '{}'", name(), result->name()));
      result->base(); // Finds a cycle now, so that walking up is always finite.
    }
  }
  return *(baseType = result);
}

std::vector<Type *> Type::declaredInterfaces() {
  std::vector<Type *> declared;
  if (isNamed()) {
    Assembly &assembly = definition->assembly;
    for (uint32_t row : assembly.metadata.rowsOwnedBy(col::interfaceOwner, definition->token)) {
      declared.push_back(resolveSupertype(*this, assembly.metadata.token(col::interfaceType, row)));
      if (!declared.back()->isInterface())
        assembly.metadata.fail(fmt::format("'{}' implements a type that is not an interface", name()));
    }
  } else if (isVector() && !element->isPointer()) {
    for (const char *generic : {"IList`1", "IReadOnlyList`1"})
      declared.push_back(system.core("System.Collections.Generic", generic, {element}));
  }
  return declared;
}

const std::vector<Type *> &Type::interfaces() {
  if (!interfaceList) {
    TypeSystem::Recursion guard(*this);
    std::vector<Type *> all = base() ? base()->interfaces() : std::vector<Type *>();
    for (Type *declared : declaredInterfaces()) {
      addOnce(all, declared);
      for (Type *inherited : declared->interfaces())
        addOnce(all, inherited);
    }
    interfaceList = std::move(all);
  }
  return *interfaceList;
}

Type *Type::ancestor(const TypeDefinition *wanted) {
  Type *type = this;
  while (type && type->definition != wanted)
    type = type->base();
  return type;
}

Token Type::parameterToken() const {
  Token owner = declaringMethod ? declaringMethod->token : definition->token;
  return {Table::GenericParam, definition->assembly.metadata.rowsOwnedBy(col::genericOwner, owner)[number]};
}

const std::vector<Field *> &Type::fields() {
  if (!fieldList) {
    std::vector<Field *> list;
    if (isNamed()) {
      definition->requireCreated();
      for (uint32_t row : definition->assembly.metadata.list(col::typeFields, definition->token.row()))
        list.push_back(system.newField(this, row));
    }
    fieldList = std::move(list);
  }
  return *fieldList;
}

std::vector<Field *> Type::instanceFields() {
  std::vector<Field *> list = fields();
  std::erase_if(list, std::mem_fn(&Field::isStatic));
  return list;
}

Field *Type::field(std::string_view wanted) {
  for (Type *type = this; type; type = type->base())
    for (Field *field : type->fields())
      if (field->name == wanted)
        return field;
  throw Error("{}: '{}' has no field '{}'", definition->assembly.path(), name(), wanted);
}

Method *Type::method(std::string_view wanted, std::optional<size_t> parameterCount) {
  for (Type *type = this; type; type = type->base())
    for (MethodDefinition *method : type->definition->methods())
      if (method->name == wanted && (!parameterCount || method->formalSignature().parameters.size() == parameterCount))
        return system.method(type, *method);
  throw Error("{}: '{}' has no method '{}'", definition->assembly.path(), name(), wanted);
}

Method *Type::staticConstructor() {
  if (isNamed())
    for (MethodDefinition *method : definition->methods())
      if (method->name == ".cctor")
        return system.method(this, *method);
  return nullptr;
}

Method *Type::defaultConstructor() {
  if (isNamed())
    for (MethodDefinition *method : definition->methods())
      if (method->name == ".ctor" && method->formalSignature().parameters.empty())
        return system.method(this, *method);
  return nullptr;
}

const Layout &Type::layout() {
  if (!knownLayout)
    knownLayout = computeLayout(*this);
  return *knownLayout;
}

Layout Type::storage() { return isValueType() ? layout() : Layout{pointerSize, pointerSize, !isPointer()}; }

const std::string &Type::name() {
  if (uniqueName.empty())
    uniqueName = spell(*this);
  return uniqueName;
}

Field::Field(Type *owner, uint32_t row)
    : owner(owner), token(Table::Field, row), name(owner->definition->assembly.metadata.string(col::fieldName, row)),
      flags(owner->definition->assembly.metadata.number(col::fieldFlags, row)) {}

bool Field::isThreadStatic() const {
  return owner->definition->assembly.metadata.attribute(token, {"System", "ThreadStaticAttribute"}).has_value();
}

Bytes Field::initialData() {
  const Metadata &metadata = owner->definition->assembly.metadata;
  uint32_t rva = metadata.number(col::fieldRva, metadata.rowOwnedBy(col::fieldRvaOwner, token));
  return metadata.dataAt(rva, "a field's data").take(type()->storage().size);
}

Bytes Field::literalValue() const {
  const Metadata &metadata = owner->definition->assembly.metadata;
  return metadata.blob(col::constantValue, metadata.rowOwnedBy(col::constantOwner, token)).rest();
}

Type *Field::type() {
  if (!fieldType) {
    Assembly &assembly = owner->definition->assembly;
    fieldType = assembly.fieldType(assembly.metadata.blob(col::fieldSignature, token.row()), owner->context());
  }
  return fieldType;
}

uint32_t Field::offset() {
  owner->layout();
  return byteOffset;
}

} // namespace monocc
