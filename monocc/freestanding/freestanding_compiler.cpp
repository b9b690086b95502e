// The code is small enough to be one LLVM module, and so uses neither threads nor the cache.
#include "monocc/freestanding/freestanding_compiler.h"

#include "monocc/freestanding/gpu.h"
#include "monocc/freestanding/power.h"
#include "monocc/freestanding/spirv_back_end.h"
#include "monocc/intrinsics/intrinsics.h"
#include "monocc/passes/pipeline.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>

namespace monocc {
namespace {

/// Keeps a back end's errors, which would otherwise end the process.
struct ErrorCollector final : llvm::DiagnosticHandler {
  explicit ErrorCollector(std::string &text) : text(text) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo &diagnostic) override {
    if (diagnostic.getSeverity() == llvm::DS_Error && text.empty()) {
      llvm::raw_string_ostream stream(text);
      llvm::DiagnosticPrinterRawOStream printer(stream);
      diagnostic.print(printer);
    }
    return true;
  }

  std::string &text;
};

ImportOptions freestandingImportOptions(const Target &target) {
  ImportOptions options = importOptionsFor(target);
  options.isFreestanding = true;
  return options;
}

} // namespace

FreestandingCompiler::FreestandingCompiler(TypeSystem &types, Target givenTarget, FreestandingOptions givenOptions)
    : provider(types, freestandingImportOptions(givenTarget)), target(std::move(givenTarget)),
      options(std::move(givenOptions)), closure(provider, target, options.hasHost, context),
      compiler(target, options.fastMath) {
  context.setDiagnosticHandler(std::make_unique<ErrorCollector>(backEndError));
  if (target.triple().isSPIRV())
    numberSpirvScopes(context);
}

void FreestandingCompiler::add(const EntryPoint &entry) {
  closure.add(entry.method);
  entries.push_back(entry);
}

std::unique_ptr<llvm::Module> FreestandingCompiler::optimizedModule() {
  // Even -O0 needs the constants that lowering for optimisation finds in static constructors.
  LoweringOptions lowering{.lowerIntrinsic = lowerIntrinsic,
                           .isOptimized = true,
                           .hasCollector = false,
                           .hasFma = target.hasFma(),
                           .hasWeakAtomics = target.hasWeakAtomics(),
                           .fastMath = options.fastMath};
  std::unique_ptr<llvm::Module> module =
      lowerFreestanding(entries, closure, provider, compiler.machine(options.level), lowering, context);
  optimize(*module);

  std::string problems;
  if (llvm::raw_string_ostream stream(problems); llvm::verifyModule(*module, &stream))
    throw std::logic_error("bad LLVM IR in a freestanding build: " + problems);
  for (llvm::GlobalValue &symbol : module->global_values())
    if (symbol.isDeclaration() && symbol.hasHiddenVisibility() && !symbol.use_empty())
      throw std::logic_error(fmt::format("a freestanding build lacks '{}'", symbol.getName().str()));
  return module;
}

void FreestandingCompiler::optimize(llvm::Module &module) {
  if (options.level == OptLevel::Size)
    for (llvm::Function &function : module)
      if (!function.isDeclaration())
        function.addFnAttr(llvm::Attribute::OptimizeForSize);
  try {
    if (target.triple().isGPU())
      adaptToGpu(module, compiler, options);
    else
      compiler.optimize(module, options.level);
  } catch (const Error &problem) {
    Error located("{}: {}", provider.types.entryAssembly().path(), problem.what());
    located.notes = problem.notes;
    throw located;
  }
}

std::string FreestandingCompiler::emitObject(llvm::Module &module) {
  using enum llvm::CodeGenFileType;
  return emit(module, target.triple().isNVPTX() ? AssemblyFile : ObjectFile);
}

std::string FreestandingCompiler::emit(llvm::Module &module, llvm::CodeGenFileType format) {
  const llvm::Triple &triple = target.triple();
  // When it optimises, the SPIR-V back end would bring back what `legaliseForSpirv` has rewritten.
  llvm::TargetMachine &machine = compiler.machine(triple.isSPIRV() ? OptLevel::None : options.level);
  if (triple.isPPC())
    widenNarrowAtomicOperands(module);
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  auto addPasses = [&](llvm::legacy::PassManager &passes) {
    passes.add(new llvm::TargetLibraryInfoWrapperPass(exactLibraryInfo(machine)));
    passes.add(new llvm::RuntimeLibraryInfoWrapper(triple));
    machine.addPassesToEmitFile(passes, stream, nullptr, format);
  };
  if (triple.isSPIRV()) {
    runSpirvBackEnd(module, addPasses);
  } else {
    llvm::legacy::PassManager passes;
    addPasses(passes);
    passes.run(module);
  }

  if (!backEndError.empty())
    throw Error("{}: LLVM cannot compile it for {}: {}", provider.types.entryAssembly().path(), triple.str(),
                llvm::StringRef(backEndError).trim().str());
  return bytes.str().str();
}

} // namespace monocc
