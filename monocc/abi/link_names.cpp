#include "monocc/abi/link_names.h"

#include "frontend/support/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace monocc {
std::string linkName(const ir::Symbol &symbol) {
  constexpr size_t maxLiteralName = 64;
  std::string name = symbol.name();
  if (symbol.kind() == ir::Symbol::Kind::String && name.size() > maxLiteralName) {
    llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(name));
    name = fmt::format("{} {:016x}{:016x}", name.substr(0, maxLiteralName / 2), hash.high64, hash.low64);
  }
  // To a linker, `@` starts a version.
  auto needsEscape = [](char c) { return c == '@' || c == '%' || static_cast<unsigned char>(c) < ' '; };
  if (std::ranges::none_of(name, needsEscape))
    return name;
  std::string escaped;
  for (char c : name)
    escaped += needsEscape(c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  return escaped;
}

} // namespace monocc
