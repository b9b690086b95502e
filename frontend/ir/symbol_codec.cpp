#include "frontend/ir/symbol_codec.h"

#include "frontend/types/type_system.h"

namespace monocc {
namespace {

using Kind = ir::Symbol::Kind;

enum class Subject : uint8_t { Method, Type, Field, Text };

Subject subjectOf(Kind kind) {
  switch (kind) {
  case Kind::Code:
  case Kind::Key:
  case Kind::NativeImport:
  case Kind::MethodToken:
  case Kind::Runtime: return Subject::Method;
  case Kind::Static:
  case Kind::FieldToken:
  case Kind::ThreadStatic: return Subject::Field;
  case Kind::String: return Subject::Text;
  default: return Subject::Type;
  }
}

struct Encoder {
  std::string bytes;

  template <class T> void put(T value) { bytes.append(reinterpret_cast<const char *>(&value), sizeof value); }

  void putTypes(TypeList types) {
    put<uint16_t>(types.size());
    for (Type *type : types)
      putType(type);
  }

  void putType(Type *type) {
    put(type->isNamed() ? ElementType::Class : type->code);
    put<uint16_t>(type->number);
    put(type->definition ? type->definition->token.row() : 0);
    if (type->definition)
      (bytes += type->definition->assembly.isCoreLib() ? "" : type->definition->assembly.name) += '\0';
    if (type->code == ElementType::MethodVar && type->definition)
      return put(type->declaringMethod->token.row());
    if (type->element)
      putType(type->element);
    else
      putTypes(type->arguments);
  }
};

struct Decoder {
  ByteReader reader;
  TypeSystem &types;

  std::vector<Type *> takeTypes() {
    std::vector<Type *> list(reader.read<uint16_t>());
    for (Type *&type : list)
      type = takeType();
    return list;
  }

  Type *takeType() {
    auto code = reader.read<ElementType>();
    auto number = reader.read<uint16_t>();
    TypeDefinition *definition = nullptr;
    if (auto row = reader.read<uint32_t>()) {
      std::string_view name = reader.zeroTerminated();
      definition = &(name.empty() ? &types.coreLib() : types.findAssembly(name))->typeDefinition(row);
    }
    switch (code) {
    case ElementType::Class: return types.instantiate(*definition, takeTypes());
    case ElementType::Vector: return types.vector(takeType());
    case ElementType::Array: return types.array(takeType(), number);
    case ElementType::Pointer: return types.pointer(takeType());
    case ElementType::ByRef: return types.byRef(takeType());
    case ElementType::MethodVar:
      if (definition)
        return types.methodParameter(definition->assembly.methodDefinition(reader.read<uint32_t>()), number);
      break;
    default: break;
    }
    std::vector<Type *> parts = takeTypes();
    if (code != ElementType::FunctionPointer)
      return types.parameter(definition, number);
    return types.functionPointer({parts[0], {parts.begin() + 1, parts.end()}, false, static_cast<CallKind>(number)});
  }
};

/// Reads as Decoder does, but loads nothing.
struct AssemblySearch {
  ByteReader reader;
  const std::function<bool(std::string_view name)> &test;

  bool findInTypes() {
    for (auto count = reader.read<uint16_t>(); count > 0; --count)
      if (findInType())
        return true;
    return false;
  }

  bool findInType() {
    auto code = reader.read<ElementType>();
    reader.read<uint16_t>();
    bool hasDefinition = reader.read<uint32_t>() != 0;
    if (std::string_view name = hasDefinition ? reader.zeroTerminated() : ""; !name.empty() && test(name))
      return true;
    if (code == ElementType::MethodVar && hasDefinition) {
      reader.read<uint32_t>();
      return false;
    }
    using enum ElementType;
    return code == Vector || code == Array || code == Pointer || code == ByRef ? findInType() : findInTypes();
  }
};

} // namespace

std::string encodeSymbol(const ir::Symbol &symbol) {
  Encoder out;
  out.put(symbol.kind());
  switch (subjectOf(symbol.kind())) {
  case Subject::Type: out.putType(symbol.type()); break;
  case Subject::Text:
    out.bytes.append(reinterpret_cast<const char *>(symbol.text().data()), 2 * symbol.text().size());
    break;
  case Subject::Field:
    out.putType(symbol.field()->owner);
    out.put(symbol.field()->token);
    break;
  case Subject::Method:
    out.putType(symbol.method()->owner);
    out.put(symbol.method()->definition ? symbol.method()->definition->token.row() : 0);
    out.put(symbol.method()->role);
    out.putTypes(symbol.method()->arguments);
    break;
  }
  return std::move(out.bytes);
}

ir::Symbol decodeSymbol(std::string_view code, TypeSystem &types) {
  Decoder in{{asBytes(code), "the compiled program", "a symbol"}, types};
  auto kind = in.reader.read<Kind>();
  Type *type = in.takeType();
  if (subjectOf(kind) == Subject::Type)
    return {kind, type};
  if (subjectOf(kind) == Subject::Field)
    return {kind, *std::ranges::find(type->fields(), in.reader.read<Token>(), &Field::token)};
  auto row = in.reader.read<uint32_t>();
  auto role = in.reader.read<Method::Role>();
  return {kind,
          types.method(type, row ? &type->definition->assembly.methodDefinition(row) : nullptr, in.takeTypes(), role)};
}

size_t headSizeOf(std::string_view code) {
  std::function<bool(std::string_view)> none = [](std::string_view) { return false; };
  AssemblySearch search{{asBytes(code), "the compiled program", "a symbol"}, none};
  if (subjectOf(search.reader.read<Kind>()) != Subject::Text)
    search.findInType();
  return code.size() - search.reader.remaining();
}

bool mentionsAssembly(std::string_view code, const std::function<bool(std::string_view name)> &test) {
  AssemblySearch search{{asBytes(code), "the compiled program", "a symbol"}, test};
  Subject subject = subjectOf(search.reader.read<Kind>());
  if (subject == Subject::Text)
    return false;
  if (search.findInType())
    return true;
  if (subject != Subject::Method)
    return false;
  search.reader.take(sizeof(uint32_t) + sizeof(Method::Role));
  return search.findInTypes();
}

} // namespace monocc
