#pragma once

#include "contract/records.h"
#include "image/compiled_symbols.h"
#include "image/data_builder.h"
#include "image/memory_writer.h"
#include "jit/arch/entry_points.h"
#include "jit/memory/arena.h"
#include "jit/memory/framework_image.h"
#include "jit/memory/linked_code.h"

#include <map>

namespace monocc {

/// The JIT cannot know what the program will do with a type, so it fills in the whole record. Only the dispatch table
/// starts empty: each keyed call is bound when it is first made.
TypeUse everyUseOf(Type *type);

/// The running program's code and data. A symbol gets its memory when something first needs its address.
///
/// The data exists twice: in the arena, where the program changes it, and in `image`, which has only the engine's own
/// writes. A snapshot saves the second, so that a later process starts with fresh statics and finished code.
class LiveImage {
public:
  /// In an open executable, `compiled` has what the build made, which is never made again. Otherwise it is null.
  LiveImage(BodyProvider &provider, Arena &arena, CompiledSymbols *compiled);

  Arena &arena;
  /// Under `monocc run`, what was compiled beforehand. May be null.
  std::unique_ptr<FrameworkImage> framework;

  /// Before anything else is done.
  void extend(std::unique_ptr<FrameworkImage> base);
  /// A copy of the runtime's, which generated code could not reach.
  CardTable &cardTable() const;
  /// A word that holds `threadHeapOffset()`.
  void *threadOffset() const { return arena.addressOf(threadOffsetWord); }

  void *addressOf(const ir::Symbol &symbol);
  void *allocateZeroed(size_t size) { return arena.addressOf(image.allocate(Segment::Zero, size)); }
  /// A stub in the arena, and so within reach of a 32-bit call, for a function of the runtime or the C library.
  void *importOf(std::string_view name);
  /// For the address of a type's or an assembly's record, a key, or a method. Empty for any other.
  ir::Symbol symbolAt(const void *address);
  runtime::Object **literals() const { return reinterpret_cast<runtime::Object **>(arena.scratch().data()); }
  /// Starts that list with the executable's. A null ends them.
  void adoptLiterals(runtime::Object **existing);
  const runtime::FieldRecord *fieldRecordsOf(Type *type);

  /// Sends the method's calls to the code: by way of the counter, if it is to count some.
  void install(Method *method, const LinkedCode &code, std::optional<int64_t> callsToCount);
  /// For code that is no one method's.
  void addCode(const LinkedCode &code);
  /// The code of an instantiation that runs shared code, with its table of symbols.
  LinkedCode writeSharer(const char *sharedCode, std::span<const ir::Symbol> table);
  /// For code that no snapshot keeps, and that the caller sends calls to.
  void addTransientCode(const LinkedCode &code);
  /// For a method's stub. Null unless this process has installed optimised code for it, which will never be freed.
  const char *optimizedEntryOf(const void *stub) const;
  /// Null if the receiver has no single implementation. Later calls find the target without the engine.
  void *bindKeyedCall(runtime::TypeRecord *receiver, const runtime::MethodKey *key);
  bool holdsCode(uintptr_t address) const {
    return arena.holdsCode(address) || (framework && framework->holdsCode(address));
  }
  runtime::Frames framesAt(const char *returnAddress) const;

  /// All the memory of a dynamic method that a thread may be running or about to enter.
  std::vector<std::string_view> memoryOf(Method *method);
  /// Frees its code. Its stub then leads to the compiler again.
  void uninstall(Method *method);

  bool hasChanged() const { return isChanged; }
  std::string save() const;
  /// Before any symbol is needed. Symbols that mention a stale assembly are forgotten, though their bytes stay. Does
  /// nothing, and gives false, if the bytes would be mostly such waste.
  bool restore(std::string_view saved, const std::set<std::string, std::less<>> &staleAssemblies);

private:
  friend FrameworkImage;

  void *define(const ir::Symbol &symbol);
  void *find(const ir::Symbol &symbol);
  void remember(std::string code, void *address);
  void publish();
  void patch(void *place, const void *value);

  BodyProvider &provider;
  CompiledSymbols *compiled;
  DataImage image;
  DataBuilder builder;
  TypeUse use;
  MemoryWriter writer;
  Location ownCardTable, threadOffsetWord;
  uint64_t registeredRoots = 0; ///< The bytes of the Roots segment that the collector knows of.
  bool isChanged = false;

  boost::unordered_flat_map<ir::Symbol, void *> addresses;
  /// By encoded symbol, which outlives a process.
  std::unordered_map<std::string, void *> encoded;
  boost::unordered_flat_map<const void *, const std::string *> codesByAddress;
  boost::unordered_flat_map<const void *, ir::Symbol> symbolsByAddress;
  std::map<std::string, char *, std::less<>> imports;
  std::vector<LinkedCode> linked; ///< By address.
  std::map<const char *, LinkedCode> transientCode;
  std::unordered_multimap<Method *, const char *> codeOfDynamicMethods;
  std::vector<const void *> restoredUnwindInfo;
  std::map<void *, const void *> frameworkPatches;
  /// Both by a method's stub. A shortcut never gives a delegate its address, so it can lead straight to optimised code.
  boost::unordered_flat_map<const void *, const char *> optimizedEntries;
  std::unordered_multimap<const void *, void *> shortcutsToStubs;
  uint64_t forgottenSymbols = 0;
  std::vector<void *> newLiterals;
  size_t literalCount = 0;
};

} // namespace monocc
