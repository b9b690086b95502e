#pragma once

#include "frontend/corelib/patches.h"
#include "frontend/ir/function.h"
#include "frontend/types/type_system.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <functional>
#include <unordered_set>

namespace monocc {

/// A kernel's code for one kind of driver, or else why it has none.
struct KernelModule {
  std::string code, obstacle;
};

struct CompiledKernel {
  KernelModule spirv, ptx;
};

using KernelCompiler = std::function<CompiledKernel(Method *)>;

/// What the class library asks of the program that it is in. The answers are constants, so what they rule out is
/// dropped.
struct RuntimeFeatures {
  /// Reflection.Emit works.
  bool hasJit = false;
  /// `RuntimeFeature.IsDynamicCodeSupported`, by which libraries choose between emitting code and a slower way.
  bool reportsDynamicCode = false;
  /// `EventSource.IsSupported`.
  bool hasEvents = false;

  /// For a program that has the JIT.
  static RuntimeFeatures withJit(const Application &application, bool hasEvents);
  std::string text() const { return fmt::format("{:d}{:d}{:d}", hasJit, reportsDynamicCode, hasEvents); }
};

/// What the importer must know of the code generator and the target.
struct ImportOptions {
  /// Whether the code generator implements the method, so that its IL is not needed.
  std::function<bool(Method *)> isIntrinsic = [](Method *) { return false; };
  /// What `IsSupported` gives for a class of System.Runtime.Intrinsics.X86 or its kin, to the class library or to
  /// others.
  std::function<bool(const TypeDefinition &, bool isForLibrary)> hasInstructionSet = [](auto &&...) { return false; };
  /// In bytes: the widest vectors for which `IsHardwareAccelerated` is true.
  uint32_t acceleratedVectorSize = 16;
  bool acceleratesVector64 = false;
  /// Invalid IL or a missing reference makes the method throw when it is called, as under dotnet.
  bool defersErrors = false;
  /// There is no collector and no marshalling.
  bool isFreestanding = false;
  /// If it is empty, the program carries no kernels and runs them on threads.
  KernelCompiler compileKernel;
  RuntimeFeatures features;
};

/// Gives the IR of any method: imported from its IL, taken from a patch, or generated.
class BodyProvider {
public:
  BodyProvider(TypeSystem &types, ImportOptions options) : types(types), options(std::move(options)), patches(types) {}

  TypeSystem &types;
  const ImportOptions options;
  Patches patches;

  /// Invalid IL and missing references are errors. A method that uses something unsupported gets a body that throws.
  const ir::Function &bodyOf(Method *method);
  /// From now on the method's body throws PlatformNotSupportedException with the reason.
  void refuse(Method *method, const std::string &reason);

  /// The same, with the exception that dotnet would throw for the problem.
  void defer(Method *method, const Error &problem);
  /// The executable will have only a stub for the method, so no caller may take in its body.
  void leaveToJit(Method *method) { leftToJit.insert(method); }
  bool isLeftToJit(Method *method) const { return leftToJit.contains(method); }
  /// For a dynamic method that has gone.
  void forget(Method *method);
  /// Frees every body that would come out the same if it were asked for again.
  void trim();

  /// For a body that is being built, which then depends on them.
  const RuntimeFeatures &features();
  bool dependsOnFeatures(Method *method);
  /// Grows whenever a body that depends on them is asked for.
  uint64_t featureUseCount() const { return featureUses; }

  bool hasDeferredErrors() const { return deferredErrors > 0; }

  /// Whether the method can only throw. A refused one does not count: that fact belongs to one program.
  bool neverReturns(Method *method);
  /// For each block, whether it runs only when something has gone wrong: it leads to a throw, or handles one.
  std::vector<bool> coldBlocks(const ir::Function &body);

  /// The constant or literal that a class-library getter always returns, if it does nothing else.
  const ir::Instruction *constantResult(Method *method);

  ir::Symbol literal(std::u16string text) { return ir::Symbol(&*literals.insert(std::move(text)).first); }
  /// The text that a class-library assembly's `SR` has for the key.
  std::optional<std::string_view> resourceString(const Assembly &assembly, const std::u16string &key);

private:
  ir::Draft build(Method *method);

  /// Null while the body is being built.
  boost::unordered_flat_map<Method *, std::unique_ptr<ir::Function>> bodies;
  unsigned deferredErrors = 0;
  boost::unordered_flat_set<Method *> leftToJit, featureUsers;
  uint64_t featureUses = 0;
  std::unordered_set<std::u16string> literals;
  std::map<const Assembly *, std::unordered_map<std::u16string, std::string_view>> resources;
};

} // namespace monocc
