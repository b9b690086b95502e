#pragma once

#include "frontend/metadata/metadata.h"
#include "frontend/metadata/signature.h"

#include <memory>
#include <span>

namespace monocc {

class Assembly;
class Field;
class Method;
class Type;
class TypeSystem;
struct MethodDefinition;

using TypeList = std::span<Type *const>;
using Signature = BasicSignature<Type *>;

/// What `!n` and `!!n` stand for in a signature.
struct GenericContext {
  TypeList typeArguments, methodArguments;
  /// Leaves `!!n` as placeholders, so that two generic methods' signatures can be compared.
  bool formalMethodArguments = false;
};

/// A TypeDef row: what all instantiations of a type share.
struct TypeDefinition {
  TypeDefinition(Assembly &assembly, uint32_t row);

  Assembly &assembly;
  Token token;
  QualifiedName name;
  uint32_t flags;
  RowRange genericParameters;
  TypeDefinition *enclosing = nullptr;
  /// For each virtual slot, the method that fills it. See dispatch.h.
  std::optional<std::vector<MethodDefinition *>> vtable;

  /// False for one that a TypeBuilder has defined but not yet created. Only its name may be used until then.
  bool isCreated;

  /// The type itself, instantiated over its own parameters if it has any.
  Type *openType();
  const std::vector<MethodDefinition *> &methods();
  bool hasAttribute(QualifiedName attribute) const;
  /// `Namespace.Outer/Inner`.
  std::string fullName() const;

  enum class Variance : uint8_t { None, Covariant, Contravariant };
  Variance varianceOf(uint32_t parameter) const;
  bool hasVariance() const;

  void requireCreated();
  /// Reads again what Reflection.Emit may have changed since the row was first read.
  void markCreated();

private:
  Type *open = nullptr;
  std::optional<std::vector<MethodDefinition *>> methodList;
};

/// The size of a value type, or of an object with its type pointer.
struct Layout {
  uint32_t size = 0, alignment = 1;
  bool hasReferences = false; ///< Object references or byrefs, at any depth.
};

/// A type. Each exists once, so types compare by address; their parts are loaded when first asked for.
class Type {
public:
  Type(TypeSystem &system, ElementType code) : system(system), code(code) {}

  TypeSystem &system;
  /// A primitive's own code; Class or ValueType for any other named type, generic or not.
  ElementType code;
  TypeDefinition *definition = nullptr;        ///< Of a named type, or of the type that declares a parameter.
  MethodDefinition *declaringMethod = nullptr; ///< Of a method's parameter, unless it is only a placeholder.
  /// Generic arguments; for a function pointer, its result and then its parameters.
  std::vector<Type *> arguments;
  Type *element = nullptr;  ///< Of an array, a pointer or a byref.
  uint32_t number = 0;      ///< An array's rank, a parameter's index, or a function pointer's CallKind.
  uint32_t nesting = 0;     ///< How deeply types are nested within this one.
  uint32_t partCount = 1;   ///< How many types its name spells out.
  bool isOpen = false;      ///< Whether it mentions a generic parameter.
  bool isTransient = false; ///< Whether it mentions an assembly that is.

  bool isVoid() const { return code == ElementType::Void; }
  bool isArray() const { return isVector() || code == ElementType::Array; }
  bool isVector() const { return code == ElementType::Vector; }
  bool isByRef() const { return code == ElementType::ByRef; }
  bool isPointer() const { return code == ElementType::Pointer || code == ElementType::FunctionPointer; }
  bool isParameter() const { return code == ElementType::Var || code == ElementType::MethodVar; }
  bool isNamed() const { return definition && !isParameter(); }
  bool isPrimitive() const;
  bool isValueType() const;
  bool isReference() const;
  bool isInterface() const { return isNamed() && (definition->flags & TypeFlags::interface); }
  bool isSealed() const { return isNamed() && (definition->flags & TypeFlags::sealed); }
  bool isAbstract() const { return isNamed() && (definition->flags & TypeFlags::abstract); }
  bool isGenericDefinition() { return isNamed() && !arguments.empty() && definition->openType() == this; }
  bool isEnum();
  bool isDelegate();
  bool isNullable() const { return is("System", "Nullable`1"); }
  bool isByRefLike() const;
  /// Whether this is, or instantiates, the given top-level type of CoreLib.
  bool is(std::string_view space, std::string_view name) const;
  /// Whether the type and all its arguments come from the shared framework.
  bool isProgramIndependent() const;

  /// An enum's integer type; any other type itself.
  Type *underlying();
  Type *base();
  /// Every interface, inherited ones too, those of base classes first.
  const std::vector<Type *> &interfaces();
  std::vector<Type *> declaredInterfaces();
  /// This type or the base class that instantiates the definition; null if there is none.
  Type *ancestor(const TypeDefinition *wanted);
  GenericContext context() const { return {arguments, {}}; }

  /// The GenericParam row of a parameter that is not a placeholder.
  Token parameterToken() const;

  /// The fields that the type itself declares.
  const std::vector<Field *> &fields();
  std::vector<Field *> instanceFields();
  /// Both look through base classes and fail if there is no such member.
  Field *field(std::string_view name);
  Method *method(std::string_view name, std::optional<size_t> parameterCount = {});
  /// Both give null if the type itself has none.
  Method *staticConstructor();
  Method *defaultConstructor();

  const Layout &layout();
  /// The layout of a variable of this type: that of a pointer, unless this is a value type.
  Layout storage();

  /// A name in Mono's style that no other type has.
  const std::string &name();

private:
  std::optional<Type *> baseType;
  std::optional<std::vector<Type *>> interfaceList;
  std::optional<std::vector<Field *>> fieldList;
  std::optional<Layout> knownLayout;
  std::string uniqueName;
};

class Field {
public:
  Field(Type *owner, uint32_t row);

  Type *const owner;
  const Token token;
  const std::string_view name;
  const uint32_t flags;

  bool isStatic() const { return flags & FieldFlags::isStatic; }
  bool isLiteral() const { return flags & FieldFlags::literal; }
  bool isThreadStatic() const;
  bool hasInitialData() const { return flags & FieldFlags::hasRva; }
  Bytes initialData();
  /// The bytes of a literal's value.
  Bytes literalValue() const;
  Type *type();
  /// From the start of the object, or of the value.
  uint32_t offset();

private:
  friend class LayoutBuilder;
  Type *fieldType = nullptr;
  uint32_t byteOffset = 0;
};

} // namespace monocc
