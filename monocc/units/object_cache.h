#pragma once

#include "monocc/units/object_pack.h"

#include <atomic>
#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace monocc {

/// Compiled objects on disk, by a hash of all that went into them. Any failure is just a miss, so a damaged entry or a
/// full disk costs time and nothing else. Threads and processes can share it.
class ObjectCache {
public:
  /// With no folder, nothing is kept. What the pack has is never kept there.
  explicit ObjectCache(std::optional<std::filesystem::path> folder, const std::filesystem::path &pack = {})
      : folder(std::move(folder)), pack(pack) {}

  /// `monocc` under XDG_CACHE_HOME or ~/.cache.
  static std::optional<std::filesystem::path> defaultFolder();
  /// A short, fixed-length name for any amount of data.
  static std::string digest(std::string_view data);

  std::optional<std::string> find(const std::string &key) const;
  void store(const std::string &key, std::string_view object) const;
  /// The same, in batches and on another thread. `flush` waits for it.
  void storeSoon(std::string key, std::string object) const;
  void flush() const;
  /// For an entry that its user reads and writes itself. Nothing if there is no folder.
  std::optional<std::filesystem::path> fileFor(const std::string &key) const;
  /// All its entries, as an ObjectPack reads them.
  std::string packed() const;
  /// Removes the entries that were used least recently until the cache is within its size, if it may have outgrown it.
  void trim() const;
  void clear() const;

  struct Usage {
    uint64_t entries = 0, bytes = 0;
  };
  Usage usage() const;
  /// In bytes: MONOCC_CACHE_MB megabytes, or else 1024.
  static uint64_t sizeLimit();

private:
  std::filesystem::path pathOf(const std::string &key) const;

  std::vector<std::filesystem::directory_entry> files() const;
  void startBatch() const;

  std::optional<std::filesystem::path> folder;
  ObjectPack pack;
  mutable std::atomic<uint64_t> bytesStored = 0;

  mutable std::mutex batchLock;
  mutable std::vector<std::pair<std::string, std::string>> batch;
  mutable std::future<void> lastBatch;
};

} // namespace monocc
