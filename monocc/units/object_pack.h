#pragma once

#include "frontend/support/files.h"

#include <map>
#include <optional>

namespace monocc {

/// Entries of an object cache in one file, which is only read. That is how the framework's objects come with monocc.
class ObjectPack {
public:
  /// A file that is missing or damaged holds nothing.
  explicit ObjectPack(const std::filesystem::path &path);

  std::optional<std::string> find(std::string_view key) const;

  /// Collects the contents of such a file.
  class Writer {
  public:
    void add(std::string_view key, std::string_view object);
    std::string contents() const;

  private:
    struct Object {
      std::string compressed;
      size_t size;
    };
    std::map<uint64_t, Object> objects; ///< By a hash of the key.
  };

private:
  struct Entry {
    uint64_t keyHash, seal;
    uint32_t offset, compressedSize, size, padding;
  };

  std::optional<MappedFile> file;
  std::span<const Entry> entries; ///< By `keyHash`.
};

} // namespace monocc
