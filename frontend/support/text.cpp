#include "frontend/support/text.h"

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include <iterator>

namespace monocc {
namespace {

template <class To, class From> std::basic_string<To> transcode(std::basic_string_view<From> text) {
  namespace utf = boost::locale::utf;
  std::basic_string<To> result;
  result.reserve(text.size());
  for (auto at = text.begin(); at != text.end();) {
    utf::code_point point = utf::utf_traits<From>::decode(at, text.end());
    bool malformed = point == utf::illegal || point == utf::incomplete;
    utf::utf_traits<To>::encode(malformed ? 0xFFFD : point, std::back_inserter(result));
  }
  return result;
}

} // namespace

std::u16string toUtf16(std::string_view text) { return transcode<char16_t>(text); }
std::string toUtf8(std::u16string_view text) { return transcode<char>(text); }

std::string inQuotes(std::u16string_view text) {
  std::string result = "\"";
  for (char16_t c : text) {
    if (c == '"' || c == '\\')
      result += {'\\', static_cast<char>(c)};
    else if (c == '\n')
      result += "\\n";
    else if (c >= ' ' && c <= '~')
      result += static_cast<char>(c);
    else
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
  }
  return result + '"';
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char &c : lower)
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool matchesGlob(std::string_view pattern, std::string_view text) {
  // Not fnmatch: brackets are part of method names. Only the latest star ever needs to take more.
  size_t p = 0, t = 0, star = std::string_view::npos, resume = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      resume = t;
    } else if (p < pattern.size() && (pattern[p] == '?' || pattern[p] == text[t])) {
      ++p;
      ++t;
    } else if (star != std::string_view::npos) {
      p = star + 1;
      t = ++resume;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

} // namespace monocc
