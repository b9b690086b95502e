#include "frontend/corelib/patches.h"

#include "frontend/types/type_system.h"

namespace monocc {
namespace {

/// The runtime's C# can name only CoreLib's types, so in a patch for another assembly `void*` stands for any pointer.
bool takesSameParameters(Method *patch, Method *replaced, bool isForCoreLib) {
  auto fits = [&](Type *own, Type *given) {
    bool arePointers = own->code == ElementType::Pointer && given->code == ElementType::Pointer;
    return own == given || (!isForCoreLib && arePointers && own->element->isVoid());
  };
  return std::ranges::equal(patch->flatSignature().parameters, replaced->flatSignature().parameters, fits);
}

} // namespace

Patches::Patches(TypeSystem &types) : types(types) {
  Assembly &library = types.runtimeLibrary();
  for (uint32_t row : library.metadata.rows(Table::TypeDef)) {
    TypeDefinition &type = library.typeDefinition(row);
    bool isShortcut = type.hasAttribute({"Monocc.Runtime", "ShortcutsAttribute"});
    std::optional<ByteReader> target = library.metadata.attribute(
        type.token, {"Monocc.Runtime", isShortcut ? "ShortcutsAttribute" : "PatchesAttribute"});
    if (!target && !type.hasAttribute({"Monocc.Runtime", "QCallsAttribute"}))
      continue;
    std::string_view targetName = target ? asText(target->take(target->compressed())) : "";
    bool isForCoreLib = !target || isShortcut || target->read<uint8_t>();
    for (MethodDefinition *method : type.methods()) {
      if (method->isPublic() && target)
        byMethodName.emplace(method->name, Patch{targetName, method, isForCoreLib, isShortcut});
      else if (method->isPublic())
        byEntryPoint.emplace(method->name, method);
    }
  }
}

Method *Patches::replacementFor(Method *method, const Method *caller) const {
  if (method->role != Method::Role::Declared || !method->definition->owner.assembly.inFramework)
    return nullptr;
  if (method->hasFlag(MethodFlags::pinvoke))
    if (NativeImport import = NativeImport::of(method); import.isQCall())
      if (auto found = byEntryPoint.find(import.entryPoint); found != byEntryPoint.end())
        return types.method(found->second->owner.openType(), *found->second);

  for (auto [at, end] = byMethodName.equal_range(method->name()); at != end; ++at) {
    auto [typeName, body, isForCoreLib, isShortcut] = at->second;
    if (isShortcut && caller && (caller == method || caller->definition == body))
      continue;
    if (!typeName.ends_with(method->owner->definition->name.name) ||
        typeName != method->owner->definition->fullName() ||
        body->formalSignature().genericCount != method->arguments.size())
      continue;
    Method *patch = types.method(types.instantiate(body->owner, method->owner->arguments), *body, method->arguments);
    if (takesSameParameters(patch, method, isForCoreLib))
      return patch;
  }
  return nullptr;
}

bool Patches::hasTarget(const Patch &patch) const {
  TypeDefinition *owner = types.findCore(patch.type);
  auto isReplaced = [&](MethodDefinition *candidate) {
    if (candidate->name != patch.body->name)
      return false;
    // Any arguments will do, to compare two generic signatures.
    Type *argument = types.primitive(ElementType::I4);
    Type *type = types.instantiate(*owner, std::vector(owner->genericParameters.size(), argument));
    Method *replacement = replacementFor(
        types.method(type, *candidate, std::vector(candidate->formalSignature().genericCount, argument)));
    return replacement && replacement->definition == patch.body;
  };
  return owner && std::ranges::any_of(owner->methods(), isReplaced);
}

std::vector<std::string> Patches::missingFromCoreLib() const {
  std::vector<std::string> names;
  for (const auto &[name, patch] : byMethodName)
    if (patch.isForCoreLib && !hasTarget(patch))
      names.push_back(fmt::format("{}.{}", patch.type, name));

  const Metadata &metadata = types.coreLib().metadata;
  auto unimported = byEntryPoint;
  for (uint32_t row : metadata.rows(Table::ImplMap))
    unimported.erase(metadata.string(col::importName, row));
  for (const auto &[name, body] : unimported)
    names.emplace_back(name);
  return names;
}

std::vector<MethodDefinition *> Patches::all() const {
  std::vector<MethodDefinition *> bodies;
  bodies.reserve(byMethodName.size() + byEntryPoint.size());
  for (const auto &[name, patch] : byMethodName)
    bodies.push_back(patch.body);
  for (const auto &[name, body] : byEntryPoint)
    bodies.push_back(body);
  return bodies;
}

NativeImport NativeImport::of(const Method *method) {
  const Metadata &metadata = method->definition->metadata();
  uint32_t row = metadata.rowOwnedBy(col::importOwner, method->definition->token);
  return {metadata.string(col::moduleRefName, metadata.number(col::importLibrary, row)),
          metadata.string(col::importName, row), metadata.number(col::importFlags, row)};
}

std::optional<uint32_t> NativeImport::searchPathOf(const Method *method) {
  for (Token owner : {method->definition->token, Token(Table::Assembly, 1)})
    if (std::optional<ByteReader> arguments = method->definition->metadata().attribute(
            owner, {"System.Runtime.InteropServices", "DefaultDllImportSearchPathsAttribute"}))
      return arguments->read<uint32_t>();
  return std::nullopt;
}

} // namespace monocc
