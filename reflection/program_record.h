// What the compiler adds to an executable that uses reflection.
#pragma once

#include <cstdint>

namespace monocc::reflection {

/// A PE image with the assembly's metadata and resources, and no IL. One that was left out has only its name.
struct EmbeddedAssembly {
  const char *name;
  const uint8_t *bytes;
  uint64_t size, inFramework;
};

struct SymbolEntry {
  void *address;
  uint32_t codeOffset, codeSize; ///< What `encodeSymbol` makes of it.
};

struct ReflectionRecord {
  const EmbeddedAssembly *assemblies; ///< In the order that a TypeSystem takes them. A null name ends the list.
  const SymbolEntry *symbols;
  const char *codes;
  uint32_t symbolCount, vectorSize;
};

constexpr const char *reflectionSymbol = "monocc_reflection";
/// A program needs that record if it calls a function whose name starts with this.
constexpr const char *mirrorPrefix = "monocc_mirror_";

} // namespace monocc::reflection
