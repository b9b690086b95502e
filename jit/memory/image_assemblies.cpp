#include "jit/memory/image_assemblies.h"

#include "frontend/metadata/method_body.h"
#include "jit/memory/archive.h"
#include "monocc/units/object_cache.h"

namespace monocc {
namespace {

std::string_view moduleIdOf(const Assembly &assembly) { return asText(assembly.metadata.guid(col::moduleId, 1)); }

/// Their arguments show the line ends of the machine that built the assembly, and mean nothing to a compiler.
bool describesBuild(QualifiedName attribute) {
  return attribute.name == "AssemblyDescriptionAttribute" || attribute.name.ends_with("InterceptsLocationAttribute");
}

/// Much of ASP.NET Core also comes as packages, such as Microsoft.Extensions.Hosting. Those are other builds of the
/// same source, with another module id and layout, so this hashes what they have in common. A field's data counts by
/// the field's name, which the C# compiler makes from a hash of it.
std::string contentsOf(const Metadata &metadata) {
  Archive all;
  all.putText(asText(metadata.userStringHeap()));
  metadata.forEachValue([&](Column column, uint32_t row, Bytes value) {
    if (column == col::fieldRva || (column == col::attributeValue && describesBuild(metadata.attributeType(row))))
      return;
    if (uint32_t rva = column == col::methodRva ? metadata.number(column, row) : 0)
      value = metadata.dataAt(rva, "a method body").take(readMethodBody(metadata, row).size);
    else if (std::string_view name = column == col::resourceOffset ? metadata.string(col::resourceName, row) : "";
             !name.empty()) // Only strings are compiled in.
      value = name.ends_with(".resources") ? metadata.embeddedResource(name).value_or(Bytes()) : Bytes();
    all.putText(asText(value));
  });
  return ObjectCache::digest(all.bytes);
}

} // namespace

std::string ImageAssemblies::describe(TypeSystem &types) {
  const std::vector<Framework> &frameworks = types.application.frameworks;
  Archive out;
  out.putText(frameworks.back().version);
  for (Assembly &assembly : types.loadedAssemblies()) {
    bool mayBePackage = frameworks.size() > 1 && assembly.path().starts_with(frameworks.back().folder.native());
    out.putText(assembly.name);
    out.putText(moduleIdOf(assembly));
    out.putText(mayBePackage ? contentsOf(assembly.metadata) : "");
    out.put<uint64_t>(assembly.dependencies.size());
    for (Assembly *dependency : assembly.dependencies)
      out.putText(dependency->name);
  }
  return std::move(out.bytes);
}

ImageAssemblies::ImageAssemblies(std::string_view text, TypeSystem &types)
    : types(types), description(asBytes(text), "the framework's image", "its assemblies") {
  // The image's key has the version of the first framework.
  const Application &application = types.application;
  std::string_view lastVersion = Archive::takeText(description);
  hasSameFrameworks = application.replacements.empty() &&
                      (application.frameworks.size() == 1 || application.frameworks.back().version == lastVersion);
}

const ImageAssemblies::Entry *ImageAssemblies::entryOf(const Assembly &assembly) {
  while (!description.atEnd()) {
    Entry &entry = entries[Archive::takeText(description)];
    entry.moduleId = Archive::takeText(description);
    entry.contents = Archive::takeText(description);
    for (auto count = description.read<uint64_t>(); count > 0; --count)
      entry.dependencies.push_back(Archive::takeText(description));
  }
  auto found = entries.find(assembly.name);
  return found == entries.end() ? nullptr : &found->second;
}

bool ImageAssemblies::isSame(Assembly &assembly) {
  auto [known, isNew] = sameness.try_emplace(&assembly, false);
  if (const Entry *entry = isNew ? entryOf(assembly) : nullptr)
    known->second = assembly.inFramework ? entry->moduleId == moduleIdOf(assembly)
                                         : !entry->contents.empty() && entry->contents == contentsOf(assembly.metadata);
  return known->second;
}

bool ImageAssemblies::matches(Assembly &root) {
  if (std::optional<bool> verdict = verdictOn(root))
    return *verdict;

  // Assemblies can depend on each other in a circle, so each question walks all that it leads to.
  std::set<Assembly *> seen{&root};
  try {
    for (std::vector<Assembly *> pending{&root}; !pending.empty();) {
      Assembly &assembly = *pending.back();
      pending.pop_back();
      if (verdictOn(assembly) == true)
        continue;
      if (verdictOn(assembly) == false || !isSame(assembly))
        return verdicts[&root] = false;
      for (std::string_view name : entryOf(assembly)->dependencies) {
        Assembly *dependency = types.findAssembly(name);
        if (!dependency)
          return verdicts[&root] = false;
        assembly.dependencies.insert(dependency);
        if (seen.insert(dependency).second)
          pending.push_back(dependency);
      }
    }
  } catch (const Error &) {
    return verdicts[&root] = false; // The program reports it if it comes to need that assembly.
  }
  return verdicts[&root] = true;
}

std::optional<bool> ImageAssemblies::verdictOn(Assembly &assembly) const {
  if (assembly.inFramework && hasSameFrameworks)
    return true;
  auto found = verdicts.find(&assembly);
  return found == verdicts.end() ? std::nullopt : std::optional(found->second);
}

} // namespace monocc
