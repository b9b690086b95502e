#include "aot/compile/named_symbols.h"

#include "monocc/abi/link_names.h"

namespace monocc {

void NamedSymbols::expect(const ir::Symbol &symbol) {
  if (expected.insert(symbol).second)
    entries.emplace(linkName(symbol), Entry{symbol});
}

ir::Symbol NamedSymbols::takeIfNew(const std::string &name) {
  auto found = entries.find(name);
  return found == entries.end() || std::exchange(found->second.isTaken, true) ? ir::Symbol() : found->second.symbol;
}

std::vector<ir::Symbol> NamedSymbols::taken() const {
  std::vector<std::pair<std::string_view, ir::Symbol>> sorted;
  for (const auto &[name, entry] : entries)
    if (entry.isTaken)
      sorted.emplace_back(name, entry.symbol);
  std::ranges::sort(sorted, {}, [](const auto &entry) { return entry.first; });

  std::vector<ir::Symbol> symbols;
  symbols.reserve(sorted.size());
  for (const auto &[name, symbol] : sorted)
    symbols.push_back(symbol);
  return symbols;
}

} // namespace monocc
