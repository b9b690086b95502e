// The metadata tables of ECMA-335 II.22: their numbers, their columns and the flags that we read.
#pragma once

#include <compare>
#include <cstdint>

namespace monocc {

// clang-format off
enum class Table : uint8_t {
  Module, TypeRef, TypeDef, FieldPtr, Field, MethodPtr, MethodDef, ParamPtr,
  Param, InterfaceImpl, MemberRef, Constant, CustomAttribute, FieldMarshal, DeclSecurity, ClassLayout,
  FieldLayout, StandAloneSig, EventMap, EventPtr, Event, PropertyMap, PropertyPtr, Property,
  MethodSemantics, MethodImpl, ModuleRef, TypeSpec, ImplMap, FieldRva, EncLog, EncMap,
  Assembly, AssemblyProcessor, AssemblyOs, AssemblyRef, AssemblyRefProcessor, AssemblyRefOs, File, ExportedType,
  ManifestResource, NestedClass, GenericParam, MethodSpec, GenericParamConstraint,
  Count,
  UserString = 0x70,
};
// clang-format on

/// A row of a table. Rows count from 1; row 0 is "none".
struct Token {
  uint32_t value = 0;

  constexpr Token() = default;
  constexpr explicit Token(uint32_t value) : value(value) {}
  constexpr Token(Table table, uint32_t row) : value(static_cast<uint32_t>(table) << 24 | (row & 0xFFFFFF)) {}

  constexpr Table table() const { return static_cast<Table>(value >> 24); }
  constexpr uint32_t row() const { return value & 0xFFFFFF; }
  constexpr explicit operator bool() const { return row() != 0; }
  auto operator<=>(const Token &) const = default;
};

struct Column {
  Table table;
  uint8_t index;

  bool operator==(const Column &) const = default;
};

constexpr unsigned maxColumns = 9;

// clang-format off
namespace col {
constexpr Column moduleId{Table::Module, 2};
constexpr Column typeRefScope{Table::TypeRef, 0}, typeRefName{Table::TypeRef, 1}, typeRefNamespace{Table::TypeRef, 2};
constexpr Column typeFlags{Table::TypeDef, 0}, typeName{Table::TypeDef, 1}, typeNamespace{Table::TypeDef, 2},
                 typeExtends{Table::TypeDef, 3}, typeFields{Table::TypeDef, 4}, typeMethods{Table::TypeDef, 5};
constexpr Column fieldFlags{Table::Field, 0}, fieldName{Table::Field, 1}, fieldSignature{Table::Field, 2};
constexpr Column methodRva{Table::MethodDef, 0}, methodImplFlags{Table::MethodDef, 1}, methodFlags{Table::MethodDef, 2},
                 methodName{Table::MethodDef, 3}, methodSignature{Table::MethodDef, 4}, methodParams{Table::MethodDef, 5};
constexpr Column paramFlags{Table::Param, 0}, paramSequence{Table::Param, 1}, paramName{Table::Param, 2};
constexpr Column interfaceOwner{Table::InterfaceImpl, 0}, interfaceType{Table::InterfaceImpl, 1};
constexpr Column memberParent{Table::MemberRef, 0}, memberName{Table::MemberRef, 1}, memberSignature{Table::MemberRef, 2};
constexpr Column constantType{Table::Constant, 0}, constantOwner{Table::Constant, 1}, constantValue{Table::Constant, 2};
constexpr Column attributeOwner{Table::CustomAttribute, 0}, attributeConstructor{Table::CustomAttribute, 1},
                 attributeValue{Table::CustomAttribute, 2};
constexpr Column marshalOwner{Table::FieldMarshal, 0}, marshalType{Table::FieldMarshal, 1};
constexpr Column layoutPacking{Table::ClassLayout, 0}, layoutSize{Table::ClassLayout, 1}, layoutOwner{Table::ClassLayout, 2};
constexpr Column fieldOffset{Table::FieldLayout, 0}, fieldOffsetOwner{Table::FieldLayout, 1};
constexpr Column standAloneSignature{Table::StandAloneSig, 0};
constexpr Column overrideOwner{Table::MethodImpl, 0}, overrideBody{Table::MethodImpl, 1}, overrideDeclaration{Table::MethodImpl, 2};
constexpr Column moduleRefName{Table::ModuleRef, 0};
constexpr Column typeSpecSignature{Table::TypeSpec, 0};
constexpr Column importFlags{Table::ImplMap, 0}, importOwner{Table::ImplMap, 1}, importName{Table::ImplMap, 2},
                 importLibrary{Table::ImplMap, 3};
constexpr Column fieldRva{Table::FieldRva, 0}, fieldRvaOwner{Table::FieldRva, 1};
constexpr Column assemblyMajor{Table::Assembly, 1}, assemblyPublicKey{Table::Assembly, 6}, assemblyName{Table::Assembly, 7};
constexpr Column referenceMajor{Table::AssemblyRef, 0}, referenceName{Table::AssemblyRef, 6};
constexpr Column exportedName{Table::ExportedType, 2}, exportedNamespace{Table::ExportedType, 3},
                 exportedImplementation{Table::ExportedType, 4};
constexpr Column resourceOffset{Table::ManifestResource, 0}, resourceName{Table::ManifestResource, 2},
                 resourceImplementation{Table::ManifestResource, 3};
constexpr Column nestedType{Table::NestedClass, 0}, nestedEnclosing{Table::NestedClass, 1};
constexpr Column genericFlags{Table::GenericParam, 1}, genericOwner{Table::GenericParam, 2}, genericName{Table::GenericParam, 3};
constexpr Column methodSpecMethod{Table::MethodSpec, 0}, methodSpecArguments{Table::MethodSpec, 1};
} // namespace col

/// II.23.1.16.
enum class ElementType : uint8_t {
  End, Void, Boolean, Char, I1, U1, I2, U2, I4, U4, I8, U8, R4, R8, String, Pointer,
  ByRef, ValueType, Class, Var, Array, GenericInstance, TypedByRef,
  I = 0x18, U, FunctionPointer = 0x1B, Object, Vector, MethodVar, RequiredModifier, OptionalModifier,
  Handle, // Not ECMA's: a type's handle follows, in the signatures of a dynamic method.
  Sentinel = 0x41, Pinned = 0x45,
};

struct TypeFlags {
  static constexpr uint32_t visibilityMask = 7, publicType = 1, nestedPublic = 2, sequentialLayout = 8,
                            explicitLayout = 0x10, interface = 0x20, abstract = 0x80, sealed = 0x100,
                            beforeFieldInit = 0x100000;
};
struct FieldFlags {
  static constexpr uint32_t accessMask = 7, publicField = 6, isStatic = 0x10, initOnly = 0x20, literal = 0x40,
                            hasRva = 0x100;
};
struct MethodFlags {
  static constexpr uint32_t accessMask = 7, publicMethod = 6, isStatic = 0x10, final = 0x20, isVirtual = 0x40,
                            newSlot = 0x100, abstract = 0x400, pinvoke = 0x2000;
};
struct MethodImplFlags {
  static constexpr uint32_t codeTypeMask = 3, runtime = 3, noInlining = 8, synchronized = 0x20,
                            aggressiveInlining = 0x100, internalCall = 0x1000;
};
// clang-format on

} // namespace monocc
