#include "frontend/types/type_system.h"

#include "frontend/support/text.h"
namespace monocc {
namespace {

constexpr unsigned maxRecursionDepth = 1000;
constexpr unsigned maxTypeNesting = 1000;
/// `Pair<T, T>` doubles at each level, so depth alone does not bound the work of naming a type.
constexpr uint32_t maxTypeParts = 100'000;

} // namespace

TypeSystem::TypeSystem(Application application, const std::filesystem::path &runtimeLibrary, uint32_t vectorSize)
    : application(std::move(application)), vectorSize(vectorSize),
      coreAssembly(&load(this->application.frameworks.front().folder / "System.Private.CoreLib.dll", true)),
      runtimeAssembly(&load(runtimeLibrary, true)), mainAssembly(&load(this->application.entryAssembly, false)) {}

TypeSystem::TypeSystem(std::vector<Image> given, uint32_t vectorSize)
    : vectorSize(vectorSize), images(std::move(given)), coreAssembly(&load(images[0])),
      runtimeAssembly(&load(images[1])), mainAssembly(&load(images[2])) {}

Assembly &TypeSystem::load(const std::filesystem::path &path, bool inFramework) {
  return remember(assemblies.emplace_back(*this, path, inFramework));
}

Assembly &TypeSystem::load(const Image &image) {
  // An executable lists the assemblies that it could have had, so that it never takes one for missing.
  if (image.bytes.empty())
    throw Unsupported(
        "the assembly '{}' was not compiled into this program, which reaches it only by reflection. Build it "
        "with `--jit`, or run it with `monocc run --record FILE.uses` and build it with `--uses FILE.uses`.",
        image.name);
  Bytes bytes = image.expand ? asBytes(copiedImages.emplace_back(image.expand())) : image.bytes;
  Assembly &assembly = assemblies.emplace_back(*this, bytes, fmt::format("{}.dll", image.name), image.inFramework,
                                               Assembly::Origin::Executable);
  assembly.offerPdb(image.pdb);
  return remember(assembly);
}

Assembly &TypeSystem::remember(Assembly &assembly) {
  assembliesByName.emplace(lowerCase(assembly.name), &assembly);
  return assembly;
}

Assembly *TypeSystem::findAssembly(std::string_view name) {
  std::string key = lowerCase(name);
  if (auto loaded = assembliesByName.find(key); loaded != assembliesByName.end())
    return loaded->second;
  for (const Image &image : images)
    if (lowerCase(image.name) == key)
      return &load(image);
  std::optional<Application::Location> location = application.findAssembly(name);
  if (!location)
    return nullptr;
  Assembly &assembly = load(location->path, location->inFramework);
  if (!assembliesByName.contains(key))
    throw Error("{}: it holds the assembly '{}', not '{}'", assembly.path(), assembly.name, name);
  return &assembly;
}

/// The loaded assembly with the same name and contents. Other contents under that name are an error.
Assembly *TypeSystem::findTwin(const Assembly &candidate) {
  auto loaded = assembliesByName.find(lowerCase(candidate.name));
  if (loaded == assembliesByName.end())
    return nullptr;
  if (!std::ranges::equal(loaded->second->bytes(), candidate.bytes()))
    throw Unsupported("{}: another assembly named '{}' is loaded already, from {}", candidate.path(), candidate.name,
                      loaded->second->path());
  return loaded->second;
}

std::string TypeSystem::nextSuffix() const {
  return fmt::format(" #{}", std::ranges::count_if(assemblies, &Assembly::isTransient) + 1);
}

Assembly &TypeSystem::loadFromPath(const std::filesystem::path &path, bool isPrivate) {
  Assembly candidate(*this, path, false);
  auto image = std::ranges::find(images, candidate.name, &Image::name);
  std::optional<Application::Location> known = application.findAssembly(candidate.name);
  if ((known && known->inFramework) || (image != images.end() && (image->inFramework || !isPrivate)))
    return *findAssembly(candidate.name);
  if (isPrivate)
    return remember(assemblies.emplace_back(*this, path, false, nextSuffix()));
  if (Assembly *twin = findTwin(candidate))
    return *twin;
  application.folders.push_back(std::filesystem::absolute(path).parent_path());
  return load(path, false);
}

Assembly &TypeSystem::loadFromBytes(Bytes bytes, bool isPrivate) {
  Assembly candidate(*this, bytes, "an assembly in memory", false);
  if (Assembly *twin = isPrivate ? nullptr : findTwin(candidate))
    return *twin;
  return remember(assemblies.emplace_back(*this, asBytes(copiedImages.emplace_back(asText(bytes))),
                                          fmt::format("{}.dll", candidate.name), false, Assembly::Origin::Bytes,
                                          isPrivate ? nextSuffix() : ""));
}

void TypeSystem::loadUsedImages() {
  for (const Image &image : images)
    if (image.isUsed)
      findAssembly(image.name);
}

Assembly &TypeSystem::defineAssembly(std::string_view name) {
  return remember(assemblies.emplace_back(*this, std::string(name) + nextSuffix(), Assembly::Origin::Builder));
}

Assembly &TypeSystem::takeMethodHolder() {
  if (idleHolders.empty())
    return remember(methodHolders.emplace_back(*this, fmt::format("dynamic method #{}", methodHolders.size() + 1),
                                               Assembly::Origin::DynamicMethod));
  Assembly &holder = *idleHolders.back();
  idleHolders.pop_back();
  holder.clear();
  return holder;
}

void TypeSystem::giveBack(Assembly &holder) { idleHolders.push_back(&holder); }

Type *TypeSystem::primitive(ElementType code) {
  Type *&type = primitives[static_cast<size_t>(code)];
  if (!type)
    type = core("System", primitiveName(code)->system);
  return type;
}

Type *TypeSystem::core(std::string_view space, std::string_view name, std::initializer_list<Type *> arguments) {
  TypeDefinition *definition = coreLib().definedType({space, name});
  if (!definition)
    throw Error("{}: this build of .NET is not supported: it lacks '{}.{}'", coreLib().path(), space, name);
  return arguments.size() == 0 ? definition->openType() : instantiate(*definition, arguments);
}

TypeDefinition *TypeSystem::findCore(std::string_view fullName) const {
  if (size_t slash = fullName.rfind('/'); slash != std::string_view::npos) {
    TypeDefinition *outer = findCore(fullName.substr(0, slash));
    return outer ? coreLib().findNested(*outer, {"", fullName.substr(slash + 1)}) : nullptr;
  }
  size_t dot = fullName.rfind('.');
  return coreLib().definedType({fullName.substr(0, dot), fullName.substr(dot + 1)});
}

Type *TypeSystem::runtimeClass(std::string_view name) const {
  TypeDefinition *definition = runtimeLibrary().definedType({"Monocc.Runtime", name});
  if (!definition)
    throw Error("{}: it belongs to another monocc: it lacks '{}'", runtimeLibrary().path(), name);
  return definition->openType();
}

Method *TypeSystem::helper(const ManagedHelper &helper, std::initializer_list<Type *> arguments) {
  Method *&declared = helpers[{helper.type, helper.name, helper.parameterCount}];
  if (!declared)
    declared = runtimeClass(helper.type)->method(helper.name, helper.parameterCount);
  return method(declared->owner, *declared->definition, arguments);
}

Method *TypeSystem::helper(const NativeHelper &helper) { return runtimeClass("Native")->method(helper.name); }

ElementType TypeSystem::classify(TypeDefinition &definition) const {
  if (definition.assembly.isCoreLib() && definition.name.space == "System") {
    for (const PrimitiveName &primitive : primitiveNames)
      if (primitive.system == definition.name.name)
        return primitive.code;
    if (definition.name.name == "Enum")
      return ElementType::Class;
  }
  Assembly &assembly = definition.assembly;
  Token extends = assembly.metadata.token(col::typeExtends, definition.token.row());
  auto [space, name] = assembly.metadata.typeName(extends);
  bool isValue = space == "System" && (name == "ValueType" || name == "Enum") &&
                 &assembly.resolveDefinition(extends).assembly == coreAssembly;
  return isValue ? ElementType::ValueType : ElementType::Class;
}

Type *TypeSystem::instantiate(TypeDefinition &definition, TypeList arguments) {
  return intern(ElementType::GenericInstance, &definition, nullptr, 0, arguments);
}

Type *TypeSystem::functionPointer(const Signature &signature) {
  std::vector<Type *> parts = signature.parameters;
  parts.insert(parts.begin(), signature.result);
  return intern(ElementType::FunctionPointer, nullptr, nullptr, static_cast<uint32_t>(signature.kind), parts);
}

Type *TypeSystem::parameter(TypeDefinition *owner, uint32_t index) {
  return intern(owner ? ElementType::Var : ElementType::MethodVar, owner, nullptr, index);
}

Type *TypeSystem::methodParameter(MethodDefinition &owner, uint32_t index) {
  Type *&known = typesByKey[Key{&owner, nullptr, index, {}}];
  if (!known) {
    known = &types.emplace_back(*this, ElementType::MethodVar);
    known->definition = &owner.owner;
    known->declaringMethod = &owner;
    known->number = index;
    known->isOpen = true;
    known->isTransient = owner.owner.assembly.isTransient;
  }
  return known;
}

Type *TypeSystem::substitute(Type *type, TypeList arguments) {
  if (!type->isOpen || type->code == ElementType::MethodVar)
    return type;
  if (type->code == ElementType::Var)
    return arguments[type->number];
  std::vector<Type *> parts = type->arguments;
  for (Type *&part : parts)
    part = substitute(part, arguments);
  if (type->definition)
    return instantiate(*type->definition, parts);
  return intern(type->code, nullptr, type->element ? substitute(type->element, arguments) : nullptr, type->number,
                parts);
}

bool TypeSystem::Key::operator==(const Key &other) const {
  return first == other.first && second == other.second && tag == other.tag &&
         std::ranges::equal(arguments, other.arguments);
}

Type *TypeSystem::intern(ElementType code, TypeDefinition *definition, Type *element, uint32_t number,
                         TypeList arguments) {
  Key key{definition, element, number << 8 | static_cast<uint8_t>(code), arguments};
  if (auto known = typesByKey.find(key); known != typesByKey.end())
    return known->second;

  Type &type = types.emplace_back(*this, code == ElementType::GenericInstance ? classify(*definition) : code);
  type.definition = definition;
  type.element = element;
  type.number = number;
  type.arguments.assign(arguments.begin(), arguments.end());
  type.isOpen = type.isParameter();
  type.isTransient = definition && definition->assembly.isTransient;
  for (Type *part : element ? TypeList(&element, 1) : arguments) {
    type.nesting = std::max(type.nesting, part->nesting + 1);
    type.isOpen |= part->isOpen;
    type.isTransient |= part->isTransient;
    type.partCount += part->partCount;
    if (type.partCount > maxTypeParts)
      throw Unsupported("a type is made of more than {} others", maxTypeParts);
  }
  if (type.nesting > maxTypeNesting)
    throw Error("{}: types nest more than {} deep", entryAssembly().path(), maxTypeNesting);
  key.arguments = type.arguments;
  return typesByKey[key] = &type;
}

Method *TypeSystem::method(Type *owner, MethodDefinition *definition, TypeList arguments, Method::Role role) {
  Key key{owner, definition, static_cast<uint32_t>(role), arguments};
  if (auto known = methodsByKey.find(key); known != methodsByKey.end())
    return known->second;
  Method &method = methods.emplace_back(owner, definition, std::vector(arguments.begin(), arguments.end()), role);
  key.arguments = method.arguments;
  return methodsByKey[key] = &method;
}

Method *TypeSystem::arrayMethod(Type *array, std::string_view name, size_t parameterCount) {
  using enum Method::Role;
  if (name == ".ctor")
    return method(array, nullptr, std::vector(parameterCount, primitive(ElementType::I4)), ArrayConstructor);
  for (Method::Role role : {ArrayGet, ArraySet, ArrayAddress})
    if (Method *accessor = method(array, nullptr, {}, role); accessor->name() == name)
      return accessor;
  return nullptr;
}

std::string TypeSystem::uniqueName(const TypeDefinition &definition) const {
  const TypeDefinition *outermost = &definition;
  while (outermost->enclosing)
    outermost = outermost->enclosing;
  auto spellsPrimitive = [&](const PrimitiveName &primitive) {
    return outermost->name == QualifiedName{"", primitive.mono};
  };
  bool bare = definition.assembly.isCoreLib() ||
              (&definition.assembly == mainAssembly && !coreLib().definedType(outermost->name) &&
               std::ranges::none_of(primitiveNames, spellsPrimitive));
  return bare ? definition.fullName() : fmt::format("[{}]{}", definition.assembly.name, definition.fullName());
}

TypeSystem::Recursion::Recursion(Type &type) : depth(type.system.recursionDepth) {
  if (depth >= maxRecursionDepth && type.definition)
    type.definition->assembly.metadata.fail(
        fmt::format("'{}' contains or derives from itself", type.definition->fullName()));
  ++depth;
}

std::string joinNames(TypeList types) {
  std::string text;
  for (Type *type : types)
    text += (text.empty() ? "" : ",") + type->name();
  return text;
}

} // namespace monocc
