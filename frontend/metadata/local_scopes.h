#pragma once

#include "frontend/metadata/metadata.h"

namespace monocc {

/// A stretch of a method's IL, and the locals that the source declares there.
struct LocalScope {
  struct Variable {
    uint32_t slot;
    std::string_view name;
  };

  uint32_t start, size;
  std::vector<Variable> variables;

  bool holds(uint32_t ilOffset) const { return ilOffset - start < size; }
};

/// From the bytes of a portable PDB, each scope before those within it. Empty if that part of the file is damaged.
std::vector<LocalScope> readLocalScopes(Bytes pdb, uint32_t methodRow);

} // namespace monocc
