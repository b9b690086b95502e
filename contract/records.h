// The data that the compiler writes and the runtime reads. runtime/managed/Records.cs declares them for C#, and
// tests/unit/contract_test.cpp compares the two, field by field.
#pragma once

#include "contract/object_layout.h"

#include <cstddef>

namespace monocc::runtime {

struct TypeRecord;

struct Object {
  TypeRecord *type;
};

struct AssemblyRecord {
  const char *name, *fullName;
  void *module;         ///< A handle to its RuntimeModule, once there is one.
  const void *metadata; ///< Its tables, once reflection has asked for them.
  void *loadContext;    ///< A handle, unless it belongs to the default context.
  // Reflection.Emit sets these two.
  TypeRecord *globalType;
  uint64_t access; ///< An AssemblyBuilderAccess.
};

struct EnumRecord {
  uint32_t count, isFlags;
  const uint64_t *values; ///< In the order of their declarations.
  const char *const *names;
};

/// What all instantiations of a type share. A generic parameter has one too.
struct DefinitionRecord {
  const char *name, *space;
  TypeRecord *declaringType, *openType;
  AssemblyRecord *assembly;
  const uint8_t *variance; ///< For each parameter, unless none is variant: 0, 1 for `out` or 2 for `in`.
  const EnumRecord *enumeration;
  uint32_t attributes, token; ///< A parameter has its GenericParameterAttributes.
};

/// A field of a struct, for its default Equals and GetHashCode. A null type ends the list.
struct FieldRecord {
  TypeRecord *type;
  uint64_t offset;
};

/// Identifies an interface method or a generic virtual method. Its address is the hidden argument of a call.
struct MethodKey {
  uint32_t tableOffset; ///< A hash, scaled to the size of a DispatchEntry.
  uint32_t unused;
};

struct DispatchEntry {
  const MethodKey *key;
  void *code;
};

/// Followed by its entries: an open-addressed hash table, in which a null key ends a search.
struct DispatchTable {
  uint64_t offsetMask, unused;
};

/// Consecutive words that are references.
struct ReferenceSeries {
  uint32_t firstWord, count;
};

/// The words just before a record are shortcuts for keyed calls: the target itself, or else `monocc_dispatch`.
constexpr uint32_t interfaceSlotCount = 16;

/// CoreLib reads the first 64 bytes as its MethodTable, and the next 24 as its MethodTableAuxiliaryData.
/// Pointers, byrefs and generic parameters are TypeDescs to it: their handle is the address plus `descriptorTag`,
/// `flags` holds their element type, and the word at 8 their RuntimeType. The vtable follows the record.
struct TypeRecord {
  enum Flags : uint32_t {
    HasCriticalFinalizer = 0x2,
    IsWeakReference = 0x4,
    IsInstantiation = 0x10,
    IsGenericDefinition = 0x30,
    HasDefaultConstructor = 0x200,
    IsByRefLike = 0x1000,
    IsInlineArray = 0x2000,
    IsDynamicImplementation = 0x4000,
    Struct = 0x40000,
    Nullable = 0x50000,
    Enum = 0x60000,
    Primitive = 0x70000,
    MultiDimensionalArray = 0x80000,
    Vector = 0xA0000,
    Interface = 0xC0000,
    HasFinalizer = 0x100000,
    HasReferences = 0x1000000,
    CastsDynamically = 0x10000000,
    IsOpen = 0x20000000,
    HasComponentSize = 0x80000000,
  };
  enum AuxiliaryFlags : uint32_t {
    BitsChecked = 2,
    BitsComparable = 4,
    Initialized = 0x2001,
    /// Ours, in an open executable: it has only what the build saw to be needed, until the JIT fills in the rest.
    IsPartial = 0x8000'0000,
  };
  enum Constructors : uint8_t { PublicDefault = 1, Static = 2 };
  static constexpr uint32_t descriptorTag = 2, inlineMapTag = 1;

  uint32_t flags; ///< The low half is the size of an array's element.
  uint32_t baseSize;
  uint32_t granules; ///< The size of an object that is not an array, in the heap's units.
  uint8_t isBlittable, constructors;
  uint16_t interfaceCount;
  TypeRecord *parent;
  DefinitionRecord *definition;
  void *auxiliary;
  DispatchTable *dispatch;
  void *elementHandle;     ///< For a Nullable, the address of `arguments`.
  TypeRecord **interfaces; ///< For a Nullable, the value's offset and size instead.

  uint32_t auxiliaryFlags;
  uint32_t valueSize; ///< Of the fields, without the type pointer.
  uint8_t elementType, primitiveType;
  uint8_t isConstructed; ///< Whether it has a vtable, so that objects of it may be made.
  uint8_t isOpen;
  uint16_t number; ///< An array's rank, or a generic parameter's index.
  uint16_t argumentCount;
  Object *typeObjectAddress;

  /// The RuntimeType itself, so that `typeof` and `GetType` are address arithmetic.
  struct {
    TypeRecord *type;
    void *fields[3];
  } typeObject;
  void **arguments; ///< Handles.
  union {
    void *finalizer;           ///< Of a class.
    void *multicastThunk;      ///< Of a delegate.
    const FieldRecord *fields; ///< Of a struct.
  };
  TypeRecord *vectorType; ///< If the program has it.
  struct ClassState *classState;
  void *constructor; ///< The one without parameters, taking an object, if Activator may need it.
  void *marshaller;  ///< Converts a struct, a class with a layout or a delegate to and from C, if Marshal may need to.
  /// Which words of an object, or of an array's element, are references; 0 if none are. With `inlineMapTag`, the bits
  /// above that stand for the words. Otherwise it is the address of a ReferenceSeries whose count is of those that
  /// follow.
  uintptr_t references;
};

/// As GCHandleType, with one more.
enum class HandleKind : int32_t { Weak, WeakTrackResurrection, Normal, Pinned, Dependent };

/// What one collection found. All is zero until there has been one.
struct CollectionRecord {
  int64_t index, generation;
  int64_t youngBytesBefore, oldBytesBefore, markedBytes, oldBytes, fragmentedBytes, residentBytes;
  int64_t finalizersDue;
  int64_t nanosecondsPaused;
  int64_t allNanosecondsPaused, processNanoseconds; ///< Up to its end.
};

/// What the JIT has compiled, or taken from its cache.
struct JitTotals {
  int64_t methods, ilBytes, nanoseconds;
};

/// The hidden argument of `monocc_call_native`.
struct NativeCallRecord {
  void *function;
  uint64_t stackBytes; ///< Of its arguments.
};

/// The locals that a method shares with its exception filters start with this link.
struct FilterFrame {
  FilterFrame *previous;
};

struct ClassState {
  uint32_t isInitialized, unused;
  void (*constructor)();
  const char *typeName;
  void *runningThread;
  void *failure; ///< A handle to the exception that the constructor threw.
};

struct ThreadStaticRecord {
  /// The runtime gives it one of these two: a place within each thread's state, or else an index in a table there.
  uint32_t offset, index;
  uint32_t size;
};

struct NativeImportRecord {
  void *address;
  const char *library, *entryPoint;
  AssemblyRecord *assembly;
  int64_t searchPath; ///< A DllImportSearchPath, or -1 if neither the method nor its assembly has one.
};

/// A method that the JIT compiles is reached through a stub, which jumps wherever its cell says.
struct MethodCell {
  void *target; ///< Where the stub jumps.
  void *body;   ///< The latest code; null until the first call.
  /// While `target` is the counting part of the stub, each call takes one, and the engine is entered below zero.
  int64_t callsLeft;
  char *stub;
};

/// A member that `ldtoken` names.
struct TokenRecord {
  void *handle; ///< Once reflection has made one.
  const char *symbol;
  uint64_t size;
};

/// Stands among the catch types of a landing pad, where `marker` tells it from a type's flags.
struct FilterRecord {
  static constexpr uint32_t filterMarker = UINT32_MAX;
  uint32_t marker;
  int32_t (*accepts)(void *frame, Object *exception);
};

/// Where the object lies in the header that a landing pad receives.
constexpr uint32_t thrownObjectOffset = 32;

/// A frame that stack traces show at a place in the code: a method's start, or the return address of a call that was
/// inlined from another method. A place has one for each frame, innermost first. The members are distances from the
/// entry. The texts end with a zero, and are two so that the linker keeps a type's name once.
struct TraceEntry {
  int32_t code;
  /// A line with the assembly's name, and then the start of the frame's text.
  int32_t type;
  /// The rest of it, after a tab if the method is async. It is empty in the one entry of a place that has no frames.
  int32_t method;
};

constexpr const char *codeSection = "monocc_code", *methodSection = "monocc_methods", *callSection = "monocc_calls",
                     *rootSection = "monocc_roots";

/// The methods of runtime/managed that C++ calls: HOOK(member, class, method, result, parameters).
#define MONOCC_MANAGED_HOOKS(HOOK)                                                                                     \
  HOOK(initialize, Startup, Initialize, void, ())                                                                      \
  HOOK(runMain, Startup, RunMain, int32_t, (int32_t, char **))                                                         \
  HOOK(runThread, Threads, Run, void, (Object *))                                                                      \
  HOOK(runFinalizer, Finalization, Run, void, (Object *))                                                              \
  HOOK(recordTrace, Exceptions, RecordTrace, void, (Object *, const uintptr_t *, int32_t, int32_t, int32_t))           \
  HOOK(unhandled, Exceptions, Unhandled, void, (Object *))                                                             \
  HOOK(badArrayLength, Faults, BadArrayLength, void, (int64_t))                                                        \
  HOOK(outOfMemory, Faults, OutOfMemory, void, ())                                                                     \
  HOOK(missingDispatch, Faults, MissingDispatch, void, (Object *))

struct ManagedHooks {
#define MONOCC_DECLARE_HOOK(member, type, method, result, parameters) result(*member) parameters; // NOLINT
  MONOCC_MANAGED_HOOKS(MONOCC_DECLARE_HOOK)
#undef MONOCC_DECLARE_HOOK
};

struct EmbeddedLibrary {
  const char *name;
  const uint8_t *bytes;
  uint64_t size;
};

/// A bit of what `cpuid` reports, which the program's code relies on. On Arm64 the leaf is an entry of the auxiliary
/// vector.
struct CpuFeature {
  const char *name;
  uint32_t leaf, subleaf;
  uint16_t registerIndex, bit; ///< From 0 for eax to 3 for edx.
  uint32_t savedState;         ///< The bits of XCR0 that the operating system must have enabled.
};

/// Describes a whole program. Each list ends with a null. The last three are only in an executable.
struct ProgramRecord {
  void *main;
  uint64_t returnsStatus;
  AssemblyRecord *entryAssembly;
  ClassState *moduleInitializer; ///< Of the entry assembly, if it has one.
  const char **settings;         ///< Names and values in turn.
  Object **literals;
  uint64_t recordsUses;
  TypeRecord **multiDimensionalArrays;
  const EmbeddedLibrary *libraries;
  const CpuFeature *cpuFeatures;
  ManagedHooks hooks;
};

constexpr const char *programSymbol = "monocc_program";

} // namespace monocc::runtime
