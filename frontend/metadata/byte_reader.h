#pragma once

#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <cstring>

namespace monocc {

/// Reads little-endian data from part of a file. Reading past the end is an error that names the file and the part.
class ByteReader {
public:
  ByteReader(Bytes bytes, std::string_view file, const char *part) : bytes(bytes), file(file), part(part) {}

  size_t position() const { return at; }
  size_t remaining() const { return bytes.size() - at; }
  bool atEnd() const { return at == bytes.size(); }
  Bytes rest() const { return bytes.subspan(at); }

  [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: corrupt {}: {}", file, part, cause); }

  Bytes take(size_t count) {
    if (count > remaining())
      throw Error("{}: truncated or corrupt: {} ends early", file, part);
    at += count;
    return bytes.subspan(at - count, count);
  }

  void seek(size_t offset) {
    at = 0;
    take(offset);
  }

  void align(size_t alignment) { take(-at & (alignment - 1)); }

  template <class T> T read() {
    T value;
    std::memcpy(static_cast<void *>(&value), take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  uint8_t peek() const { return ByteReader(*this).read<uint8_t>(); }

  /// An unsigned integer in the one, two or four bytes of ECMA-335 II.23.2.
  uint32_t compressed() {
    uint32_t value = read<uint8_t>();
    if (value < 0x80)
      return value;
    if (value < 0xC0)
      return (value & 0x3F) << 8 | read<uint8_t>();
    if (value >= 0xE0)
      fail("bad compressed integer");
    Bytes tail = take(3);
    return (value & 0x1F) << 24 | tail[0] << 16 | tail[1] << 8 | tail[2];
  }

  /// A count of items that each take at least one byte, so that it cannot ask for more memory than the file has.
  uint32_t count() {
    uint32_t value = compressed();
    if (value > remaining())
      fail("a count exceeds the data that follows it");
    return value;
  }

  std::string_view zeroTerminated() {
    std::string_view text = asText(rest());
    text = text.substr(0, text.find('\0'));
    take(text.size() + 1);
    return text;
  }

private:
  Bytes bytes;
  size_t at = 0;
  std::string_view file;
  const char *part;
};

/// Writes what `ByteReader::compressed` reads. The value must be below 2^29.
inline void appendCompressed(std::string &bytes, uint32_t value) {
  if (value >= 0x4000)
    bytes += {static_cast<char>(0xC0 | value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8)};
  else if (value >= 0x80)
    bytes += static_cast<char>(0x80 | value >> 8);
  bytes += static_cast<char>(value);
}

} // namespace monocc
