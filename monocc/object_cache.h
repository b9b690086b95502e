#pragma once

#include <filesystem>
#include <optional>
#include <string>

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
  /// Now and then, removes the entries that were used least recently until the cache is within its size.
  void trim() const;

private:
  std::filesystem::path pathOf(const std::string &key) const;

  std::optional<std::filesystem::path> folder;
};

} // namespace monocc
