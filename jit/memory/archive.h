#pragma once

#include "frontend/metadata/byte_reader.h"

namespace monocc {

/// Appends and reads back the JIT's saved forms, which only this build of monocc ever sees.
struct Archive {
  std::string bytes;

  template <class T> void put(const T &value) { bytes.append(reinterpret_cast<const char *>(&value), sizeof value); }
  void putText(std::string_view text) {
    put<uint64_t>(text.size());
    bytes += text;
  }
  static std::string_view takeText(ByteReader &reader) { return asText(reader.take(reader.read<uint64_t>())); }
};

} // namespace monocc
