#pragma once

#include "contract/reflection_records.h"
#include "frontend/types/type_system.h"
#include "image/data_image.h"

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
  using Index = boost::unordered_flat_map<const void *, const reflection::SymbolEntry *>;

  std::string_view partAt(uint32_t offset) const;
  std::string codeOf(const reflection::SymbolEntry &entry) const;
  const reflection::SymbolEntry *search(Index &index, std::initializer_list<ir::Symbol::Kind> kinds,
                                        const void *address) const;

  const reflection::ReflectionRecord &record;
  TypeSystem &types;
  Index records, methods;
};

} // namespace monocc
