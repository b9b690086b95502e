// The encodings of numbers and pointers that unwind tables and exception tables share.
#pragma once

#include <cstdint>
#include <cstring>

namespace monocc::runtime::dwarf {

// The pointer encodings that LLVM uses in position-independent code.
constexpr uint8_t omitted = 0xFF, uleb128 = 0x01, relative32 = 0x1B, relative64 = 0x1C, indirectRelative32 = 0x9B,
                  indirectRelative64 = 0x9C;

inline uint64_t readLeb(const uint8_t *&at, bool isSigned = false) {
  uint64_t value = 0;
  unsigned shift = 0;
  do {
    value |= static_cast<uint64_t>(*at & 0x7F) << shift;
    shift += 7;
  } while (*at++ & 0x80);
  return isSigned && (at[-1] & 0x40) ? value | ~uint64_t{0} << shift : value;
}

template <class Number> Number read(const uint8_t *&at) {
  Number value = 0;
  std::memcpy(&value, at, sizeof value);
  at += sizeof value;
  return value;
}

/// Follows a distance from its own place. Zero stands for null.
template <class Distance> const uint8_t *follow(const uint8_t *at) {
  const uint8_t *place = at;
  auto distance = read<Distance>(at);
  return distance ? place + distance : nullptr;
}

} // namespace monocc::runtime::dwarf
