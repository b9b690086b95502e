#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace monocc {

/// Compiled objects on disk, by a hash of all that went into them. Any failure is just a miss, so a damaged entry or a
/// full disk costs time and nothing else. Threads and processes can share it.
class ObjectCache {
public:
  /// With no folder, nothing is kept.
  explicit ObjectCache(std::optional<std::filesystem::path> folder) : folder(std::move(folder)) {}

  /// `monocc` under XDG_CACHE_HOME or ~/.cache.
  static std::optional<std::filesystem::path> defaultFolder();
  /// A short, fixed-length name for any amount of data.
  static std::string digest(std::string_view data);

  std::optional<std::string> find(const std::string &key) const;
  void store(const std::string &key, std::string_view object) const;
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

  std::optional<std::filesystem::path> folder;
  mutable std::atomic<uint64_t> bytesStored = 0;
};

} // namespace monocc
