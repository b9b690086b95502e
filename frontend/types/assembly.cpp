#include "frontend/types/assembly.h"

#include "frontend/types/type_system.h"

#include <boost/uuid/detail/sha1.hpp>

namespace monocc {
namespace {

constexpr unsigned maxForwards = 16;
constexpr uint32_t frameworkMajorVersion = 10;

/// Makes types of signatures.
struct TypeBuilder {
  using Result = Type *;
  using Decoder = SignatureDecoder<TypeBuilder>;

  Assembly &assembly;
  const GenericContext &context;
  TypeSystem &system = assembly.system;

  Type *primitive(ElementType code) const { return system.primitive(code); }
  Type *pointer(Type *type) const { return system.pointer(type); }
  Type *byRef(Type *type) const { return system.byRef(type); }
  Type *vector(Type *type) const { return system.vector(storable(type)); }
  Type *array(Type *type, uint32_t rank) const { return system.array(storable(type), rank); }
  Type *functionPointer(const Signature &signature) const { return system.functionPointer(signature); }
  Type *named(Token token) const { return assembly.resolveDefinition(token).openType(); }

  Type *fromHandle(uintptr_t handle) const {
    if (assembly.origin != Assembly::Origin::DynamicMethod)
      assembly.metadata.fail("a signature holds a type's handle");
    return system.typeOfHandle(handle);
  }

  Type *storable(Type *type) const {
    if (type->isVoid() || type->isByRef())
      assembly.metadata.fail(fmt::format("'{}' cannot be an array element or a generic argument", type->name()));
    return type;
  }

  Type *parameter(bool ofMethod, uint32_t index) const {
    if (ofMethod && context.formalMethodArguments)
      return system.parameter(nullptr, index);
    TypeList arguments = ofMethod ? context.methodArguments : context.typeArguments;
    if (index >= arguments.size())
      assembly.metadata.fail("a signature uses a generic parameter that does not exist");
    return arguments[index];
  }

  Type *instance(Type *generic, const std::vector<Type *> &arguments) const {
    if (!generic->isNamed() || generic->arguments.size() != arguments.size())
      assembly.metadata.fail(fmt::format("'{}' is given the wrong number of generic arguments", generic->name()));
    for (Type *argument : arguments)
      storable(argument);
    return system.instantiate(*generic->definition, arguments);
  }
};

Field *fieldIn(Type *owner, Token token) {
  return *std::ranges::lower_bound(owner->fields(), token, {}, &Field::token);
}

constexpr Column assemblyCulture{Table::Assembly, 8};

std::string nameOf(const Metadata &metadata) {
  if (metadata.rowCount(Table::Assembly) == 0)
    throw Error("{}: not an assembly: it is a module with no manifest", metadata.path());
  std::string_view name = metadata.string(col::assemblyName, 1), culture = metadata.string(assemblyCulture, 1);
  return culture.empty() || !name.ends_with(".resources") ? std::string(name) : fmt::format("{}/{}", culture, name);
}

} // namespace

Assembly::Assembly(TypeSystem &system, const std::filesystem::path &path, bool inFramework, std::string_view suffix)
    : file(std::in_place, path), system(system), metadata(file->bytes(), path), name(nameOf(metadata).append(suffix)),
      origin(Origin::File), isTransient(!suffix.empty()), inFramework(inFramework) {
  sizeTables();
}

Assembly::Assembly(TypeSystem &system, Bytes bytes, std::string path, bool inFramework, Origin origin,
                   std::string_view suffix)
    : system(system), metadata(bytes, std::move(path)), name(nameOf(metadata).append(suffix)), origin(origin),
      isTransient(origin == Origin::Bytes), inFramework(inFramework) {
  sizeTables();
}

Assembly::Assembly(TypeSystem &system, std::string name, Origin origin)
    : system(system), metadata(name), name(std::move(name)), origin(origin), isTransient(true), inFramework(false) {}

template <class T> const T *Assembly::bindingOf(Token token) const {
  auto found = bindings.find(token);
  return found == bindings.end() ? nullptr : std::get_if<T>(&found->second);
}

std::vector<Method *> Assembly::boundMethods() const {
  std::vector<Method *> bound;
  for (const auto &[token, binding] : bindings)
    if (Method *const *method = std::get_if<Method *>(&binding))
      bound.push_back(*method);
  return bound;
}

void Assembly::askProgramFor(Token token) {
  if (system.canAskProgram && !inFramework && !asked.contains(token))
    throw UnboundToken{*this, token};
}

TypeDefinition &Assembly::createType(uint32_t row) {
  TypeDefinition &type = typeDefinition(row);
  type.markCreated();
  for (uint32_t method : metadata.list(col::typeMethods, row))
    if (methods[method]) // It was read before it was finished, or belonged to an earlier dynamic method.
      std::construct_at((std::destroy_at(methods[method].get()), methods[method].get()), type, method);
  if (type.enclosing)
    nestedRows.emplace(type.enclosing->token.row(), row);
  else if (origin == Origin::Builder)
    topLevel.emplace(type.name, type.token);
  return type;
}

void Assembly::clear() {
  metadata.clear();
  bindings.clear();
}

void Assembly::sizeTables() {
  auto fit = [&](auto &cache, Table table) {
    cache.resize(std::max<size_t>(cache.size(), metadata.rowCount(table) + 1));
  };
  fit(types, Table::TypeDef);
  fit(methods, Table::MethodDef);
  fit(typeReferences, Table::TypeRef);
  fit(memberReferences, Table::MemberRef);
}

std::string Assembly::displayName() const {
  std::string token = "null";
  if (Bytes key = metadata.blob(col::assemblyPublicKey, 1).rest(); !key.empty()) {
    // The token is the last eight bytes of the key's SHA-1, reversed.
    boost::uuids::detail::sha1 hash;
    hash.process_bytes(key.data(), key.size());
    boost::uuids::detail::sha1::digest_type digest;
    hash.get_digest(digest);
    std::string hex = fmt::format("{:0{}x}", fmt::join(digest, ""), sizeof(digest[0]) * 2);
    token.clear();
    for (size_t byte = 1; byte <= 8; ++byte)
      token += hex.substr(hex.size() - 2 * byte, 2);
  }
  std::string_view culture = metadata.string(assemblyCulture, 1);
  return fmt::format("{}, Version={}, Culture={}, PublicKeyToken={}", metadata.string(col::assemblyName, 1),
                     fmt::join(metadata.version(col::assemblyMajor, 1), "."), culture.empty() ? "neutral" : culture,
                     token);
}

SourceMap *Assembly::sourceMap() {
  if (!sources)
    sources = inFramework ? nullptr : SourceMap::find(metadata, hasFile());
  return sources->get();
}

void Assembly::offerPdb(Bytes pdb) {
  if (std::unique_ptr<SourceMap> map = sources ? nullptr : SourceMap::read(metadata, std::string(asText(pdb))))
    sources = std::move(map);
}

TypeDefinition &Assembly::typeDefinition(uint32_t row) {
  metadata.checkRow(Table::TypeDef, row);
  if (types[row])
    return *types[row];
  std::vector<uint32_t> chain{row};
  while (uint32_t nesting = metadata.rowOwnedBy(col::nestedType, Token(Table::TypeDef, chain.back()))) {
    chain.push_back(metadata.number(col::nestedEnclosing, nesting));
    if (chain.size() > maxSignatureDepth)
      metadata.fail("a type is nested in itself");
  }
  auto definition = std::make_unique<TypeDefinition>(*this, row);
  definition->enclosing = chain.size() > 1 ? &typeDefinition(chain[1]) : nullptr;
  return *(types[row] = std::move(definition));
}

MethodDefinition &Assembly::methodDefinition(uint32_t row, TypeDefinition *owner) {
  metadata.checkRow(Table::MethodDef, row);
  if (!methods[row])
    methods[row] = std::make_unique<MethodDefinition>(
        owner ? *owner : typeDefinition(metadata.listOwner(col::typeMethods, row)), row);
  if (owner && owner != &methods[row]->owner)
    metadata.fail("a method belongs to two types");
  return *methods[row];
}

void Assembly::indexNames() {
  if (!topLevel.empty() || isEmitted())
    return;
  for (uint32_t row : metadata.rows(Table::TypeDef))
    if (Token token(Table::TypeDef, row);
        (metadata.number(col::typeFlags, row) & TypeFlags::visibilityMask) <= TypeFlags::publicType)
      topLevel.emplace(metadata.typeName(token), token);
  for (uint32_t row : metadata.rows(Table::ExportedType))
    if (metadata.token(col::exportedImplementation, row).table() == Table::AssemblyRef)
      topLevel.emplace(
          QualifiedName{metadata.string(col::exportedNamespace, row), metadata.string(col::exportedName, row)},
          Token(Table::ExportedType, row));
  for (uint32_t row : metadata.rows(Table::NestedClass))
    nestedRows.emplace(metadata.number(col::nestedEnclosing, row), metadata.number(col::nestedType, row));
}

TypeDefinition *Assembly::definedType(QualifiedName type) {
  indexNames();
  auto found = topLevel.find(type);
  bool defined = found != topLevel.end() && found->second.table() == Table::TypeDef;
  return defined ? &typeDefinition(found->second.row()) : nullptr;
}

TypeDefinition *Assembly::findType(QualifiedName type, unsigned forwards) {
  if (TypeDefinition *own = definedType(type))
    return own;
  auto forwarder = topLevel.find(type);
  if (forwarder == topLevel.end() || forwards > maxForwards)
    return nullptr;
  return referenced(metadata.token(col::exportedImplementation, forwarder->second.row()).row())
      .findType(type, forwards + 1);
}

TypeDefinition *Assembly::findNested(const TypeDefinition &enclosing, QualifiedName type) {
  indexNames();
  for (auto [at, end] = nestedRows.equal_range(enclosing.token.row()); at != end; ++at)
    if (metadata.typeName(Token(Table::TypeDef, at->second)) == type)
      return &typeDefinition(at->second);
  return nullptr;
}

Assembly &Assembly::referenced(uint32_t row) {
  std::string_view wanted = metadata.string(col::referenceName, row);
  Token token(Table::AssemblyRef, row);
  if (const auto *bound = bindingOf<ForeignToken>(token))
    return **dependencies.insert(bound->home).first;
  // A load context comes first, and the resolving events last.
  Assembly *found = isTransient ? nullptr : system.findAssembly(wanted);
  if (!found) {
    askProgramFor(token);
    found = system.findAssembly(wanted);
  }
  if (!found)
    throw MissingAssembly("{}: missing reference: the assembly '{}' was not found; put {}.dll beside the program",
                          path(), wanted, wanted);
  if (uint32_t major = metadata.number(col::referenceMajor, row);
      wanted == "System.Runtime" && major > frameworkMajorVersion)
    throw Error("{}: wrong framework version: it was built for .NET {}, and monocc compiles against .NET 10.0", path(),
                major);
  dependencies.insert(found);
  return *found;
}

TypeDefinition &Assembly::resolveDefinition(Token token, unsigned depth) {
  if (token.table() == Table::TypeDef)
    return typeDefinition(token.row());
  if (token.table() != Table::TypeRef || depth > maxSignatureDepth)
    metadata.fail(fmt::format("token {:#010x} is not a type", token.value));
  Token scope = metadata.token(col::typeRefScope, token.row());
  TypeDefinition *&known = typeReferences[token.row()];
  if (known)
    return *known;
  QualifiedName type = metadata.typeName(token);
  Assembly *home = this;
  if (scope.table() == Table::TypeRef) {
    TypeDefinition &enclosing = resolveDefinition(scope, depth + 1);
    home = &enclosing.assembly;
    known = home->findNested(enclosing, type);
  } else {
    home = scope.table() == Table::AssemblyRef ? &referenced(scope.row()) : this;
    known = home->findType(type);
  }
  if (!known)
    throw Error("{}: missing reference: the type '{}{}{}' is not in {}", path(), type.space,
                type.space.empty() ? "" : ".", type.name, home->path());
  return *known;
}

Type *Assembly::resolveType(Token token, const GenericContext &context) {
  if (Type *const *bound = bindingOf<Type *>(token))
    return *bound;
  if (token.table() != Table::TypeSpec)
    return resolveDefinition(token).openType();
  TypeBuilder builder{*this, context};
  return TypeBuilder::Decoder(metadata.blob(col::typeSpecSignature, token.row()), builder).type();
}

Signature Assembly::signature(ByteReader blob, const GenericContext &context) {
  TypeBuilder builder{*this, context};
  TypeBuilder::Decoder decoder(blob, builder);
  Signature result = decoder.method();
  for (auto [position, code, type] : decoder.modifiers())
    if (origin != Origin::DynamicMethod) // Its modifiers name no rows, and it has no overloads.
      result.modifiers += fmt::format("{}:{}:{} ", position, code, metadata.typeName(type).name);
  if (std::ranges::any_of(result.parameters, &Type::isVoid))
    metadata.fail("a parameter has the type void");
  return result;
}

Type *Assembly::fieldType(ByteReader blob, const GenericContext &context) {
  TypeBuilder builder{*this, context};
  Type *type = TypeBuilder::Decoder(blob, builder).field();
  if (type->isVoid())
    metadata.fail("a field has the type void");
  return type;
}

std::vector<BasicLocal<Type *>> Assembly::locals(Token token, const GenericContext &context) {
  if (!token)
    return {};
  TypeBuilder builder{*this, context};
  return TypeBuilder::Decoder(metadata.blob(col::standAloneSignature, token.row()), builder).locals();
}

bool Assembly::isFieldToken(Token token) const {
  return token.table() == Table::Field ||
         (token.table() == Table::MemberRef && !bindingOf<Method *>(token) &&
          TypeBuilder::Decoder::isField(metadata.blob(col::memberSignature, token.row())));
}

void Assembly::missingMember(Type *parent, std::string_view kind, std::string_view member) const {
  Assembly &home = parent->definition ? parent->definition->assembly : system.coreLib();
  throw Error("{}: missing reference: the {} '{}:{}' is not in {}", path(), kind, parent->name(), member, home.path())
      .note(fmt::format("'{}' was built against another version of '{}'; rebuild it", name, home.name));
}

Type *Assembly::parentOf(uint32_t memberRow, const GenericContext &context) {
  Token parent = metadata.token(col::memberParent, memberRow);
  if (parent.table() == Table::MethodDef)
    throw Unsupported("variable argument lists (arglist) are not supported");
  return parent.table() == Table::ModuleRef ? moduleType() : resolveType(parent, context);
}

Method *Assembly::resolveMemberMethod(uint32_t row, const GenericContext &context, TypeList arguments) {
  Type *parent = parentOf(row, context);
  std::string_view wanted = metadata.string(col::memberName, row);
  ByteReader blob = metadata.blob(col::memberSignature, row);
  if (parent->isArray())
    if (Method *accessor = system.arrayMethod(parent, wanted, signature(blob, context).parameters.size()))
      return accessor;

  MethodDefinition *&known = memberReferences[row];
  if (const auto *bound = bindingOf<ForeignToken>(Token(Table::MemberRef, row)))
    known = &bound->home->methodDefinition(bound->token.row());
  if (Type *owner = known ? parent->ancestor(&known->owner) : nullptr)
    return system.method(owner, *known, arguments);
  for (bool modifiersMatter : {true, false})
    for (Type *owner = parent; owner; owner = owner->base()) {
      if (!owner->isNamed())
        continue;
      Signature formal = signature(blob, {owner->definition->openType()->arguments, {}, true});
      if (formal.kind == CallKind::VarArgs)
        throw Unsupported("variable argument lists (arglist) are not supported");
      for (MethodDefinition *candidate : owner->definition->methods())
        if (candidate->name == wanted && candidate->formalSignature() == formal &&
            (!modifiersMatter || candidate->formalSignature().modifiers == formal.modifiers))
          return system.method(owner, *(known = candidate), arguments);
    }
  missingMember(parent, "method", wanted);
}

Method *Assembly::resolveUninstantiated(Token token, const GenericContext &context, TypeList arguments) {
  if (token.table() == Table::MemberRef)
    return resolveMemberMethod(token.row(), context, arguments);
  if (token.table() != Table::MethodDef)
    metadata.fail(fmt::format("token {:#010x} is not a method", token.value));
  MethodDefinition &definition = methodDefinition(token.row());
  return system.method(definition.owner.openType(), definition, arguments);
}

Method *Assembly::resolveMethod(Token token, const GenericContext &context) {
  if (Method *const *bound = bindingOf<Method *>(token))
    return *bound;
  if (token.table() != Table::MethodSpec)
    return resolveUninstantiated(token, context, {});
  TypeBuilder builder{*this, context};
  auto arguments =
      TypeBuilder::Decoder(metadata.blob(col::methodSpecArguments, token.row()), builder).methodArguments();
  for (Type *argument : arguments)
    builder.storable(argument);
  return resolveUninstantiated(metadata.token(col::methodSpecMethod, token.row()), context, arguments);
}

Field *Assembly::resolveField(Token token, const GenericContext &context) {
  if (Field *const *bound = bindingOf<Field *>(token))
    return *bound;
  if (!isFieldToken(token))
    metadata.fail(fmt::format("token {:#010x} is not a field", token.value));
  if (token.table() == Table::Field)
    return fieldIn(typeDefinition(metadata.listOwner(col::typeFields, token.row())).openType(), token);

  Type *parent = parentOf(token.row(), context);
  if (const auto *bound = bindingOf<ForeignToken>(token))
    if (Type *owner = parent->ancestor(bound->home->resolveField(bound->token, {})->owner->definition))
      return fieldIn(owner, bound->token);
  std::string_view wanted = metadata.string(col::memberName, token.row());
  for (Type *owner = parent; owner; owner = owner->base())
    for (Field *field : owner->fields())
      if (field->name == wanted &&
          field->type() == fieldType(metadata.blob(col::memberSignature, token.row()), owner->context()))
        return field;
  missingMember(parent, "field", wanted);
}

Method *Assembly::entryPoint() {
  Token token(metadata.image().entryPointToken());
  return token ? resolveMethod(token, {}) : nullptr;
}

} // namespace monocc
