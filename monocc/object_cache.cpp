#include "monocc/object_cache.h"

#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/xxhash.h>

namespace monocc {
namespace {

constexpr uint64_t maxCacheBytes = uint64_t{1} << 30, maxCacheFiles = 200'000;

/// Follows the object in an entry. It covers the key too, so an entry under the wrong name is a miss.
std::string sealOf(const std::string &key, std::string_view object) {
  return ObjectCache::digest(key + ObjectCache::digest(object));
}

} // namespace

std::optional<std::filesystem::path> ObjectCache::defaultFolder() {
  if (const char *cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/')
    return std::filesystem::path(cache) / "monocc";
  if (const char *home = std::getenv("HOME"); home && *home == '/')
    return std::filesystem::path(home) / ".cache" / "monocc";
  return std::nullopt;
}

std::string ObjectCache::digest(std::string_view data) {
  llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(data));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

// LLVM's pruning touches only files with this prefix.
std::filesystem::path ObjectCache::pathOf(const std::string &key) const { return *folder / ("llvmcache-" + key); }

std::optional<std::string> ObjectCache::find(const std::string &key) const {
  std::error_code ignored;
  if (!folder || !std::filesystem::exists(pathOf(key), ignored))
    return std::nullopt;
  try {
    std::string entry = readFile(pathOf(key));
    size_t size = entry.size() - std::min(entry.size(), key.size());
    if (entry.substr(size) != sealOf(key, std::string_view(entry).substr(0, size)))
      return std::nullopt;
    entry.resize(size);
    return entry;
  } catch (const Error &) {
    return std::nullopt;
  }
}

void ObjectCache::store(const std::string &key, std::string_view object) const {
  if (!folder)
    return;
  std::error_code ignored;
  std::filesystem::create_directories(*folder, ignored);
  try {
    replaceFile(pathOf(key), std::string(object) + sealOf(key, object));
  } catch (const Error &) {
    return; // The next build compiles it again.
  }
}

void ObjectCache::trim() const {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = maxCacheBytes;
  policy.MaxSizeFiles = maxCacheFiles;
  policy.MaxSizePercentageOfAvailableSpace = 0;
  policy.Expiration = std::chrono::days(30);
  if (folder)
    llvm::pruneCache(folder->string(), policy);
}

} // namespace monocc
