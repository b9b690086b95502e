// What the compiler adds to an executable that uses reflection, and what reflection/ gives to runtime/managed.
// runtime/managed/reflection/Handles.cs declares the latter for C#, and a unit test compares the two.
#pragma once

#include "contract/records.h"

namespace monocc {
class Assembly;
class Field;
class Method;
} // namespace monocc

namespace monocc::reflection {

using runtime::AssemblyRecord, runtime::TokenRecord, runtime::TypeRecord;

/// A PE image with the assembly's metadata and resources, and in an open executable its IL. One that was left out has
/// only its name.
struct EmbeddedAssembly {
  const char *name;
  const uint8_t *bytes;
  uint64_t size, inFramework, isUsed;
  uint64_t expandedSize; ///< If the bytes are compressed: by Zstandard, after `storeTablesByColumns`.
  const uint8_t *pdb;
  uint64_t pdbSize;
};

/// Its code is what `encodeSymbol` makes of it, but that each assembly is named by its place in `assemblyNames`.
struct SymbolEntry {
  int32_t distance; ///< From the entry to the symbol.
  /// Where the two parts of its code are, among the record's `parts`.
  uint32_t owner, member : 27;
  uint32_t kind : 5;
};

struct ReflectionRecord {
  const EmbeddedAssembly *assemblies; ///< In the order that a TypeSystem takes them. A null name ends the list.
  /// In the order of their buckets, which hashes of their codes choose.
  const SymbolEntry *symbols;
  /// Where each bucket starts among the symbols, and then where the last ends.
  const uint32_t *buckets;
  /// Each part is there once, after its size as a compressed integer.
  const uint8_t *parts;
  const char *const *assemblyNames; ///< A null ends the list.
  uint32_t partsSize, bucketCount, vectorSize;
};

/// The types that an executable allocates, among those that derive from or implement one definition.
struct HierarchyEntry {
  runtime::DefinitionRecord *definition;
  TypeRecord *const *receivers; ///< A null ends the list.
};

/// What the JIT of an open executable must know of the build.
struct OpenProgramRecord {
  const char *compilerId, *cpu, *cpuFeatures;
  const HierarchyEntry *hierarchies;
  uint32_t hierarchyCount;
  uint8_t fastMath, hasEvents;
};

constexpr const char *reflectionSymbol = "monocc_reflection", *openProgramSymbol = "monocc_open_program";

/// Rows of a metadata table: those in the list, or else so many from the first.
struct RowList {
  const uint32_t *list;
  uint32_t first, count;
};

struct RecordList {
  TypeRecord *const *items;
  int64_t count;
};

/// What a RuntimeMethodHandle points to.
struct MethodHandle {
  Method *method;
  TypeRecord *owner;
  const char *name;
  uint32_t token, attributes, implAttributes;
  int32_t slot;  ///< In the table that reflection sees, or `noSlot`.
  uint32_t next; ///< The index of the owner's next method.
  uint32_t isGenericDefinition;
  RecordList arguments;
  /// What `Invoke` calls, and the thunk that it calls it through, once they have been asked for.
  void *code, *invoker;
  const struct Override *lastOverride; ///< The managed side's cache of the last virtual call.
  void *resolver;                      ///< Of a dynamic method: a weak handle to what CoreLib keeps of it.

  static constexpr int32_t noSlot = INT32_MAX;
};

/// What a RuntimeFieldHandle points to.
struct FieldHandle {
  Field *field;
  TypeRecord *owner;
  const char *name;
  uint32_t token, attributes;
};

/// The method that a virtual call runs for a type of receiver; null if there is no single one.
struct Override {
  TypeRecord *receiver;
  MethodHandle *target;
};

/// Where a static field is: at an address, or in each thread's storage.
struct StaticPlace {
  char *address;
  void *threadStatic, *classState;
};

/// Why a question has no answer, which decides the exception that it throws.
enum class Failure : int32_t { None, NotCompiled, Unsupported, MissingAssembly, Invalid, Corrupt };

} // namespace monocc::reflection
