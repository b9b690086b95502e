#pragma once

#include "frontend/metadata/byte_reader.h"
#include "frontend/metadata/schema.h"

#include <string>
#include <utility>
#include <vector>

namespace monocc {

constexpr unsigned maxSignatureDepth = 200;
constexpr unsigned maxArrayRank = 32;

enum class CallKind : uint8_t { Managed, Unmanaged, VarArgs };

template <class T> struct BasicSignature {
  T result{};
  std::vector<T> parameters;
  bool hasThis = false;
  CallKind kind = CallKind::Managed;
  uint32_t genericCount = 0;
  /// Its custom modifiers and its function pointers' conventions, as text to compare. They tell overloads apart, but as
  /// under CoreCLR they make no other types, so they play no part in equality.
  std::string modifiers = {};

  bool operator==(const BasicSignature &other) const {
    return result == other.result && parameters == other.parameters && hasThis == other.hasThis && kind == other.kind &&
           genericCount == other.genericCount;
  }
};

/// A custom modifier, or the convention of an unmanaged function pointer.
struct SignatureModifier {
  uint32_t position; ///< It lies within this one of the signature's types.
  uint8_t code;      ///< The element type of a modifier, or the convention.
  Token type;
};

template <class T> struct BasicLocal {
  T type{};
  bool isPinned = false;
};

/// Decodes the signatures of ECMA-335 II.23.2 into whatever a builder makes of types: the type system makes types, and
/// the disassembler text. Modifiers are set aside.
template <class Builder> class SignatureDecoder {
public:
  using Result = typename Builder::Result;

  SignatureDecoder(ByteReader reader, Builder &builder) : reader(reader), builder(builder) {}

  Result type() {
    if (++depth > maxSignatureDepth)
      reader.fail(fmt::format("types nest more than {} deep", maxSignatureDepth));
    Result result = typeAtThisDepth();
    position += --depth == 0;
    return result;
  }

  Result field() {
    expect(fieldHeader);
    return type();
  }

  std::vector<BasicLocal<Result>> locals() {
    expect(localsHeader);
    std::vector<BasicLocal<Result>> locals(reader.count());
    for (BasicLocal<Result> &local : locals) {
      local.type = type();
      local.isPinned = std::exchange(sawPinned, false);
    }
    return locals;
  }

  std::vector<Result> methodArguments() {
    expect(instantiationHeader);
    return types(reader.count());
  }

  BasicSignature<Result> method() {
    auto header = reader.read<uint8_t>();
    unsigned convention = header & 0xF;
    if (convention > varArgsConvention && convention != unmanagedConvention)
      reader.fail("expected a method");
    BasicSignature<Result> signature;
    // With an explicit `this`, the receiver is simply the first parameter.
    signature.hasThis = (header & hasThisBit) && !(header & explicitThisBit);
    if (convention != 0)
      signature.kind = convention == varArgsConvention ? CallKind::VarArgs : CallKind::Unmanaged;
    if (convention != 0 && depth > 0)
      seen.push_back({position, static_cast<uint8_t>(convention), {}});
    signature.genericCount = header & genericBit ? reader.compressed() : 0;
    uint32_t count = reader.count();
    signature.result = type();
    signature.parameters = types(count);
    return signature;
  }

  /// Those of all that has been decoded, in order.
  const std::vector<SignatureModifier> &modifiers() const { return seen; }

  static bool isField(const ByteReader &reader) { return reader.peek() == fieldHeader; }

private:
  static constexpr uint8_t fieldHeader = 6, localsHeader = 7, instantiationHeader = 10;
  static constexpr uint8_t varArgsConvention = 5, unmanagedConvention = 9;
  static constexpr uint8_t genericBit = 0x10, hasThisBit = 0x20, explicitThisBit = 0x40;

  void expect(uint8_t header) {
    if (reader.read<uint8_t>() != header)
      reader.fail("it is of the wrong kind");
  }

  std::vector<Result> types(uint32_t count) {
    std::vector<Result> result;
    result.reserve(count);
    while (count-- > 0)
      result.push_back(type());
    return result;
  }

  Token typeToken() {
    constexpr Table tables[] = {Table::TypeDef, Table::TypeRef, Table::TypeSpec};
    uint32_t coded = reader.compressed();
    if ((coded & 3) == 3)
      reader.fail("bad type token");
    return {tables[coded & 3], coded >> 2};
  }

  /// As under CoreCLR, it cannot be a TypeSpec. So no signature includes another, and none is larger than its bytes.
  Token definitionToken() {
    Token token = typeToken();
    if (token.table() == Table::TypeSpec)
      reader.fail("a class is named by another signature");
    return token;
  }

  Result array() {
    Result element = type();
    uint32_t rank = reader.compressed();
    if (rank == 0 || rank > maxArrayRank)
      reader.fail("bad array rank");
    for (int sizesThenBounds = 0; sizesThenBounds < 2; ++sizesThenBounds)
      for (uint32_t count = reader.count(); count > 0; --count)
        reader.compressed();
    return builder.array(element, rank);
  }

  Result typeAtThisDepth() {
    using enum ElementType;
    switch (auto code = reader.read<ElementType>()) {
    case RequiredModifier:
    case OptionalModifier: seen.push_back({position, static_cast<uint8_t>(code), typeToken()}); return type();
    case Sentinel: return type();
    case Pinned: sawPinned = true; return type();
    case Pointer: return builder.pointer(type());
    case ByRef: return builder.byRef(type());
    case Vector: return builder.vector(type());
    case Array: return array();
    case ValueType:
    case Class: return builder.named(definitionToken());
    case Var:
    case MethodVar: return builder.parameter(code == MethodVar, reader.compressed());
    case FunctionPointer: return builder.functionPointer(method());
    case Handle:
      if constexpr (requires { builder.fromHandle(0); })
        return builder.fromHandle(reader.read<uintptr_t>());
      reader.fail("it holds a type's handle");
    case GenericInstance: {
      Result generic = type();
      return builder.instance(generic, types(reader.count()));
    }
    default:
      if ((code >= Void && code <= String) || code == TypedByRef || code == I || code == U || code == Object)
        return builder.primitive(code);
      reader.fail(fmt::format("unknown element type {:#x}", static_cast<unsigned>(code)));
    }
  }

  ByteReader reader;
  Builder &builder;
  bool sawPinned = false;
  unsigned depth = 0;
  uint32_t position = 0;
  std::vector<SignatureModifier> seen;
};

/// The spellings of a type that signatures write as one byte.
struct PrimitiveName {
  ElementType code;
  std::string_view system; ///< Its name in the namespace System.
  std::string_view cil, mono;
};

inline constexpr PrimitiveName primitiveNames[] = {
    {ElementType::Void, "Void", "void", "void"},
    {ElementType::Boolean, "Boolean", "bool", "bool"},
    {ElementType::Char, "Char", "char", "char"},
    {ElementType::I1, "SByte", "int8", "sbyte"},
    {ElementType::U1, "Byte", "uint8", "byte"},
    {ElementType::I2, "Int16", "int16", "int16"},
    {ElementType::U2, "UInt16", "uint16", "uint16"},
    {ElementType::I4, "Int32", "int32", "int"},
    {ElementType::U4, "UInt32", "uint32", "uint"},
    {ElementType::I8, "Int64", "int64", "long"},
    {ElementType::U8, "UInt64", "uint64", "ulong"},
    {ElementType::R4, "Single", "float32", "single"},
    {ElementType::R8, "Double", "float64", "double"},
    {ElementType::String, "String", "string", "string"},
    {ElementType::TypedByRef, "TypedReference", "typedref", "typedbyref"},
    {ElementType::I, "IntPtr", "native int", "intptr"},
    {ElementType::U, "UIntPtr", "native uint", "uintptr"},
    {ElementType::Object, "Object", "object", "object"},
};

constexpr const PrimitiveName *primitiveName(ElementType code) {
  for (const PrimitiveName &name : primitiveNames)
    if (name.code == code)
      return &name;
  return nullptr;
}

} // namespace monocc
