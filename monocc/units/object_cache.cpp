#include "monocc/units/object_cache.h"

#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/xxhash.h>

namespace monocc {
namespace {

constexpr uint64_t defaultMegabytes = 1024, maxEntries = 200'000;
/// LLVM's pruning touches only files with this prefix. A draft that a killed process left behind has it too.
constexpr std::string_view entryPrefix = "llvmcache-";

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

std::filesystem::path ObjectCache::pathOf(const std::string &key) const {
  return *folder / (std::string(entryPrefix) + key);
}

std::optional<std::string> ObjectCache::find(const std::string &key) const {
  if (std::optional<std::string> packed = pack.find(key))
    return packed;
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
    bytesStored += object.size();
  } catch (const Error &) {
    return; // The next build compiles it again.
  }
}

void ObjectCache::startBatch() const {
  if (lastBatch.valid())
    lastBatch.wait();
  lastBatch = std::async(std::launch::async | std::launch::deferred, [this, entries = std::exchange(batch, {})] {
    for (const auto &[key, object] : entries)
      store(key, object);
  });
}

void ObjectCache::storeSoon(std::string key, std::string object) const {
  constexpr size_t batchSize = 32;
  if (!folder)
    return;
  std::scoped_lock held(batchLock);
  batch.emplace_back(std::move(key), std::move(object));
  if (batch.size() == batchSize)
    startBatch();
}

void ObjectCache::flush() const {
  std::scoped_lock held(batchLock);
  for (const auto &[key, object] : std::exchange(batch, {}))
    store(key, object);
  if (lastBatch.valid())
    lastBatch.wait();
}

std::optional<std::filesystem::path> ObjectCache::fileFor(const std::string &key) const {
  return folder ? std::optional(pathOf(key)) : std::nullopt;
}

std::string ObjectCache::packed() const {
  flush();
  ObjectPack::Writer writer;
  for (const auto &entry : files()) {
    std::string key = entry.path().filename().native().substr(entryPrefix.size());
    if (std::optional<std::string> object = find(key))
      writer.add(key, *object);
  }
  return writer.contents();
}

void ObjectCache::trim() const {
  using namespace std::chrono_literals;
  flush();
  if (!folder || bytesStored == 0)
    return;
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = sizeLimit();
  policy.MaxSizeFiles = maxEntries;
  policy.MaxSizePercentageOfAvailableSpace = 0;
  policy.Expiration = std::chrono::days(30);
  // Looking at every file takes a while, so after a small addition it is done only now and then.
  policy.Interval = bytesStored > sizeLimit() / 50 ? 0s : 10min;
  llvm::pruneCache(folder->string(), policy);
}

uint64_t ObjectCache::sizeLimit() {
  const char *setting = std::getenv("MONOCC_CACHE_MB");
  uint32_t megabytes = 0;
  return (setting && llvm::to_integer(setting, megabytes, 10) && megabytes > 0 ? megabytes : defaultMegabytes) << 20;
}

std::vector<std::filesystem::directory_entry> ObjectCache::files() const {
  std::vector<std::filesystem::directory_entry> found;
  std::error_code ignored;
  for (const auto &entry : std::filesystem::directory_iterator(folder.value_or(""), ignored))
    if (entry.path().filename().native().starts_with(entryPrefix))
      found.push_back(entry);
  return found;
}

ObjectCache::Usage ObjectCache::usage() const {
  Usage total;
  for (const auto &entry : files()) {
    std::error_code vanished;
    if (uint64_t size = entry.file_size(vanished); !vanished)
      total = {total.entries + 1, total.bytes + size};
  }
  return total;
}

void ObjectCache::clear() const {
  for (const auto &entry : files())
    std::filesystem::remove(entry.path());
}

} // namespace monocc
