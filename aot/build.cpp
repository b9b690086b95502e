// Each kind of product is one short path through the steps of build_steps.h.
#include "aot/build.h"

#include "aot/build_steps.h"
#include "aot/freestanding.h"
#include "aot/library/c_header.h"
#include "frontend/types/entry_point.h"
#include "monocc/freestanding/platforms.h"
#include "monocc/reports/loop_report.h"

#include <llvm/Support/BuryPointer.h>

namespace monocc {
namespace {

using Product = BuildOptions::Product;

Method *mainIfAny(Assembly &assembly) { return assembly.entryPoint() ? checkedEntryPoint(assembly) : nullptr; }

std::string buildExecutable(BuildSteps &steps) {
  steps.runtimeFiles.object(steps.isOpen() ? "open.o" : "runtime.o"); // If it is missing, it is better to know now.
  steps.analyse({.main = checkedEntryPoint(steps.types.entryAssembly())});
  steps.checkVectorization();
  LinkInput input = steps.compileAll();

  steps.startPhase("linking");
  if (steps.isOpen())
    return linkOpenExecutable(std::move(input), steps.runtimeFiles);
  steps.addReflectionCode(input);
  return linkExecutable(std::move(input), steps.runtimeFiles);
}

std::string buildLibrary(BuildSteps &steps, decltype(linkSharedLibrary) link) {
  std::vector<Export> exports = libraryExports(steps.types.entryAssembly());
  steps.analyse({.exports = exports});
  steps.checkVectorization();
  LinkInput input = steps.compileAll();

  steps.startPhase("linking");
  steps.addReflectionCode(input);
  input.objects.push_back(emitExportStubs(exports, steps.compiler));
  std::ranges::transform(exports, std::back_inserter(input.exports), &Export::name);
  return link(std::move(input), steps.runtimeFiles);
}

std::string buildObject(BuildSteps &steps) {
  Method *main = mainIfAny(steps.types.entryAssembly());
  bool isWholeProgram = main && steps.options.methodGlobs.empty();
  steps.analyse({.main = main, .isClosed = isWholeProgram});
  steps.checkVectorization();
  LinkInput input = isWholeProgram ? steps.compileAll() : steps.compileSelected();

  steps.startPhase("linking");
  return linkRelocatable(std::move(input));
}

/// Text about a program describes the code that its executable would have.
void analyseForText(BuildSteps &steps) {
  Method *main = mainIfAny(steps.types.entryAssembly());
  steps.analyse({.main = main, .isClosed = main != nullptr});
}

std::string buildListing(BuildSteps &steps) {
  analyseForText(steps);
  steps.checkVectorization();
  return listUnits(steps.selectedUnits(), steps.options.listing, steps.compiler, steps.provider);
}

std::string buildExplanation(BuildSteps &steps) {
  analyseForText(steps);

  std::string text;
  for (const Unit &unit : steps.selectedUnits()) {
    std::vector<LoopReport> loops = reportLoops(unit, steps.compiler, steps.provider);
    text += loops.empty() ? "" : unit.method->symbolName() + '\n';
    for (const LoopReport &loop : loops)
      text += fmt::format("  {}\n", loop.describe());
  }
  return text.empty() ? "No loops are left after optimisation.\n" : text;
}

std::string buildProduct(BuildSteps &steps) {
  switch (steps.options.product) {
  case Product::Executable: return buildExecutable(steps);
  case Product::SharedLibrary: return buildLibrary(steps, linkSharedLibrary);
  case Product::StaticLibrary: return buildLibrary(steps, linkStaticLibrary);
  case Product::Object: return buildObject(steps);
  case Product::Listing: return buildListing(steps);
  case Product::Explanation: return buildExplanation(steps);
  }
  llvm_unreachable("every product has a case");
}

} // namespace

std::string build(const BuildOptions &options, const BuildObserver &observer) {
  if (options.isFreestanding)
    return buildFreestanding(options);

  try {
    auto steps = std::make_unique<BuildSteps>(options, observer);
    std::string product = buildProduct(*steps);
    steps->report(product);
    steps->waitForCache();
    llvm::BuryPointer(std::move(steps)); // The command is about to end, and freeing a service's types takes a while.
    return product;
  } catch (const JitNeeded &need) {
    // The class library takes other paths when it has a JIT, so nothing that was imported can be kept.
    observer.note(fmt::format("the executable carries the JIT, because {}", need.reason));
    BuildOptions open = options;
    open.hasJit = true;
    return build(open, observer);
  }
}

std::string cHeaderFor(const BuildOptions &options) {
  bool isLibrary = options.product == Product::SharedLibrary || options.product == Product::StaticLibrary;
  if (!isLibrary || llvm::Triple(options.triple).isGPU())
    return "";

  const Processor &processor = options.isFreestanding ? hostProcessor : runtimeArchitecture(options.triple).processor;
  TypeSystem types(Application(options.assembly, processor), options.installation.runtimeLibrary());
  if (options.isFreestanding && findExports(types.entryAssembly()).empty())
    return "";
  return cHeaderOf(types.entryAssembly(), options.isFreestanding);
}

} // namespace monocc
