// The file has the number of entries, the entries, and then the objects, each compressed by itself.
#include "monocc/units/object_pack.h"

#include "frontend/support/error.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Compression.h>
#include <llvm/Support/xxhash.h>

namespace monocc {
namespace {

namespace zstd = llvm::compression::zstd;

uint64_t hashOf(std::string_view text) { return llvm::xxh3_64bits(llvm::arrayRefFromStringRef(text)); }

template <class T> void append(std::string &bytes, const T &value) {
  bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
}

} // namespace

ObjectPack::ObjectPack(const std::filesystem::path &path) {
  if (std::error_code ignored; !std::filesystem::exists(path, ignored))
    return;
  try {
    Bytes bytes = file.emplace(path).bytes();
    const auto *count = reinterpret_cast<const uint64_t *>(bytes.data());
    if (bytes.size() >= sizeof *count && *count <= (bytes.size() - sizeof *count) / sizeof(Entry))
      entries = {reinterpret_cast<const Entry *>(count + 1), *count};
  } catch (const Error &) {
    return; // Its objects are compiled again.
  }
}

std::optional<std::string> ObjectPack::find(std::string_view key) const {
  uint64_t keyHash = hashOf(key);
  auto entry = std::ranges::lower_bound(entries, keyHash, {}, &Entry::keyHash);
  if (!file || entry == entries.end() || entry->keyHash != keyHash ||
      uint64_t{entry->offset} + entry->compressedSize > file->bytes().size())
    return std::nullopt;
  std::string_view compressed = asText(file->bytes().subspan(entry->offset, entry->compressedSize));
  if (entry->seal != hashOf(compressed) + entry->size)
    return std::nullopt;

  size_t size = entry->size;
  std::string object(size, '\0');
  llvm::cantFail(
      zstd::decompress(llvm::arrayRefFromStringRef(compressed), reinterpret_cast<uint8_t *>(object.data()), size));
  return object;
}

void ObjectPack::Writer::add(std::string_view key, std::string_view object) {
  llvm::SmallVector<uint8_t> compressed;
  zstd::compress(llvm::arrayRefFromStringRef(object), compressed, zstd::BestSpeedCompression);
  objects[hashOf(key)] = {llvm::toStringRef(compressed).str(), object.size()};
}

std::string ObjectPack::Writer::contents() const {
  std::string bytes;
  append<uint64_t>(bytes, objects.size());
  size_t offset = bytes.size() + objects.size() * sizeof(Entry);
  for (const auto &[keyHash, object] : objects) {
    append(bytes, Entry{keyHash, hashOf(object.compressed) + object.size, static_cast<uint32_t>(offset),
                        static_cast<uint32_t>(object.compressed.size()), static_cast<uint32_t>(object.size), 0});
    offset += object.compressed.size();
  }
  for (const auto &[keyHash, object] : objects)
    bytes += object.compressed;
  return bytes;
}

} // namespace monocc
