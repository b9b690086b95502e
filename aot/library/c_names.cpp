#include "aot/library/c_names.h"

#include <llvm/ADT/StringExtras.h>

namespace monocc {
namespace {

/// The keywords of both languages, and the macros and types that a header with <stdint.h> meets.
constexpr std::string_view reservedWords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
    " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void"
    " volatile wchar_t while xor xor_eq NULL errno linux unix int8_t int16_t int32_t int64_t intptr_t uint8_t"
    " uint16_t uint32_t uint64_t uintptr_t"
    " ";

} // namespace

std::string asIdentifier(std::string_view name) {
  std::string identifier = name.empty() || llvm::isDigit(name.front()) ? "_" : "";
  for (char c : name) {
    if (llvm::isAlnum(c) || c == '_')
      identifier += c;
    else if (!identifier.ends_with('_'))
      identifier += '_';
  }
  return reservedWords.find(' ' + identifier + ' ') == std::string_view::npos ? identifier : identifier + '_';
}

} // namespace monocc
