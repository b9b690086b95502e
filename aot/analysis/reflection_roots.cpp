#include "aot/analysis/reflection_roots.h"

#include "aot/analysis/json_converters.h"
#include "frontend/import/invokers.h"
#include "frontend/support/text.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"
#include "frontend/types/native_layout.h"

namespace monocc {
namespace {

using Kind = ir::Symbol::Kind;

constexpr const char *reason = "reflection's";

bool isAttribute(Type *type) {
  return type->code == ElementType::Class && type->ancestor(type->system.core("System", "Attribute")->definition);
}

bool isGenericDefinition(MethodDefinition *method) {
  return !method->metadata().rowsOwnedBy(col::genericOwner, method->token).empty();
}

/// `get_Name` and `add_Name` answer to `Name`.
bool isNamedBy(std::string_view member, const std::unordered_set<std::string> &names) {
  return names.contains(std::string(member)) || names.contains(std::string(member.substr(member.find('_') + 1)));
}

} // namespace

ReflectionRoots::ReflectionRoots(BodyProvider &provider, Reachability &reachable)
    : provider(provider), types(provider.types), reachable(reachable) {}

ReflectionRoots::Capabilities ReflectionRoots::findCapabilities() const {
  auto reaches = [&](const ManagedHelper &helper) { return reachable.contains(types.helper(helper)); };
  auto isMetadataQuery = [](const ir::Symbol &symbol) {
    return symbol.kind() == Kind::Runtime && nativeHelperNamed(symbol.method()->name()).needsMetadata;
  };
  return {.readsMetadata = provider.options.features.hasJit || !recorded.assemblies.empty() ||
                           std::ranges::any_of(reachable.symbols(), isMetadataQuery),
          .invokes = reaches(managed::Invocation::Invoke) || reaches(managed::DelegateBinding::TryBind),
          .makesDelegates = reaches(managed::DelegateBinding::InvokeOf),
          .interprets = reaches(managed::DelegateHelpersPatches::CreateObjectArrayDelegate),
          .readsAttributes = reaches(managed::CustomAttributePatches::CreateCustomAttributeInstance),
          .marshals = reaches(managed::Marshalling::MarshallerOf)};
}

void ReflectionRoots::run(Uses uses) {
  recorded = std::move(uses);
  reachable.toleratesErrors = true;
  if (reachable.likelyCode)
    injected.emplace(*reachable.likelyCode, InjectedServices::Roots{[this](Method *method) { addMethod(method); },
                                                                    [this](Type *type) { allocate(type); }});

  size_t scannedMethods = 0, scannedTypes = 0, scannedAssemblies = 0;
  for (bool isFirst = true;; isFirst = false) {
    // A new capability changes the answer for everything seen so far.
    if (Capabilities now = findCapabilities(); now != can || isFirst) {
      can = now;
      scannedMethods = scannedTypes = scannedAssemblies = 0;
      exposed.clear();
      addRecorded();
      if (can.readsMetadata)
        addEntryAssembly();
    } else if (scannedMethods == reachable.methods().size() && scannedTypes == reachable.constructedTypes().size()) {
      break;
    }

    reachable.run();
    if (can == Capabilities{}) {
      scannedMethods = reachable.methods().size();
      scannedTypes = reachable.constructedTypes().size();
    }
    for (size_t end = reachable.methods().size(); scannedMethods < end; ++scannedMethods)
      scan(reachable.methods()[scannedMethods]);
    for (; scannedTypes < reachable.constructedTypes().size(); ++scannedTypes)
      ignoringLoadErrors([&] { addForType(reachable.constructedTypes()[scannedTypes], false); });
    for (; can.readsAttributes && scannedAssemblies < types.loadedAssemblies().size(); ++scannedAssemblies)
      addAttributesOf(types.loadedAssemblies()[scannedAssemblies]);
    reachable.run();
  }
}

void ReflectionRoots::ignoringLoadErrors(const std::function<void()> &work) {
  try {
    work();
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): see the declaration.
  }
}

void ReflectionRoots::addRecorded() {
  for (Type *type : recorded.types)
    ignoringLoadErrors([&] {
      activate(type);
      if (type->isDelegate())
        addDelegate(type);
      if (can.marshals && needsMarshaller(type))
        reachable.allowMarshalling(type);
    });
  for (Method *method : recorded.methods)
    addMethod(method);
  for (Field *field : recorded.fields)
    addField(field);
}

void ReflectionRoots::addEntryAssembly() {
  keep(ir::Symbol::code(types.helper(managed::ReflectionErrors::Raise)));
  Assembly &assembly = types.entryAssembly();
  for (uint32_t row : assembly.metadata.rows(Table::TypeDef))
    ignoringLoadErrors([&] { addAllMembers(assembly.typeDefinition(row).openType()); });
}

void ReflectionRoots::addAttributesOf(Assembly &assembly) {
  if (assembly.inFramework)
    return;
  std::set<Token> constructors;
  for (uint32_t row : assembly.metadata.rows(Table::CustomAttribute))
    constructors.insert(assembly.metadata.token(col::attributeConstructor, row));
  for (Token constructor : constructors)
    ignoringLoadErrors([&] { addAttribute(assembly.resolveMethod(constructor, {})->owner); });
}

void ReflectionRoots::addAttributesOf(Type *type) {
  for (; type && type->isNamed(); type = type->base()) {
    Assembly &home = type->definition->assembly;
    for (uint32_t row : home.metadata.rowsOwnedBy(col::attributeOwner, type->definition->token))
      addAttribute(home.resolveMethod(home.metadata.token(col::attributeConstructor, row), {})->owner);
  }
}

void ReflectionRoots::scan(Method *method) {
  std::vector<Type *> named;
  std::unordered_set<std::string> literals;
  bool findsConstructors = false;
  ignoringLoadErrors([&] {
    provider.bodyOf(method).forEachInstruction([&](const ir::Instruction &instruction) {
      const ir::Symbol &symbol = instruction.symbol;
      if (instruction.op == ir::Op::TypeObject)
        named.push_back(symbol.type());
      else if (symbol.kind() == Kind::MethodToken)
        addMethod(symbol.method());
      else if (symbol.kind() == Kind::FieldToken)
        addField(symbol.field());
      else if (symbol.kind() == Kind::String && method->isUserCode())
        literals.insert(toUtf8(symbol.text()));
      else if (symbol.kind() == Kind::Code || symbol.kind() == Kind::Key)
        findsConstructors |=
            symbol.method()->name().starts_with("GetConstructor") || symbol.method()->name() == "CreateInstance";
    });
  });

  if (injected)
    ignoringLoadErrors([&] { addExpectedMethods(method->owner); });
  for (Type *type : named)
    ignoringLoadErrors([&] {
      addForType(type, true);
      if (injected && can.invokes)
        injected->noteNamed(type);
      if (can.readsMetadata && method->isUserCode())
        addNamedMembers(type, literals, findsConstructors);
      if (can.readsAttributes && method->isUserCode())
        addAttributesOf(type);
    });
}

/// Some of what a class of the framework commonly runs is called only by emitted code, or by new instantiations.
void ReflectionRoots::addExpectedMethods(Type *type) {
  if (!type->isNamed() || !type->arguments.empty() || !type->definition->assembly.inFramework ||
      type->definition->assembly.isCoreLib() || !withExpectedMethods.insert(type).second)
    return;
  for (MethodDefinition *definition : type->definition->methods())
    if (!definition->isAbstract() && !isGenericDefinition(definition) && definition->name != ".cctor")
      if (Method *method = types.method(type, *definition);
          reachable.likelyCode->isExpected(method) && !reachable.contains(method))
        keep(ir::Symbol::code(method));
}

void ReflectionRoots::addNamedMembers(Type *type, const std::unordered_set<std::string> &names,
                                      bool findsConstructors) {
  if (findsConstructors && type->isNamed() && !type->isOpen)
    for (MethodDefinition *method : type->definition->methods())
      if (method->name == ".ctor")
        addMethod(types.method(type, *method));
  for (; type && type->isNamed() && !type->isOpen && !names.empty(); type = type->base()) {
    for (MethodDefinition *method : type->definition->methods())
      if (isNamedBy(method->name, names) && !isGenericDefinition(method))
        addMethod(types.method(type, *method));
    for (Field *field : type->fields())
      if (isNamedBy(field->name, names))
        addField(field);
  }
}

/// For a type that reachable code allocates, or else names with `typeof`.
void ReflectionRoots::addForType(Type *type, bool isNamed) {
  if (!type->isNamed() || type->isOpen)
    return;
  Assembly &home = type->definition->assembly;
  if (can.readsMetadata && &home == &types.entryAssembly())
    addAllMembers(type);
  if (injected && JsonConverters::isFactory(type))
    addJsonConverters(home);
  if (can.makesDelegates && type->isDelegate() &&
      (isNamed || (!injected && (!type->isProgramIndependent() || type->arguments.empty() ||
                                 type->definition->name.space == "System"))))
    addDelegate(type);
  if (can.readsAttributes && isNamed && isAttribute(type))
    addAttribute(type);
  if (can.marshals && (isNamed || !home.inFramework) && needsMarshaller(type)) {
    allocate(type);
    reachable.allowMarshalling(type);
  }
}

void ReflectionRoots::addJsonConverters(Assembly &serializer) {
  JsonConverters converters(serializer, [this](Method *method) { addMethod(method); });
  Assembly &assembly = types.entryAssembly();
  for (uint32_t row : assembly.metadata.rows(Table::TypeDef))
    ignoringLoadErrors([&] { converters.addForMethodsOf(assembly.typeDefinition(row).openType()); });
}

void ReflectionRoots::addAllMembers(Type *type) {
  if (type->isOpen || !exposed.insert(type).second)
    return;
  activate(type);
  if (!type->isByRefLike() && type->storage().size <= UINT16_MAX && !type->definition->name.name.starts_with('<'))
    allocate(types.vector(type));
  for (MethodDefinition *method : type->definition->methods())
    if (!isGenericDefinition(method) && method->name != ".cctor")
      addMethod(types.method(type, *method));
  for (Field *field : type->fields())
    if (!field->hasInitialData())
      addField(field);
}

/// Lets reflection make an object of the type, if one can exist: the type's own, or a box.
void ReflectionRoots::allocate(Type *type) {
  if (type->isByRef() || type->isNullable())
    return allocate(type->isByRef() ? type->element : type->arguments[0]);
  bool hasNoObjects = type->isAbstract() || (type->isNamed() && !type->base() && type->code != ElementType::Object);
  if (type->isOpen || type->isPointer() || type->isVoid() || type->isByRefLike() ||
      (hasNoObjects && !isDynamicImplementation(type)))
    return;

  // A type that fails to load must do so before it is counted as constructed.
  type->layout();
  type->interfaces();
  vtableOf(type);
  reachable.addConstructed(type);
  keep(ir::Symbol::record(type));
  if (type->isArray() && type->element->isValueType())
    allocate(type->element);
}

void ReflectionRoots::activate(Type *type) {
  allocate(type);
  if (reachable.useOf(type).isConstructed)
    reachable.allowActivation(type);
  if (type->staticConstructor()) {
    keep({Kind::ClassState, type});
    keep(ir::Symbol::record(type));
  }
}

void ReflectionRoots::addDelegate(Type *type) {
  allocate(type);
  Method *invoke = type->method("Invoke");
  addMethod(invoke);
  keep(ir::Symbol::code(entranceOf(invoke, Entrance::DelegateOpen)));
  if (can.interprets && !provider.options.features.reportsDynamicCode)
    keep(ir::Symbol::code(entranceOf(invoke, Entrance::DelegatePacking)));
}

void ReflectionRoots::addAttribute(Type *type) {
  if (!exposed.insert(types.vector(type)).second)
    return;
  activate(type);
  for (Type *owner = type; owner->base(); owner = owner->base()) {
    allocate(types.vector(owner));
    for (MethodDefinition *method : owner->definition->methods())
      if ((method->name == ".ctor" && owner == type) || method->name.starts_with("set_"))
        addMethod(types.method(owner, *method));
    for (Field *field : owner->instanceFields())
      addField(field);
  }
}

void ReflectionRoots::addMethod(Method *method) {
  bool isOpen = method->owner->isOpen || std::ranges::any_of(method->arguments, &Type::isOpen) ||
                (method->definition && !method->isGeneric() && isGenericDefinition(method->definition));
  if (isOpen || (!can.invokes && !std::ranges::count(recorded.methods, method)))
    return;
  ignoringLoadErrors([&] {
    const Signature &signature = method->signature();
    if (signature.kind == CallKind::VarArgs || (method->owner->isDelegate() && method->name() != "Invoke"))
      return;
    for (Type *type : signature.parameters)
      if (!type->isReference() || type->isArray())
        allocate(type);
    if (!signature.result->isReference())
      allocate(signature.result);
    if (method->isConstructor() || (method->owner->isValueType() && !method->isStatic()))
      allocate(method->owner);
    if (method->role == Method::Role::ArrayConstructor)
      return;

    Method *entry = entranceOf(method, Entrance::ForObjects);
    keep(ir::Symbol::code(invokerOf(entry)));
    if (method->isVirtual() && !method->isStatic() && !method->owner->isValueType() && !method->owner->isDelegate())
      keep(ir::Symbol::code(entranceOf(method, Entrance::Virtual)));
    if (!method->hasFlag(MethodFlags::abstract))
      for (Method *code : {entry, method->isConstructor() ? entry : entranceOf(method, Entrance::Pointer)})
        keep(ir::Symbol::code(code));
  });
}

void ReflectionRoots::addField(Field *field) {
  ignoringLoadErrors([&] {
    if (field->owner->isOpen)
      return;
    if (!field->type()->isReference())
      allocate(field->type());
    if (!field->isStatic() || field->isLiteral())
      return;
    keep(field->isThreadStatic() ? ir::Symbol(Kind::ThreadStatic, field)
                                 : ir::Symbol(Kind::Static, staticBlockOf(field).first));
    if (field->owner->staticConstructor())
      keep({Kind::ClassState, field->owner});
  });
}

void ReflectionRoots::keep(const ir::Symbol &symbol) {
  if (!isKept.insert(symbol).second)
    return;
  kept.push_back(symbol);
  reachable.addRoot(symbol, reason);
}

} // namespace monocc
