#include "frontend/import/unsafe_accessors.h"

#include "frontend/support/text.h"

#include <boost/algorithm/string.hpp>

namespace monocc {
namespace {

using namespace ir;

constexpr std::string_view compilerServices = "System.Runtime.CompilerServices";
constexpr uint32_t outParameter = 2;

enum class AccessorKind : int32_t {
  Constructor,
  Method,
  StaticMethod,
  Field,
  StaticField
}; // NOLINT(performance-enum-size)

/// Why an accessor throws when it is called.
struct Refusal {
  ManagedHelper fault;
  std::string message;
};

void requireWellFormed(bool condition) {
  if (!condition)
    throw Refusal{managed::Faults::BadImage, "Invalid usage of UnsafeAccessorAttribute."};
}

/// A null string reads as an empty one.
std::string_view takeText(ByteReader &reader) {
  constexpr uint8_t null = 0xFF;
  return reader.peek() == null ? "" : asText(reader.take(reader.compressed()));
}

Type *withoutByRef(Type *type) { return type->isByRef() ? type->element : type; }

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
  [[noreturn]] void fail() const {
    throw Refusal{managed::Faults::TypeLoad, fmt::format("Could not resolve type '{}'.", whole)};
  }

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
    if (!home)
      throw Refusal{managed::Faults::MissingAssembly, fmt::format("Could not load file or assembly '{}'.", assembly)};
    user->definition->owner.assembly.dependencies.insert(home);
    TypeDefinition *definition = home->findType(name);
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
      : emit(emit), signature(emit.method->signature()), formal(emit.method->definition->formalSignature()),
        values(emit.parameters()), kind(arguments.read<AccessorKind>()),
        name(kind == AccessorKind::Constructor ? "" : emit.method->name()) {
    if (arguments.read<uint16_t>() > 0) {
      arguments.take(2); // The one named argument is the property `Name`.
      takeText(arguments);
      name = takeText(arguments);
    }
    requireWellFormed(!signature.hasThis);
    applyTypeNames();
  }

  void build() {
    switch (kind) {
    case AccessorKind::Constructor: return construct();
    case AccessorKind::Method:
    case AccessorKind::StaticMethod: return callMethod(target());
    case AccessorKind::Field:
    case AccessorKind::StaticField: return accessField(target());
    }
    requireWellFormed(false);
  }

private:
  bool isStatic() const { return kind == AccessorKind::StaticMethod || kind == AccessorKind::StaticField; }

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
      requireWellFormed(withoutByRef(declared)->code == ElementType::Object || withoutByRef(declared)->isPointer());
      bool isIgnored = sequence == 1 && isStatic();
      if ((withoutByRef(named)->isValueType() && !isIgnored) || (!sequence && declared->isByRef()))
        throw Refusal{managed::Faults::NotSupported,
                      fmt::format("An [UnsafeAccessorType] cannot be '{}' here.", named->name())};

      if (Type *object = withoutByRef(declared);
          sequence && !isIgnored && object->isReference() && withoutByRef(named)->isReference()) {
        Value &value = values[sequence - 1];
        if (!declared->isByRef())
          value = emit.cast(value, withoutByRef(named));
        else if (!(metadata.number(col::paramFlags, row) & outParameter))
          emit.cast(emit.load(object, emit.nonNull(value)), withoutByRef(named));
      }
      declared = declared->isByRef() && !named->isByRef() ? emit.types.byRef(named) : named;
      hasTypeNames = true;
    }
  }

  /// The type whose member it is, from the first parameter.
  Type *target() const {
    requireWellFormed(!signature.parameters.empty());
    Type *first = signature.parameters[0], *owner = withoutByRef(first);
    requireWellFormed(!owner->isPointer() && !withoutByRef(formal.parameters[0])->isParameter());
    requireWellFormed(isStatic() || !first->isValueType());
    return owner;
  }

  /// What stands for the owner's generic parameters when a member is compared with the accessor. .NET matches them
  /// with the accessor's own by position, so `M(T)` and `M(int)` differ even where T is int.
  std::vector<Type *> comparedArguments(Type *owner) const {
    std::vector<Type *> arguments = owner->arguments;
    for (uint32_t index = 0; index < arguments.size() && !hasTypeNames; ++index)
      arguments[index] = emit.types.parameter(emit.method->owner->definition, index);
    return arguments;
  }

  const Signature &compared() const { return hasTypeNames ? signature : formal; }

  Method *findMethod(Type *owner, Signature wanted) const {
    if (!owner->isNamed())
      return nullptr;
    TypeList arguments = kind == AccessorKind::Constructor ? TypeList() : emit.method->arguments;
    wanted.genericCount = arguments.size();
    for (MethodDefinition *candidate : owner->definition->methods()) {
      if (candidate->name != name || candidate->formalSignature().genericCount != arguments.size())
        continue;
      Method *method = emit.types.method(owner, *candidate, arguments);
      if ((hasTypeNames ? method->signature() : candidate->signatureIn(comparedArguments(owner))) != wanted)
        continue;
      if (!hasTypeNames && !owner->arguments.empty() && owner->arguments.size() != emit.method->owner->arguments.size())
        throw Refusal{managed::Faults::InvalidProgram, "Generic type constraints do not match."};
      return method;
    }
    return nullptr;
  }

  void construct() {
    Type *type = signature.result;
    requireWellFormed(name.empty() && !type->isVoid() && !type->isByRef() && !type->isPointer() &&
                      !formal.result->isParameter());
    name = ".ctor";
    Method *constructor = findMethod(type, {emit.typeFor(ElementType::Void), compared().parameters, true});
    if (!constructor)
      return missing(managed::Faults::MissingMethod, type);
    if (type->isAbstract())
      throw Refusal{managed::Faults::InvalidOperation, "Instances of abstract classes cannot be created."};
    emit.returnValue(emit.construct(constructor, values));
  }

  void callMethod(Type *owner) {
    const std::vector<Type *> &parameters = compared().parameters;
    Method *method = findMethod(owner, {compared().result, {parameters.begin() + 1, parameters.end()}, !isStatic()});
    if (!method)
      return missing(managed::Faults::MissingMethod, owner);
    if (method->hasFlag(MethodFlags::abstract) && isStatic())
      throw Refusal{managed::Faults::BadImage, "Bad IL format."};
    emit.returnValue(isStatic()             ? emit.call(method, Values(values).subspan(1))
                     : owner->isValueType() ? emit.call(method, values)
                                            : emit.callVirtual(method, values));
  }

  void accessField(Type *owner) {
    requireWellFormed(signature.parameters.size() == 1 && signature.result->isByRef());
    for (Field *field : owner->fields()) {
      if (field->name != name || field->isStatic() != isStatic() || field->isLiteral())
        continue;
      Type *declared = owner->definition->openType()->field(name)->type();
      if (field->type() == signature.result->element &&
          emit.types.substitute(declared, comparedArguments(owner)) == compared().result->element)
        return emit.returnValue(emit.fieldAddress(values[0], field));
    }
    missing(managed::Faults::MissingField, owner);
  }

  void missing(ManagedHelper fault, Type *owner) {
    emit.callHelper(fault, {emit.typeObject(owner), emit.string(toUtf16(name))});
    emit.emit({Op::Unreachable});
  }

  Emitter &emit;
  Signature signature;
  const Signature &formal;
  std::vector<Value> values;
  AccessorKind kind;
  std::string_view name;
  bool hasTypeNames = false;
};

} // namespace

bool emitUnsafeAccessor(Emitter &emit) {
  MethodDefinition &definition = *emit.method->definition;
  auto arguments = definition.metadata().attribute(definition.token, {compilerServices, "UnsafeAccessorAttribute"});
  if (!arguments)
    return false;
  try {
    Accessor(emit, *arguments).build();
  } catch (const Refusal &refusal) {
    emit.callHelper(refusal.fault, {emit.string(toUtf16(refusal.message))});
    emit.emit({Op::Unreachable});
  }
  return true;
}

} // namespace monocc
