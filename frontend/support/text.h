#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace monocc {

/// Both conversions turn what is malformed into U+FFFD.
std::u16string toUtf16(std::string_view text);
std::string toUtf8(std::u16string_view text);

/// The text in double quotes, with C#'s escapes for all but printable ASCII. Different texts give different results.
std::string inQuotes(std::u16string_view text);

/// Of ASCII letters. Boost's would go by the locale, and so put the C++ library's locales in users' executables.
std::string lowerCase(std::string_view text);

/// Whether the whole text fits a pattern in which `*` is any run of characters and `?` is any one.
bool matchesGlob(std::string_view pattern, std::string_view text);

template <class T> std::string_view bytesOf(const std::vector<T> &items) {
  return {reinterpret_cast<const char *>(items.data()), items.size() * sizeof(T)};
}

/// FNV-1a: a hash that is the same in every process and release.
constexpr uint64_t stableHash(std::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (char c : text)
    hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
  return hash ^ (hash >> 32);
}

constexpr uint64_t alignUp(uint64_t value, uint64_t alignment) { return (value + alignment - 1) & ~(alignment - 1); }

} // namespace monocc
