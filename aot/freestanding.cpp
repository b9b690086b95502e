// A build with no runtime. It is small enough to be one LLVM module, and so uses neither threads nor the cache.
#include "aot/freestanding.h"

#include "aot/library/c_names.h"
#include "aot/library/exports.h"
#include "aot/link/linker.h"
#include "frontend/corelib/corelib_check.h"
#include "frontend/types/entry_point.h"
#include "monocc/freestanding/gpu.h"
#include "monocc/freestanding/module_builder.h"
#include "monocc/freestanding/platforms.h"
#include "monocc/freestanding/power.h"
#include "monocc/intrinsics/intrinsics.h"
#include "monocc/passes/pipeline.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Verifier.h>

namespace monocc {
namespace {

using Product = BuildOptions::Product;

constexpr QualifiedName kernelAttribute{"Monocc", "KernelAttribute"};

bool suitsC(Method *method) {
  auto suits = [](Type *type) { return type->isByRef() || !type->storage().hasReferences; };
  return method->isStatic() && suits(method->signature().result) &&
         std::ranges::all_of(method->signature().parameters, suits);
}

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

class FreestandingBuild {
public:
  explicit FreestandingBuild(const BuildOptions &options)
      : options(options), target(freestandingTarget(options.triple, options.cpu)), triple(target.triple()),
        types(Application(options.assembly), options.installation.runtimeLibrary(), target.vectorSize()),
        assembly(types.entryAssembly()), provider(types, freestandingImportOptions(target)),
        closure(provider, target, context), compiler(target, options.fastMath) {
    checkCoreLib(types, provider.patches);
    context.setDiagnosticHandler(std::make_unique<ErrorCollector>(backEndError));
  }

  std::string run() {
    if ((triple.isNVPTX() || triple.isSPIRV()) && options.product != Product::Object &&
        options.product != Product::Listing)
      throw Error("{} has no libraries", triple.getArchName().str()).note("its driver loads what --emit obj gives");

    std::vector<EntryPoint> entries = findEntryPoints();
    analyse(entries);
    if (options.product == Product::Listing && options.listing == ListingFormat::Ir)
      return listBodies();

    // Even -O0 needs the constants that lowering for optimisation finds in static constructors.
    std::unique_ptr<llvm::Module> module =
        lowerFreestanding(entries, closure, provider, compiler.machine(options.level),
                          {.lowerIntrinsic = lowerIntrinsic,
                           .isOptimized = true,
                           .hasFma = target.has("fma"),
                           .fastMath = options.fastMath},
                          context);
    optimize(*module);
    if (options.product == Product::Listing)
      return options.listing == ListingFormat::Assembly ? emit(*module, true) : listModule(*module, options.listing);

    std::string object = emit(*module, triple.isNVPTX());
    if (options.product == Product::SharedLibrary)
      return linkBareSharedObject(object);
    return options.product == Product::StaticLibrary ? archiveWithIndex(object) : object;
  }

private:
  /// A method that is neither exported nor a kernel keeps its own name, as nearly as the target allows.
  EntryPoint entryPointFor(Method *method, std::span<const Export> exports) const {
    if (triple.isGPU() && method->definition->hasAttribute(kernelAttribute))
      return {asIdentifier(method->name()), method, true};
    auto exported = std::ranges::find(exports, method, &Export::method);
    std::string name = exported != exports.end() ? exported->name
                       : triple.isGPU()          ? asIdentifier(method->symbolName())
                                                 : linkName(ir::Symbol::code(method));
    return {name, !triple.isGPU() && suitsC(method) ? method->as(Method::Role::NativeEntry) : method};
  }

  std::vector<Method *> kernels() const {
    std::vector<Method *> plain = plainMethodsOf(assembly), found;
    for (uint32_t row : assembly.metadata.rows(Table::MethodDef)) {
      MethodDefinition &definition = assembly.methodDefinition(row);
      if (!definition.hasAttribute(kernelAttribute))
        continue;
      auto method = std::ranges::find(plain, &definition, &Method::definition);
      if (method == plain.end())
        throw Error("{}: the kernel '{}:{}' is generic or has no body", assembly.path(), definition.owner.fullName(),
                    definition.name);
      found.push_back(*method);
    }
    return found;
  }

  std::vector<Method *> matchingMethods() const {
    std::vector<Method *> methods = plainMethodsOf(assembly);
    for (const std::string &glob : options.methodGlobs)
      if (std::ranges::none_of(methods, [&](Method *method) { return method->matches(glob); }))
        throw Error("{}: no method matches '{}'", assembly.path(), glob)
            .note("a method is named like 'Namespace.Type:Method (int,string)', and must not be generic");
    std::erase_if(methods, [&](Method *method) {
      return std::ranges::none_of(options.methodGlobs, [&](const std::string &glob) { return method->matches(glob); });
    });
    return methods;
  }

  std::vector<EntryPoint> findEntryPoints() const {
    std::vector<Export> exports = findExports(assembly);
    std::vector<Method *> methods = !options.methodGlobs.empty() ? matchingMethods()
                                    : triple.isGPU()             ? kernels()
                                                                 : std::vector<Method *>();
    if (methods.empty())
      std::ranges::transform(exports, std::back_inserter(methods), &Export::method);
    if (methods.empty())
      throw Error("{}: it has nothing to compile", assembly.path())
          .note(fmt::format("mark methods with {}, or name them with --method",
                            triple.isGPU() ? "[Kernel]" : "[UnmanagedCallersOnly(EntryPoint = ...)]"));

    std::vector<EntryPoint> entries;
    std::ranges::transform(methods, std::back_inserter(entries),
                           [&](Method *method) { return entryPointFor(method, exports); });
    return entries;
  }

  void analyse(std::span<const EntryPoint> entries) {
    std::vector<Error> errors;
    for (const EntryPoint &entry : entries) {
      try {
        closure.add(entry.method);
      } catch (const Error &error) {
        errors.push_back(error);
      }
    }
    if (!errors.empty())
      throw BuildFailure(std::move(errors));
  }

  std::string listBodies() const {
    std::string text;
    for (const ir::Function &body : closure.bodies())
      text += ir::print(body) + '\n';
    return text;
  }

  void optimize(llvm::Module &module) {
    if (options.level == OptLevel::Size)
      for (llvm::Function &function : module)
        if (!function.isDeclaration())
          function.addFnAttr(llvm::Attribute::OptimizeForSize);
    try {
      if (triple.isGPU())
        adaptToGpu(module, compiler, options.level);
      else
        compiler.optimize(module, options.level);
    } catch (const Error &problem) {
      Error located("{}: {}", assembly.path(), problem.what());
      located.notes = problem.notes;
      throw located;
    }

    std::string problems;
    if (llvm::raw_string_ostream stream(problems); llvm::verifyModule(module, &stream))
      throw std::logic_error("bad LLVM IR in a freestanding build: " + problems);
    for (llvm::GlobalValue &symbol : module.global_values())
      if (symbol.isDeclaration() && symbol.hasHiddenVisibility() && !symbol.use_empty())
        throw std::logic_error(fmt::format("a freestanding build lacks '{}'", symbol.getName().str()));
  }

  std::string emit(llvm::Module &module, bool asText) {
    llvm::TargetMachine &machine = compiler.machine(options.level);
    if (triple.isPPC())
      widenNarrowAtomicOperands(module);
    llvm::SmallString<0> bytes;
    {
      llvm::raw_svector_ostream stream(bytes);
      llvm::legacy::PassManager passes;
      passes.add(new llvm::TargetLibraryInfoWrapperPass(exactLibraryInfo(machine)));
      passes.add(new llvm::RuntimeLibraryInfoWrapper(triple));
      machine.addPassesToEmitFile(passes, stream, nullptr,
                                  asText ? llvm::CodeGenFileType::AssemblyFile : llvm::CodeGenFileType::ObjectFile);
      passes.run(module);
    }

    if (!backEndError.empty())
      throw Error("{}: LLVM cannot compile it for {}: {}", assembly.path(), triple.str(),
                  llvm::StringRef(backEndError).trim().str());
    return bytes.str().str();
  }

  const BuildOptions &options;
  Target target;
  const llvm::Triple &triple;
  TypeSystem types;
  Assembly &assembly;
  BodyProvider provider;
  std::string backEndError;
  llvm::LLVMContext context;
  Closure closure;
  MethodCompiler compiler;
};

} // namespace

std::string buildFreestanding(const BuildOptions &options) { return FreestandingBuild(options).run(); }

std::string_view objectExtensionFor(const std::string &triple) {
  llvm::Triple parsed(triple);
  return parsed.isNVPTX() ? ".ptx" : parsed.isSPIRV() ? ".spv" : ".o";
}

} // namespace monocc
