#include "frontend/ir/symbol_codec.h"

#include "frontend/types/type_system.h"

namespace monocc {
namespace {

using Kind = ir::Symbol::Kind;
using Subject = ir::Symbol::Subject;

Subject subjectOf(Kind kind) {
  switch (kind) {
  case Kind::None: return Subject::None;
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

  template <class T> void put(T value) { appendCompressed(bytes, static_cast<uint32_t>(value)); }

  void putTypes(TypeList types) {
    put(types.size());
    for (Type *type : types)
      putType(type);
  }

  void putType(Type *type) {
    put(type->isNamed() ? ElementType::Class : type->code);
    put(type->number);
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
    std::vector<Type *> list(reader.compressed());
    for (Type *&type : list)
      type = takeType();
    return list;
  }

  Type *takeType() {
    auto code = reader.read<ElementType>();
    auto number = reader.compressed();
    TypeDefinition *definition = nullptr;
    if (auto row = reader.compressed()) {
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
        return types.methodParameter(definition->assembly.methodDefinition(reader.compressed()), number);
      break;
    default: break;
    }
    std::vector<Type *> parts = takeTypes();
    if (code != ElementType::FunctionPointer)
      return types.parameter(definition, number);
    return types.functionPointer({parts[0], {parts.begin() + 1, parts.end()}, false, static_cast<CallKind>(number)});
  }
};

/// Reads as Decoder does, but loads nothing. It visits each name of an assembly, in place.
template <class Visitor> struct Skimmer {
  ByteReader reader;
  Visitor visit;

  void skipTypes() {
    for (uint32_t count = reader.compressed(); count > 0; --count)
      skipType();
  }

  void skipType() {
    using enum ElementType;
    auto code = reader.read<ElementType>();
    reader.compressed();
    bool hasDefinition = reader.compressed() != 0;
    if (std::string_view name = hasDefinition ? reader.zeroTerminated() : ""; !name.empty())
      visit(name);
    if (code == MethodVar && hasDefinition)
      reader.compressed();
    else if (code == Vector || code == Array || code == Pointer || code == ByRef)
      skipType();
    else
      skipTypes();
  }
};

ByteReader readerOf(std::string_view code) { return {asBytes(code), "the compiled program", "a symbol"}; }

template <class Visitor> CodeParts skim(std::string_view code, Visitor visit) {
  Skimmer<Visitor> in{readerOf(code), visit};
  auto kind = static_cast<Kind>(in.reader.compressed());
  if (subjectOf(kind) == Subject::Text)
    return {kind, "", asText(in.reader.rest())};
  in.skipType();
  size_t end = in.reader.position();
  if (subjectOf(kind) == Subject::Method) {
    in.reader.compressed();
    in.reader.compressed();
    in.skipTypes();
  }
  return {kind, code.substr(sizeof kind, end - sizeof kind), code.substr(end)};
}

} // namespace

std::string encodeSymbol(const ir::Symbol &symbol) {
  Encoder out;
  out.put(symbol.kind());
  switch (subjectOf(symbol.kind())) {
  case Subject::None: break;
  case Subject::Type: out.putType(symbol.type()); break;
  case Subject::Text:
    out.bytes.append(reinterpret_cast<const char *>(symbol.text().data()), 2 * symbol.text().size());
    break;
  case Subject::Field:
    out.putType(symbol.field()->owner);
    out.put(symbol.field()->token.row());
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
  Decoder in{readerOf(code), types};
  auto kind = in.reader.read<Kind>();
  Type *type = in.takeType();
  if (subjectOf(kind) == Subject::Type)
    return {kind, type};
  if (subjectOf(kind) == Subject::Field)
    return {kind, *std::ranges::find(type->fields(), Token(Table::Field, in.reader.compressed()), &Field::token)};
  auto row = in.reader.compressed();
  auto role = static_cast<Method::Role>(in.reader.compressed());
  return {kind,
          types.method(type, row ? &type->definition->assembly.methodDefinition(row) : nullptr, in.takeTypes(), role)};
}

CodeParts partsOf(std::string_view code) {
  return skim(code, [](std::string_view) {});
}

std::string renameAssemblies(std::string_view code, const std::function<std::string_view(std::string_view)> &rename) {
  std::string renamed;
  size_t copied = 0;
  skim(code, [&](std::string_view name) {
    size_t start = name.data() - code.data();
    renamed.append(code, copied, start - copied).append(rename(name));
    copied = start + name.size();
  });
  return renamed.append(code, copied);
}

bool mentionsAssembly(std::string_view code, const std::function<bool(std::string_view name)> &test) {
  bool isFound = false;
  skim(code, [&](std::string_view name) { isFound = isFound || test(name); });
  return isFound;
}

} // namespace monocc
