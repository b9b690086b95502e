#pragma once

#include "frontend/ir/symbol.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace monocc {

/// Finds the symbols that objects refer to, by their link names.
class NamedSymbols {
public:
  /// An object may come to name it.
  void expect(const ir::Symbol &symbol);
  /// Empty if it has been taken before, and for a name of the runtime's or the C library's.
  ir::Symbol takeIfNew(const std::string &name);
  /// By name.
  std::vector<ir::Symbol> taken() const;

private:
  struct Entry {
    ir::Symbol symbol;
    bool isTaken = false;
  };

  boost::unordered_flat_set<ir::Symbol> expected;
  boost::unordered_flat_map<std::string, Entry> entries;
};

} // namespace monocc
