// An entry is a line for each assembly, with its fingerprint and its name; then an empty line; then the image.
#include "jit/memory/snapshot.h"

#include "frontend/types/type_system.h"

namespace monocc {
namespace {

/// A build of the framework is known by its module's id. A user's file may have been edited and kept its id.
std::string fingerprintOf(Assembly &assembly) {
  Bytes contents = assembly.inFramework ? assembly.metadata.guid(col::moduleId, 1) : assembly.bytes();
  Bytes lines = assembly.sourceMap() ? assembly.sourceMap()->bytes() : Bytes();
  return ObjectCache::digest(ObjectCache::digest(asText(contents)) + ObjectCache::digest(asText(lines)));
}

} // namespace

Snapshot::Snapshot(const ObjectCache &cache, TypeSystem &types, const std::string &context)
    : cache(cache), types(types),
      key(ObjectCache::digest(context + "snapshot" + fingerprintOf(types.entryAssembly()))) {}

bool Snapshot::restore(LiveImage &image) {
  std::optional<std::string> entry = cache.find(key);
  if (!entry)
    return false;
  std::string_view rest = *entry;
  for (size_t end = rest.find('\n'); end > 0; rest.remove_prefix(end + 1), end = rest.find('\n')) {
    try {
      Assembly *assembly = types.findAssembly(rest.substr(key.size(), end - key.size()));
      if (!assembly || !rest.starts_with(fingerprintOf(*assembly)))
        return false;
    } catch (const Error &) {
      return false; // The program reports it if it comes to need that assembly.
    }
  }
  image.restore(rest.substr(1));
  return true;
}

void Snapshot::save(const LiveImage &image) {
  std::string header;
  for (Assembly &assembly : types.loadedAssemblies()) {
    if (assembly.isTransient) // The image has forgotten its symbols.
      continue;
    if (assembly.name.find('\n') != std::string::npos)
      return;
    header += fmt::format("{}{}\n", fingerprintOf(assembly), assembly.name);
  }
  cache.store(key, header + '\n' + image.save());
}

} // namespace monocc
