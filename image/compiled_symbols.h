#pragma once

#include "contract/reflection_records.h"
#include "frontend/types/type_system.h"
#include "image/data_image.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace monocc {

/// Adds an executable's table of its symbols, and fills in that part of the ReflectionRecord.
void addSymbolTable(DataImage &image, Location record, std::span<const ir::Symbol> symbols);

/// That table, as the running executable reads it. It does little until it is asked, since every start pays for that.
class CompiledSymbols {
public:
  CompiledSymbols(const reflection::ReflectionRecord &record, TypeSystem &types) : record(record), types(types) {}

  /// For what `encodeSymbol` gives. Null if the executable lacks the symbol.
  void *find(std::string_view code) const;
  /// For the address of code, of a key, or of the record of a type or an assembly. Empty for any other.
  ir::Symbol symbolAt(const void *address);

private:
  /// Hashes and compares places in the table by their symbols' addresses, so that an index takes four bytes for each.
  struct ByAddress {
    using is_transparent = void;
    const reflection::SymbolEntry *symbols;

    const void *address(uint32_t place) const;
    static const void *address(const void *given) { return given; }
    size_t operator()(auto key) const { return boost::hash<const void *>()(address(key)); }
    bool operator()(auto left, auto right) const { return address(left) == address(right); }
  };
  using Index = boost::unordered_flat_set<uint32_t, ByAddress, ByAddress>;

  std::string_view partAt(uint32_t offset) const;
  std::string codeOf(const reflection::SymbolEntry &entry) const;
  const reflection::SymbolEntry *search(Index &index, std::initializer_list<ir::Symbol::Kind> kinds,
                                        const void *address) const;

  const reflection::ReflectionRecord &record;
  TypeSystem &types;
  Index records{0, {record.symbols}, {record.symbols}}, methods = records;
};

} // namespace monocc
