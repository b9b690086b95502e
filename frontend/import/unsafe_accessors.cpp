#include "frontend/import/unsafe_accessors.h"

#include "frontend/support/text.h"

#include <boost/algorithm/string.hpp>

namespace monocc {
namespace {

using namespace ir;

constexpr std::string_view compilerServices = "System.Runtime.CompilerServices";

enum class AccessorKind : int32_t {
  Constructor,
  Method,
  StaticMethod,
  Field,
  StaticField
}; // NOLINT(performance-enum-size)

std::string_view takeText(ByteReader &reader) { return asText(reader.take(reader.compressed())); }

/// Reads the names that `Type.GetType` takes, as far as `[UnsafeAccessorType]` needs: `A.B+C[[!0]][]&, Assembly`.
class TypeNameReader {
public:
  TypeNameReader(std::string_view text, Method *user)
      : whole(text), rest(text), user(user), types(user->owner->system) {}

  Type *qualified() {
    // The assembly comes last, and is needed first.
    size_t depth = 0, end = 0, comma = std::string_view::npos;
    for (; end < rest.size() && (rest[end] != ']' || depth > 0); ++end) {
      depth += (rest[end] == '[') - (rest[end] == ']');
      comma = rest[end] == ',' && depth == 0 ? std::min(comma, end) : comma;
    }
    std::string_view after = rest.substr(end), assembly = comma < end ? rest.substr(comma + 1, end - comma - 1) : "";
    Type *type = unqualified(boost::trim_copy(std::string(assembly.substr(0, assembly.find(',')))));
    rest = after;
    return type;
  }

private:
  [[noreturn]] void fail() const { throw Unsupported("the type '{}' of an [UnsafeAccessorType] was not found", whole); }

  bool take(std::string_view mark) {
    bool isThere = rest.starts_with(mark);
    rest.remove_prefix(isThere ? mark.size() : 0);
    return isThere;
  }

  std::string_view word() {
    std::string_view text = rest.substr(0, rest.find_first_of("+[],&*"));
    rest.remove_prefix(text.size());
    return text;
  }

  Type *unqualified(const std::string &assembly) {
    Type *type = take("!") ? parameter() : named(assembly);
    while (true) {
      if (take("[]"))
        type = types.vector(type);
      else if (take("*"))
        type = types.pointer(type);
      else
        return take("&") ? types.byRef(type) : type;
    }
  }

  Type *parameter() {
    const std::vector<Type *> &arguments = take("!") ? user->arguments : user->owner->arguments;
    size_t index = std::strtoul(std::string(word()).c_str(), nullptr, 10);
    return index < arguments.size() ? arguments[index] : (fail(), nullptr);
  }

  Type *named(const std::string &assembly) {
    std::string_view text = word();
    size_t dot = text.rfind('.');
    QualifiedName name{text.substr(0, dot == std::string_view::npos ? 0 : dot), text.substr(dot + 1)};
    Assembly *home = assembly.empty() ? &user->definition->owner.assembly : types.findAssembly(assembly);
    TypeDefinition *definition = home ? home->findType(name) : nullptr;
    if (!definition && assembly.empty())
      definition = types.coreLib().findType(name);
    while (definition && take("+"))
      definition = definition->assembly.findNested(*definition, {"", word()});
    std::vector<Type *> arguments;
    while (definition && arguments.size() < definition->genericParameters.size() &&
           take(arguments.empty() ? "[" : ",")) {
      bool isBracketed = take("[");
      arguments.push_back(isBracketed ? qualified() : unqualified(""));
      if (isBracketed && !take("]"))
        fail();
    }
    if (!definition || arguments.size() != definition->genericParameters.size() || (!arguments.empty() && !take("]")))
      fail();
    return types.instantiate(*definition, arguments);
  }

  std::string_view whole, rest;
  Method *user;
  TypeSystem &types;
};

class Accessor {
public:
  Accessor(Emitter &emit, ByteReader arguments)
      : emit(emit), signature(emit.method->signature()), values(emit.parameters()),
        kind(arguments.read<AccessorKind>()), name(emit.method->name()) {
    if (arguments.read<uint16_t>() > 0) {
      arguments.take(2); // The one named argument is the property `Name`.
      takeText(arguments);
      name = takeText(arguments);
    }
    applyTypeNames();
  }

  void build() {
    if (kind == AccessorKind::Constructor) {
      name = ".ctor";
      Method *constructor = findMethod(signature.result, {emit.typeFor(ElementType::Void), signature.parameters, true});
      return constructor ? emit.returnValue(emit.construct(constructor, values))
                         : missing("MissingMethod", signature.result);
    }
    if (signature.parameters.empty() || signature.hasThis)
      throw Error("{}: the [UnsafeAccessor] '{}' needs a target", emit.method->definition->metadata().path(), name);
    Type *owner = signature.parameters[0]->isByRef() ? signature.parameters[0]->element : signature.parameters[0];
    if (kind == AccessorKind::Field || kind == AccessorKind::StaticField)
      return accessField(owner);
    bool isStatic = kind == AccessorKind::StaticMethod;
    Method *target = findMethod(
        owner, {signature.result, {signature.parameters.begin() + 1, signature.parameters.end()}, !isStatic});
    if (!target)
      return missing("MissingMethod", owner);
    emit.returnValue(isStatic               ? emit.call(target, Values(values).subspan(1))
                     : owner->isValueType() ? emit.call(target, values)
                                            : emit.callVirtual(target, values));
  }

private:
  /// An `object` may stand for a type that the accessor cannot name.
  void applyTypeNames() {
    const Metadata &metadata = emit.method->definition->metadata();
    for (uint32_t row : metadata.list(col::methodParams, emit.method->definition->token.row())) {
      auto arguments = metadata.attribute({Table::Param, row}, {compilerServices, "UnsafeAccessorTypeAttribute"});
      uint32_t sequence = metadata.number(col::paramSequence, row);
      if (!arguments || sequence > values.size())
        continue;
      Type *named = TypeNameReader(takeText(*arguments), emit.method).qualified();
      Type *&declared = sequence ? signature.parameters[sequence - 1] : signature.result;
      bool isIgnored = sequence == 1 && (kind == AccessorKind::StaticMethod || kind == AccessorKind::StaticField);
      if (named->isValueType() && !isIgnored)
        throw Unsupported("an [UnsafeAccessorType] cannot be the value type '{}'", named->name());
      if (sequence && named->isReference() && declared->isReference())
        values[sequence - 1] = emit.cast(values[sequence - 1], named);
      declared = declared->isByRef() && !named->isByRef() ? emit.types.byRef(named) : named;
    }
  }

  Method *findMethod(Type *owner, Signature wanted) const {
    TypeList arguments = kind == AccessorKind::Constructor ? TypeList() : emit.method->arguments;
    wanted.genericCount = arguments.size();
    for (MethodDefinition *candidate :
         owner->isNamed() ? owner->definition->methods() : std::vector<MethodDefinition *>())
      if (candidate->name == name && candidate->formalSignature().genericCount == arguments.size())
        if (Method *method = emit.types.method(owner, *candidate, arguments); method->signature() == wanted)
          return method;
    return nullptr;
  }

  void accessField(Type *owner) {
    for (Field *field : owner->fields())
      if (field->name == name && field->isStatic() == (kind == AccessorKind::StaticField) && !field->isLiteral() &&
          field->type() == signature.result->element)
        return emit.returnValue(emit.fieldAddress(values[0], field));
    missing("MissingField", owner);
  }

  void missing(std::string_view fault, Type *owner) {
    emit.callHelper("Faults", fault, {emit.typeObject(owner), emit.string(toUtf16(name))});
    emit.emit({Op::Unreachable});
  }

  Emitter &emit;
  Signature signature;
  std::vector<Value> values;
  AccessorKind kind;
  std::string_view name;
};

} // namespace

bool emitUnsafeAccessor(Emitter &emit) {
  MethodDefinition &definition = *emit.method->definition;
  auto arguments = definition.metadata().attribute(definition.token, {compilerServices, "UnsafeAccessorAttribute"});
  if (arguments)
    Accessor(emit, *arguments).build();
  return arguments.has_value();
}

} // namespace monocc
