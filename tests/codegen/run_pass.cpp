// `run-pass NAME FILE.ll` runs one of monocc's passes alone on a module, and prints the result.
#include "frontend/support/error.h"
#include "monocc/passes/address_sinking.h"
#include "monocc/passes/allocation.h"
#include "monocc/passes/atomic_accesses.h"
#include "monocc/passes/class_checks.h"
#include "monocc/passes/conversions.h"
#include "monocc/passes/exact_math.h"
#include "monocc/passes/exact_selects.h"
#include "monocc/passes/loops/base_pointers.h"
#include "monocc/passes/loops/check_versioning.h"
#include "monocc/passes/loops/jammed_sums.h"
#include "monocc/passes/loops/jammed_updates.h"
#include "monocc/passes/loops/math_batches.h"
#include "monocc/passes/loops/ordered_sums.h"
#include "monocc/passes/loops/round_skipping.h"
#include "monocc/passes/loops/running_extremes.h"
#include "monocc/passes/pipeline.h"
#include "monocc/passes/provenance.h"
#include "monocc/passes/recursion.h"
#include "monocc/passes/resumption.h"
#include "monocc/passes/saturation.h"
#include "monocc/passes/thread_fast_paths.h"
#include "monocc/passes/write_barriers.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/IR/ModuleSummaryIndex.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/SourceMgr.h>

namespace {

using namespace monocc;

/// A module, with the analyses that a pass may ask for.
struct Subject {
  Subject(llvm::Module &module, llvm::TargetMachine &machine) : module(module), machine(machine), builder(&machine) {
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  llvm::Module &module;
  llvm::TargetMachine &machine;
  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
};

template <class Pass> void onModule(Subject &subject) { Pass().run(subject.module, subject.modules); }

template <class Pass> void onFunctions(Subject &subject) {
  llvm::createModuleToFunctionPassAdaptor(Pass()).run(subject.module, subject.modules);
}

/// That pass is private, and reached only through a builder's callbacks.
void runSaturation(Subject &subject) {
  recogniseSaturation(subject.builder);
  llvm::FunctionPassManager passes;
  subject.builder.invokePeepholeEPCallbacks(passes, llvm::OptimizationLevel::O3);
  llvm::createModuleToFunctionPassAdaptor(std::move(passes)).run(subject.module, subject.modules);
}

constexpr std::pair<std::string_view, void (*)(Subject &)> passes[] = {
    {"address-sinking", onFunctions<AddressSinkingPass>},
    {"atomic-accesses", onFunctions<AtomicAccessPass>},
    {"exact-selects", onFunctions<ExactSelectPass>},
    {"base-pointers", [](Subject &subject) { keepBasePointersAlive(subject.module); }},
    {"check-versioning", onFunctions<CheckVersioningPass>},
    {"class-checks", onFunctions<RepeatedClassCheckPass>},
    {"conversions", onFunctions<X86ConversionPass>},
    {"fold-math", onFunctions<FoldHiddenMathPass>},
    {"hide-math", onModule<HideInexactMathPass>},
    {"jammed-sums", onFunctions<JammedSumPass>},
    {"jammed-updates", onFunctions<JammedUpdatePass>},
    {"known-length", onFunctions<KnownLengthPass>},
    {"lower-laundering", onModule<LowerLaunderingPass>},
    {"lower-resume", onFunctions<LowerResumePass>},
    {"math-batches", onFunctions<MathBatchPass>},
    {"ordered-sums", onFunctions<OrderedSumPass>},
    {"pipeline", [](Subject &subject) { runPipeline(subject.module, subject.machine, OptLevel::Less); }},
    {"recursion", onModule<RecursionInliningPass>},
    {"restore-math", onModule<RestoreHiddenMathPass>},
    {"round-skipping", onFunctions<RoundSkippingPass>},
    {"running-extremes", onFunctions<RunningExtremePass>},
    {"saturation", runSaturation},
    {"simplify-laundering", onFunctions<SimplifyLaunderingPass>},
    {"speculation", [](Subject &subject) { runPipeline(subject.module, subject.machine, OptLevel::Speed); }},
    {"stack-allocation", onFunctions<StackAllocationPass>},
    {"thread-fast-paths", onFunctions<ThreadFastPathPass>},
    {"write-barriers", onFunctions<WriteBarrierPass>},
};

void runPass(void (*run)(Subject &), const char *path) {
  std::unique_ptr<llvm::TargetMachine> machine = Target("x86-64-v3").createMachine(OptLevel::Full);
  auto layout = [&](llvm::StringRef, llvm::StringRef) { return machine->createDataLayout().getStringRepresentation(); };
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module =
      llvm::parseAssemblyFileWithIndexNoUpgradeDebugInfo(path, problem, context, nullptr, layout).Mod;
  if (!module)
    throw Error("{}:{}: {}", path, problem.getLineNo(), problem.getMessage().str());
  module->setTargetTriple(machine->getTargetTriple());
  if (llvm::verifyModule(*module, &llvm::errs()))
    throw Error("{}: it is not valid LLVM IR", path);

  Subject subject(*module, *machine);
  run(subject);
  if (llvm::verifyModule(*module, &llvm::errs()))
    throw Error("{}: the pass left invalid LLVM IR", path);
  llvm::outs() << *module;
}

} // namespace

int main(int count, char **arguments) try {
  if (count != 3)
    throw Error("usage: run-pass NAME FILE.ll");
  const auto *pass = llvm::find_if(passes, [&](const auto &row) { return row.first == arguments[1]; });
  if (pass == std::end(passes))
    throw Error("run_pass.cpp has no row for the pass '{}'", arguments[1]);
  runPass(pass->second, arguments[2]);
  return 0;
} catch (const std::exception &problem) {
  llvm::errs() << problem.what() << '\n';
  return 1;
}
