// A key has the unit's name and plan, the targets that its calls are guarded for, and the contents of every package.
// The program's own assemblies, which change from build to build, are the entry assembly and those with a PDB beside
// them.
#include "aot/compile/package_objects.h"

#include "frontend/support/files.h"
#include "frontend/support/text.h"
#include "monocc/facts/indirect_calls.h"

namespace monocc {

namespace fs = std::filesystem;

PackageObjects::PackageObjects(BodyProvider &provider, const ObjectCache &cache, const std::string &context)
    : provider(provider),
      file(cache.fileFor(ObjectCache::digest(context + " packages of " + provider.types.entryAssembly().name))),
      last(file.value_or("")) {
  auto isAnother = [&](const Assembly &assembly) {
    return !assembly.inFramework && &assembly != &provider.types.entryAssembly();
  };
  bool mayHavePackages = file && std::ranges::any_of(provider.types.loadedAssemblies(), isAnother);
  std::optional<std::string> contents = mayHavePackages ? findPackages() : std::nullopt;
  if (contents && !packagesUseOwnCode())
    commonKey = ObjectCache::digest(context + provider.options.features.text() + *contents);
  else
    file.reset();
}

std::optional<std::string> PackageObjects::findPackages() try {
  const Application &application = provider.types.application;
  std::string contents;
  for (const std::string &name : application.assemblyNames()) {
    std::optional<Application::Location> found = application.findAssembly(name);
    std::error_code ignored;
    if (!found || found->inFramework || fs::equivalent(found->path, application.entryAssembly, ignored) ||
        fs::exists(fs::path(found->path).replace_extension(".pdb"), ignored))
      continue;
    packageFiles.insert(found->path);
    contents += name + ObjectCache::digest(asText(MappedFile(found->path).bytes()));
  }
  return contents;
} catch (const Error &) {
  return std::nullopt; // The build reports that file if it needs it.
}

bool PackageObjects::packagesUseOwnCode() const {
  return std::ranges::any_of(provider.types.loadedAssemblies(), [&](const Assembly &assembly) {
    return !isOwn(assembly) && std::ranges::any_of(assembly.dependencies, [&](Assembly *used) { return isOwn(*used); });
  });
}

bool PackageObjects::involvesOwn(Type *type) {
  if (auto known = typesInvolvingOwn.find(type); known != typesInvolvingOwn.end())
    return known->second;
  bool answer = (type->definition && isOwn(type->definition->assembly)) ||
                (type->element && involvesOwn(type->element)) ||
                std::ranges::any_of(type->arguments, [&](Type *argument) { return involvesOwn(argument); });
  return typesInvolvingOwn[type] = answer;
}

bool PackageObjects::involvesOwn(Method *method) {
  return involvesOwn(method->owner) ||
         std::ranges::any_of(method->arguments, [&](Type *argument) { return involvesOwn(argument); });
}

bool PackageObjects::describeCalls(Method *method, ProgramFacts &facts, std::string &description) {
  const ir::Function &body = provider.bodyOf(method);
  bool isOfPackages = true;
  body.forEachInstruction([&](const ir::Instruction &call) {
    if (!canBeGuarded(body, call))
      return;
    const CallTargets &targets = facts.targetsOf(body, call);
    description += targets.isComplete ? "\ncalls only" : "\ncalls";
    for (const CallTargets::Candidate &candidate : targets.candidates) {
      isOfPackages &= !involvesOwn(candidate.target) && !(candidate.receiver && involvesOwn(candidate.receiver));
      description += fmt::format("\n{}\n{}", candidate.target->symbolName(),
                                 candidate.receiver ? std::string_view(candidate.receiver->name()) : "");
    }
  });
  return isOfPackages;
}

std::optional<std::string> PackageObjects::keyOf(const Unit &unit) {
  if (file && unit.options.shared && unit.method->isUserCode() && !isOwn(unit.method->definition->owner.assembly))
    return ObjectCache::digest(commonKey + describePlan(unit, provider));
  if (!file || unit.options.shared || unit.method->isProgramIndependent() || involvesOwn(unit.method))
    return std::nullopt;
  std::vector<Method *> methods{unit.method};
  std::ranges::transform(unit.inlinees, std::back_inserter(methods), &Inlinee::method);

  std::string description = commonKey + describePlan(unit, provider);
  ProgramFacts *facts = unit.options.facts;
  for (Method *method : methods)
    if (involvesOwn(method) ||
        (facts && (!facts->countsOf(method).empty() || !describeCalls(method, *facts, description))))
      return std::nullopt;
  return ObjectCache::digest(description);
}

std::optional<std::string> PackageObjects::find(const std::string &key) {
  std::optional<std::string> object = last.find(key);
  if (std::scoped_lock held(lock); object)
    foundKeys.push_back(key);
  return object;
}

void PackageObjects::add(const std::string &key, std::string_view object) {
  std::scoped_lock held(lock);
  (next ? *next : next.emplace()).add(key, object);
}

void PackageObjects::write(const fs::path &path, ObjectPack::Writer writer) const try {
  for (const std::string &key : foundKeys)
    if (std::optional<std::string> object = last.find(key))
      writer.add(key, *object);
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  replaceFile(path, writer.contents());
} catch (const Error &) {
  return; // The next build lowers them again.
}

void PackageObjects::save() {
  // Lowering may have followed references that the analysis did not.
  if (file && next && !packagesUseOwnCode())
    saved = std::async(std::launch::async, &PackageObjects::write, this, *file, std::move(*next));
}

} // namespace monocc
