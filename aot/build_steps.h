#pragma once

#include "aot/analysis/reflection_roots.h"
#include "aot/build.h"
#include "aot/compile/program_code.h"
#include "aot/library/exports.h"
#include "aot/link/linker.h"
#include "aot/reports/product_layout.h"

#include <future>

namespace monocc {

/// How a product is entered. With neither a Main nor exports, by any of the entry assembly's methods.
struct ProgramEntries {
  Method *main = nullptr;
  std::vector<Export> exports = {};
  /// No other code can hand it an object, so its calls can be devirtualised.
  bool isClosed = true;
};

/// Stops the analysis of an executable that was to be closed if it could be.
struct JitNeeded {
  std::string reason;
};

/// One program on its way to a product, and the steps that the products share. build.cpp puts them in order.
class BuildSteps {
public:
  BuildSteps(const BuildOptions &options, const BuildObserver &observer);

  const BuildOptions &options;
  const Target target;
  const RuntimeFiles runtimeFiles;
  TypeSystem types;
  BodyProvider provider;
  MethodCompiler compiler;

  bool isOpen() const { return provider.options.features.hasJit; }

  /// The first step: finds what can run, and plans its compilation.
  void analyse(ProgramEntries given);
  /// Fails if a loop in a method marked `[MustVectorize]` stays scalar.
  void checkVectorization();

  /// The methods that `--method` names, or else all of the entry assembly's, in the order of their definitions.
  std::vector<Unit> selectedUnits();
  /// Only those methods, with what they refer to left undefined.
  LinkInput compileSelected();
  /// All the code and data that the program needs, but for the runtime.
  LinkInput compileAll();
  /// Adds the runtime's reader of metadata, if the program uses it.
  void addReflectionCode(LinkInput &input) const;

  /// Answers `--why` and `--size-report`.
  void report(const std::string &product);
  /// Until all that the build keeps for the next one has been written.
  void waitForCache();
  void startPhase(std::string_view name);

private:
  void addRoots();
  bool isSelected(Method *method) const;
  std::vector<Method *> selectedMethods() const;
  ProgramCode compile(const CodeRoots &roots);
  LinkInput takeObjects(ProgramCode &code);
  void writeData(const std::filesystem::path &path, const ProgramCode &code, size_t expectedPointers);
  void startTrimmingCache();

  const BuildObserver &observer;
  std::string phase;
  std::optional<ObjectCache> cache;
  std::future<void> cacheTrimmed; ///< That looks at every entry, so it goes on beside the link.
  ProgramEntries entries;
  std::optional<LikelyCode> likelyCode;
  Reachability reachable{provider};
  ReflectionRoots reflection{provider, reachable};
  std::optional<UnitPlanner> planner;
  std::optional<PackageObjects> packageObjects;
  ProductLayout::CodeSizes codeSizes; ///< Only for the reports.
};

} // namespace monocc
