// An entry has a SavedAssembly for each assembly that was loaded, and then the image.
#include "jit/memory/snapshot.h"

#include "frontend/types/type_system.h"
#include "jit/memory/archive.h"

namespace monocc {
namespace {

struct SavedAssembly {
  std::string_view name, fingerprint;
  std::optional<bool> matchesFramework;
  std::vector<std::string_view> dependencies;
};

/// A build of the framework is known by its module's id. A user's file may have been edited and kept its id.
std::string fingerprintOf(Assembly &assembly) {
  Bytes contents = assembly.inFramework ? assembly.metadata.guid(col::moduleId, 1) : assembly.bytes();
  Bytes lines = assembly.sourceMap() ? assembly.sourceMap()->bytes() : Bytes();
  return ObjectCache::digest(ObjectCache::digest(asText(contents)) + ObjectCache::digest(asText(lines)));
}

/// What most edits leave as it is, and unrelated programs seldom share.
std::string lineageOf(const Assembly &entry) {
  std::string names = entry.name;
  for (uint32_t row : entry.metadata.rows(Table::AssemblyRef))
    names += fmt::format(" {}", entry.metadata.string(col::referenceName, row));
  return names;
}

std::vector<SavedAssembly> takeAssemblies(ByteReader &in) {
  std::vector<SavedAssembly> assemblies(in.read<uint64_t>());
  for (SavedAssembly &assembly : assemblies) {
    assembly = {Archive::takeText(in), Archive::takeText(in), in.read<std::optional<bool>>()};
    assembly.dependencies.resize(in.read<uint64_t>());
    for (std::string_view &name : assembly.dependencies)
      name = Archive::takeText(in);
  }
  return assemblies;
}

bool isUnchanged(const SavedAssembly &saved, TypeSystem &types) try {
  Assembly *assembly = saved.fingerprint.empty() ? nullptr : types.findAssembly(saved.name);
  return assembly && fingerprintOf(*assembly) == saved.fingerprint;
} catch (const Error &) {
  return false; // The program reports it if it comes to need that assembly.
}

/// Those that have changed or gone, and all that depend on them.
std::set<std::string, std::less<>> staleAmong(std::span<const SavedAssembly> assemblies, TypeSystem &types) {
  std::set<std::string, std::less<>> stale;
  for (const SavedAssembly &assembly : assemblies)
    if (!isUnchanged(assembly, types))
      stale.emplace(assembly.name);
  for (size_t before = 0; std::exchange(before, stale.size()) != stale.size();)
    for (const SavedAssembly &assembly : assemblies)
      if (std::ranges::any_of(assembly.dependencies, [&](std::string_view name) { return stale.contains(name); }))
        stale.emplace(assembly.name);
  return stale;
}

} // namespace

Snapshot::Snapshot(const ObjectCache &cache, TypeSystem &types, LiveImage &image, const std::string &context)
    : cache(cache), types(types), image(image) {
  std::string common = fmt::format("{} {}", context, image.framework ? image.framework->id() : "");
  key = ObjectCache::digest(common + "snapshot" + fingerprintOf(types.entryAssembly()));
  latestKey = ObjectCache::digest(common + "latest snapshot" + lineageOf(types.entryAssembly()));
}

bool Snapshot::restore() {
  std::optional<std::string> entry = cache.find(key);
  if (std::optional<std::string> latest = entry ? std::nullopt : cache.find(latestKey))
    entry = cache.find(*latest);
  if (!entry)
    return false;

  ByteReader in(asBytes(*entry), "the JIT's cache", "a saved program");
  std::vector<SavedAssembly> assemblies = takeAssemblies(in);
  auto stale = staleAmong(assemblies, types);
  // No symbol names CoreLib, and all code may call the runtime.
  if (stale.contains(types.coreLib().name) || stale.contains(types.runtimeLibrary().name) ||
      !image.restore(asText(in.rest()), stale))
    return false;

  for (const SavedAssembly &saved : assemblies) {
    if (stale.contains(saved.name))
      continue;
    Assembly &assembly = *types.findAssembly(saved.name);
    for (std::string_view name : saved.dependencies)
      assembly.dependencies.insert(types.findAssembly(name));
    if (saved.matchesFramework)
      image.framework->assemblies.setVerdict(assembly, *saved.matchesFramework);
  }
  return true;
}

void Snapshot::save() {
  Archive out;
  out.put<uint64_t>(types.loadedAssemblies().size());
  for (Assembly &assembly : types.loadedAssemblies()) {
    out.putText(assembly.name);
    out.putText(assembly.isTransient ? "" : fingerprintOf(assembly));
    out.put(image.framework ? image.framework->assemblies.verdictOn(assembly) : std::nullopt);
    out.put<uint64_t>(assembly.dependencies.size());
    for (Assembly *dependency : assembly.dependencies)
      out.putText(dependency->name);
  }
  cache.store(key, out.bytes + image.save());
  cache.store(latestKey, key);
}

} // namespace monocc
