#include "monocc/symbols.h"

#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace monocc {
namespace {

constexpr std::string_view faultNames[] = {"NullReference", "IndexOutOfRange", "Overflow",
                                           "DivideByZero",  "NotFinite",       "ArgumentOutOfRange"};

} // namespace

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

Method *faultHelper(TypeSystem &types, Fault fault) {
  return types.helper("Faults", faultNames[static_cast<size_t>(fault)]);
}
Method *classInitHelper(TypeSystem &types) { return types.helper("ClassInit", "Run"); }

std::vector<Method *> loweringHelpers(TypeSystem &types) {
  std::vector<Method *> helpers{classInitHelper(types)};
  for (std::string_view name : faultNames)
    helpers.push_back(types.helper("Faults", name));
  return helpers;
}

} // namespace monocc
