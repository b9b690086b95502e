#pragma once

#include "contract/records.h"
#include "image/data_builder.h"
#include "image/memory_writer.h"
#include "jit/arch/entry_points.h"
#include "jit/memory/arena.h"

#include <map>

namespace monocc {

class BodyProvider;

/// Where the parts of one linked object are.
struct LinkedCode {
  const char *start;
  uint64_t size;
  char *entry;
  const void *unwindInfo;
  std::span<const runtime::MethodEntry> methods;
  std::span<const runtime::CallEntry> calls;
};

/// The running program's code and data. A symbol gets its memory when something first needs its address.
///
/// The data exists twice: in the arena, where the program changes it, and in `image`, which has only the engine's own
/// writes. A snapshot saves the second, so that a later process starts with fresh statics and finished code.
class LiveImage {
public:
  explicit LiveImage(BodyProvider &provider);

  Arena arena;

  void *addressOf(const ir::Symbol &symbol);
  /// A stub in the arena, and so within reach of a 32-bit call, for a function of the runtime or the C library.
  void *importOf(std::string_view name);
  /// For the address of a type's or an assembly's record, a key, or a method or its cell. Empty for any other.
  ir::Symbol symbolAt(const void *address);
  runtime::Object **literals() const { return reinterpret_cast<runtime::Object **>(arena.scratch().data()); }

  /// Sends the method's calls to the code: by way of the counter, if it is to count some.
  void install(Method *method, const LinkedCode &code, std::optional<int64_t> callsToCount);
  /// Null if the receiver has no single implementation. Later calls find the target without the engine.
  void *bindKeyedCall(runtime::TypeRecord *receiver, const runtime::MethodKey *key);
  const char *framesAt(const char *returnAddress) const;

  bool hasChanged() const { return isChanged; }
  std::string save() const;
  /// Before anything else is done.
  void restore(std::string_view saved);

private:
  const TypeUse &useOf(Type *type);
  void *define(const ir::Symbol &symbol);
  void *find(const ir::Symbol &symbol);
  void remember(std::string code, void *address);
  void publish();
  void patch(void *place, const void *value);
  void bindImport(const std::string &name, const char *stub);

  BodyProvider &provider;
  DataImage image;
  DataBuilder builder;
  TypeUse use;
  MemoryWriter writer;
  uint64_t registeredRoots = 0; ///< The bytes of the Roots segment that the collector knows of.
  bool isChanged = false;

  boost::unordered_flat_map<ir::Symbol, void *> addresses;
  /// By encoded symbol, which outlives a process.
  std::unordered_map<std::string, void *> encoded;
  boost::unordered_flat_map<const void *, const std::string *> codesByAddress;
  boost::unordered_flat_map<const void *, ir::Symbol> symbolsByAddress;
  std::map<std::string, char *, std::less<>> imports;
  std::vector<LinkedCode> linked; ///< By address.
  std::vector<const void *> restoredUnwindInfo;
  std::vector<void *> newLiterals;
  size_t literalCount = 0;
};

} // namespace monocc
