#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace monocc {

using Bytes = std::span<const uint8_t>;

inline std::string_view asText(Bytes bytes) { return {reinterpret_cast<const char *>(bytes.data()), bytes.size()}; }
inline Bytes asBytes(std::string_view text) { return {reinterpret_cast<const uint8_t *>(text.data()), text.size()}; }

/// A regular file, mapped read-only for the life of the object.
class MappedFile {
public:
  explicit MappedFile(const std::filesystem::path &path);
  MappedFile(const MappedFile &) = delete;
  MappedFile &operator=(const MappedFile &) = delete;
  ~MappedFile();

  Bytes bytes() const { return contents; }

private:
  Bytes contents;
};

std::string readFile(const std::filesystem::path &path);

/// Replaces the file in one step: a reader, or a failure, never sees part of the new contents.
void replaceFile(const std::filesystem::path &path, std::string_view contents, bool executable = false);

/// Fails if the path is a folder or lies in none, so that long work is not done for nothing.
void requireWritable(const std::filesystem::path &path);

/// A fresh folder that is removed, with what it holds, when the object goes.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::filesystem::path &path() const { return folder; }

private:
  std::filesystem::path folder;
};

} // namespace monocc
