#include "frontend/types/method.h"

#include "frontend/support/text.h"
#include "frontend/types/native_layout.h"
#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

std::string_view prefixOf(Method::Role role) {
  switch (role) {
  case Method::Role::UnboxThunk: return "(wrapper unbox) ";
  case Method::Role::NativeEntry: return "(wrapper native-to-managed) ";
  case Method::Role::HostEntry: return "(wrapper host-to-managed) ";
  case Method::Role::DelegateOpen: return "(wrapper delegate-open) ";
  case Method::Role::DelegateMulticast: return "(wrapper delegate-multicast) ";
  case Method::Role::DelegatePacking: return "(wrapper delegate-packing) ";
  case Method::Role::DelegateToNative: return "(wrapper delegate-to-native) ";
  case Method::Role::DelegateFromNative: return "(wrapper delegate-from-native) ";
  case Method::Role::VirtualThunk: return "(wrapper virtual) ";
  case Method::Role::DynamicThunk: return "(wrapper dynamic-interface) ";
  case Method::Role::KernelRegistration: return "(wrapper register-kernel) ";
  default: return "";
  }
}

/// Overloads can differ only in their result, or become alike once instantiated.
bool hasLookalike(Method &method) {
  const Signature &own = method.definition->formalSignature();
  Assembly &assembly = method.definition->owner.assembly;
  return std::ranges::any_of(method.definition->owner.methods(), [&](MethodDefinition *other) {
    if (other == method.definition || other->name != method.name())
      return false;
    ByteReader blob = assembly.metadata.blob(col::methodSignature, other->token.row());
    try {
      const Signature &formal = other->formalSignature();
      return formal.genericCount == own.genericCount && formal.parameters.size() == own.parameters.size() &&
             assembly.signature(blob, method.context()).parameters == method.signature().parameters;
    } catch (const Error &) {
      return false; // An overload that cannot be loaded is never compiled.
    }
  });
}

std::string shortName(Type *type, const MethodDefinition &user) {
  const Metadata &metadata = user.metadata();
  switch (type->code) {
  case ElementType::Var:
    return std::string(metadata.string(col::genericName, user.owner.genericParameters[type->number]));
  case ElementType::MethodVar:
    return std::string(
        metadata.string(col::genericName, metadata.rowsOwnedBy(col::genericOwner, user.token)[type->number]));
  case ElementType::FunctionPointer: return "";
  default: break;
  }
  if (type->element)
    return shortName(type->element, user) + type->name().substr(type->element->name().size());
  return std::string(type->definition->name.name);
}

std::string traceNameOf(MethodDefinition &method) {
  const Metadata &metadata = method.metadata();
  std::string type = method.owner.fullName();
  std::ranges::replace(type, '/', '.');
  std::vector<std::string_view> generic;
  for (uint32_t row : metadata.rowsOwnedBy(col::genericOwner, method.token))
    generic.push_back(metadata.string(col::genericName, row));
  std::vector<std::string> parameters;
  if (method.owner.assembly.origin == Assembly::Origin::DynamicMethod) {
    for (Type *parameter : method.formalSignature().parameters)
      parameters.push_back(shortName(parameter, method));
    return fmt::format("{}({})", method.name, fmt::join(parameters, ", "));
  }
  for (Type *parameter : method.formalSignature().parameters)
    parameters.push_back(fmt::format("{} {}", shortName(parameter, method), method.parameterName(parameters.size())));
  return fmt::format("{}.{}{}({})", type, method.name,
                     generic.empty() ? "" : fmt::format("[{}]", fmt::join(generic, ",")), fmt::join(parameters, ", "));
}

/// The method whose attribute names the type as its state machine, or null.
MethodDefinition *originOf(const TypeDefinition &machine, std::string_view attribute) {
  if (!machine.enclosing || !machine.name.name.starts_with('<'))
    return nullptr;
  for (MethodDefinition *method : machine.enclosing->methods()) {
    std::optional<ByteReader> arguments =
        method->metadata().attribute(method->token, {"System.Runtime.CompilerServices", attribute});
    if (arguments && asText(arguments->take(arguments->compressed())).ends_with(machine.name.name))
      return method;
  }
  return nullptr;
}

} // namespace

MethodDefinition::MethodDefinition(TypeDefinition &owner, uint32_t row)
    : owner(owner), token(Table::MethodDef, row), name(metadata().string(col::methodName, row)),
      flags(metadata().number(col::methodFlags, row)), implFlags(metadata().number(col::methodImplFlags, row)) {}

const Metadata &MethodDefinition::metadata() const { return owner.assembly.metadata; }

std::string_view MethodDefinition::parameterName(size_t index) const {
  for (uint32_t row : metadata().list(col::methodParams, token.row()))
    if (metadata().number(col::paramSequence, row) == index + 1)
      return metadata().string(col::paramName, row);
  return "";
}

Signature MethodDefinition::signatureIn(TypeList ownerArguments) const {
  return owner.assembly.signature(metadata().blob(col::methodSignature, token.row()), {ownerArguments, {}, true});
}

const Signature &MethodDefinition::formalSignature() {
  if (!formal) {
    Signature signature = signatureIn(owner.openType()->arguments);
    if (signature.hasThis == isStatic())
      metadata().fail(fmt::format("the signature of '{}' contradicts its flags", name));
    formal = std::make_unique<Signature>(std::move(signature));
  }
  return *formal;
}

std::vector<Type *> MethodDefinition::genericParameters() {
  std::vector<Type *> parameters(metadata().rowsOwnedBy(col::genericOwner, token).size());
  for (uint32_t index = 0; index < parameters.size(); ++index)
    parameters[index] = owner.assembly.system.methodParameter(*this, index);
  return parameters;
}

std::string_view Method::name() const {
  switch (role) {
  case Role::ArrayGet: return "Get";
  case Role::ArraySet: return "Set";
  case Role::ArrayAddress: return "Address";
  case Role::ArrayConstructor: return ".ctor";
  default: return definition->name;
  }
}

bool Method::isUserCode() const { return definition && !definition->owner.assembly.inFramework; }

bool Method::isProgramIndependent() const {
  return owner->isProgramIndependent() && std::ranges::all_of(arguments, &Type::isProgramIndependent);
}

bool Method::isTransient() const { return owner->isTransient || std::ranges::any_of(arguments, &Type::isTransient); }

bool Method::isDynamicMethod() const {
  return definition && definition->owner.assembly.origin == Assembly::Origin::DynamicMethod;
}

uint32_t Method::nesting() const {
  uint32_t deepest = owner->nesting;
  for (Type *argument : arguments)
    deepest = std::max(deepest, argument->nesting + 1);
  return deepest;
}

Method *Method::as(Role other) const { return owner->system.method(owner, definition, arguments, other); }

void Method::forgetSignature() {
  declaredSignature.reset();
  flattened.reset();
  uniqueName.clear();
}

Signature Method::arraySignature() const {
  TypeSystem &system = owner->system;
  Type *none = system.primitive(ElementType::Void);
  if (role == Role::ArrayConstructor)
    return {none, arguments, true};
  Signature signature{owner->element, std::vector(owner->number, system.primitive(ElementType::I4)), true};
  if (role == Role::ArrayAddress)
    signature.result = system.byRef(owner->element);
  if (role == Role::ArraySet)
    signature.parameters.push_back(std::exchange(signature.result, none));
  return signature;
}

Signature Method::readSignature() const {
  TypeSystem &system = owner->system;
  if (!definition)
    return arraySignature();
  if (role == Role::DelegateFromNative)
    return NativeCall(as(Role::Declared)).signature();
  if (isContinuation())
    return {as(Role::Declared)->signature().result, {system.pointer(system.primitive(ElementType::Void))}};
  if (role == Role::KernelRegistration)
    return {system.primitive(ElementType::Void), {system.primitive(ElementType::Object)}};
  if (definition->formalSignature().genericCount != arguments.size())
    definition->metadata().fail(fmt::format("'{}' is given the wrong number of generic arguments", name()));
  Signature signature = definition->owner.assembly.signature(
      definition->metadata().blob(col::methodSignature, definition->token.row()), context());
  if (role == Role::NativeEntry || role == Role::HostEntry)
    signature.kind = CallKind::Unmanaged;
  return signature;
}

const Signature &Method::signature() {
  if (!declaredSignature)
    declaredSignature = std::make_unique<Signature>(readSignature());
  return *declaredSignature;
}

const Signature &Method::flatSignature() {
  if (!flattened) {
    TypeSystem &system = owner->system;
    Type *receiver = owner->isValueType() ? system.byRef(owner) : owner;
    flattened = std::make_unique<Signature>(
        flatten(signature(), role == Role::UnboxThunk ? system.primitive(ElementType::Object) : receiver));
  }
  return *flattened;
}

const std::string &Method::symbolName() {
  if (uniqueName.empty() && isLoopEntry())
    uniqueName = fmt::format("(loop {}) {}", loopIndex(), as(Role::Declared)->symbolName());
  if (uniqueName.empty() && isContinuation())
    uniqueName = fmt::format("(side {}) {}", sideBlock(), as(Role::Declared)->symbolName());
  if (uniqueName.empty()) {
    Method &named = role == Role::KernelRegistration ? *as(Role::Declared) : *this; // Overloads must still differ.
    std::string generic = isGeneric() ? fmt::format("<{}>", joinNames(arguments)) : "";
    std::string text = fmt::format("{}{}:{}{} ({})", prefixOf(role), owner->name(), name(), generic,
                                   joinNames(named.signature().parameters));
    uniqueName = definition && hasLookalike(named) ? fmt::format("{} #{}", text, definition->token.row()) : text;
  }
  return uniqueName;
}

bool Method::matches(std::string_view glob) {
  std::string_view full = symbolName();
  return role == Role::Declared && (matchesGlob(glob, full) || matchesGlob(glob, full.substr(0, full.find(" ("))));
}

bool Method::isAsync() const {
  return originOf(definition->owner, "AsyncStateMachineAttribute") ||
         originOf(definition->owner, "AsyncIteratorStateMachineAttribute");
}

std::string Method::traceName() const {
  // Like .NET, name the method that the user wrote, and not the state machine that the C# compiler made of it.
  if (MethodDefinition *origin = originOf(definition->owner, "AsyncStateMachineAttribute"))
    return traceNameOf(*origin);
  for (const char *attribute : {"IteratorStateMachineAttribute", "AsyncIteratorStateMachineAttribute"})
    if (MethodDefinition *origin = originOf(definition->owner, attribute))
      return fmt::format("{}+{}()", traceNameOf(*origin), name());
  return traceNameOf(*definition);
}

Signature flatten(Signature signature, Type *receiver) {
  if (std::exchange(signature.hasThis, false))
    signature.parameters.insert(signature.parameters.begin(), receiver);
  signature.genericCount = 0;
  return signature;
}

} // namespace monocc
