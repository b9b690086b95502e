#include "monocc/passes/pipeline.h"

#include "monocc/markers/markers.h"
#include "monocc/passes/address_sinking.h"
#include "monocc/passes/allocation.h"
#include "monocc/passes/atomic_accesses.h"
#include "monocc/passes/class_checks.h"
#include "monocc/passes/conversions.h"
#include "monocc/passes/exact_math.h"
#include "monocc/passes/exact_selects.h"
#include "monocc/passes/loops/check_versioning.h"
#include "monocc/passes/loops/jammed_sums.h"
#include "monocc/passes/loops/jammed_updates.h"
#include "monocc/passes/loops/math_batches.h"
#include "monocc/passes/loops/ordered_sums.h"
#include "monocc/passes/loops/round_skipping.h"
#include "monocc/passes/loops/running_extremes.h"
#include "monocc/passes/provenance.h"
#include "monocc/passes/recursion.h"
#include "monocc/passes/resumption.h"
#include "monocc/passes/saturation.h"
#include "monocc/passes/speculation.h"
#include "monocc/passes/thread_fast_paths.h"
#include "monocc/passes/write_barriers.h"

#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/AlwaysInliner.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

#include <mutex>

namespace monocc {
namespace {

/// Once forced callees are inlined, their own bodies would only cost time.
struct DropForcedBodies : llvm::PassInfoMixin<DropForcedBodies> {
  static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
    for (llvm::Function &function : module)
      if (function.hasAvailableExternallyLinkage() && function.hasFnAttribute(llvm::Attribute::AlwaysInline))
        function.deleteBody();
    return llvm::PreservedAnalyses::none();
  }
};

llvm::OptimizationLevel llvmLevel(OptLevel level) {
  switch (level) {
  case OptLevel::Less: return llvm::OptimizationLevel::O1;
  case OptLevel::Size: return llvm::OptimizationLevel::Os;
  case OptLevel::Speed: return llvm::OptimizationLevel::O2;
  default: return llvm::OptimizationLevel::O3;
  }
}

/// The functions that libmvec has had since glibc 2.22. The others would tie a program to 2.35.
void addVectorMath(llvm::TargetLibraryInfoImpl &library, const llvm::Triple &triple) {
  llvm::TargetLibraryInfoImpl whole(triple, llvm::VectorLibrary::LIBMVEC);
  for (const char *name : {"sin", "cos", "exp", "log", "pow"})
    for (const std::string &scalar : {fmt::format("{}", name), fmt::format("{}f", name),
                                      fmt::format("llvm.{}.f64", name), fmt::format("llvm.{}.f32", name)})
      for (unsigned lanes : {2, 4, 8})
        if (const llvm::VecDesc *form = whole.getVectorMappingInfo(scalar, llvm::ElementCount::getFixed(lanes), false))
          library.addVectorizableFunctions(*form);
}

/// These are the whole process's, since LLVM has no other switches for them.
void setLlvmOptions() {
  auto set = [](llvm::StringRef name, llvm::StringRef value) {
    llvm::cl::getRegisteredOptions()[name]->addOccurrence(0, "", value);
  };
  // A check whose index follows the data, as in `kept[count++] = x`, is a second exit from its loop. LLVM unrolls such
  // a loop only if it is told that the exit is seldom taken.
  set("unroll-runtime-other-exit-predictable", "true");
  // If a profile says that a loop is short, LLVM masks all its vectors, which is slower than a scalar remainder.
  set("loop-vectorize-with-block-frequency", "false");
  // LLVM would trade speed for size in a block that it takes for cold, but our passes' new blocks have no counts.
  set("pgso", "false");
  // For a function with measured counts, blocks are ordered for short jumps as well as for few.
  set("enable-ext-tsp-block-placement", "true");
}

/// Whether unoptimised code is worth a few quick passes.
bool isWorthTidying(const llvm::Module &module) {
  // A debugger needs each variable to stay in its place, and each line to keep its code.
  if (!module.debug_compile_units().empty())
    return false;
  // SROA may walk all the blocks for each variable.
  constexpr size_t alwaysUpToBlocks = 10'000, maxVisits = 1'000'000;
  return llvm::all_of(module, [](const llvm::Function &function) {
    return function.size() <= alwaysUpToBlocks ||
           function.size() * llvm::count_if(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>) <= maxVisits;
  });
}

llvm::ModulePassManager buildPipeline(llvm::PassBuilder &builder, OptLevel level, const llvm::Module &module) {
  llvm::ModulePassManager passes;
  passes.addPass(HideInexactMathPass());
  if (level == OptLevel::None) {
    llvm::FunctionPassManager tidy;
    tidy.addPass(llvm::SROAPass(llvm::SROAOptions::ModifyCFG));
    tidy.addPass(llvm::EarlyCSEPass());
    tidy.addPass(llvm::SimplifyCFGPass());
    bool isTidied = isWorthTidying(module);
    if (isTidied)
      passes.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(tidy)));
    passes.addPass(RestoreHiddenMathPass());
    passes.addPass(LowerLaunderingPass());
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(WriteBarrierPass{.usesPlainStores = true}));
    if (isTidied)
      passes.addPass(llvm::createModuleToFunctionPassAdaptor(AddressSinkingPass()));
    return passes;
  }

  if (level == OptLevel::Speed || level == OptLevel::Full)
    builder.registerVectorizerStartEPCallback(
        [level, &module](llvm::FunctionPassManager &late, llvm::OptimizationLevel) {
          if (!module.getModuleFlag(shortLoopsFlag))
            late.addPass(CheckVersioningPass());
          late.addPass(llvm::LoopSimplifyPass());
          if (level == OptLevel::Full && !module.getTargetTriple().isGPU()) {
            late.addPass(JammedSumPass());
            late.addPass(JammedUpdatePass());
          }
          if (level == OptLevel::Full && module.getTargetTriple().isX86_64()) {
            late.addPass(RoundSkippingPass());
            if (!module.getModuleFlag(vectorMathFlag))
              late.addPass(MathBatchPass());
          }
          late.addPass(OrderedSumPass());
          if (module.getTargetTriple().isX86())
            late.addPass(RunningExtremePass());
        });
  builder.registerPeepholeEPCallback([](llvm::FunctionPassManager &peephole, llvm::OptimizationLevel) {
    peephole.addPass(SimplifyLaunderingPass());
    peephole.addPass(FoldHiddenMathPass());
    peephole.addPass(KnownLengthPass());
    peephole.addPass(StackAllocationPass());
  });
  builder.registerOptimizerEarlyEPCallback(
      [](llvm::ModulePassManager &inlined, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        inlined.addPass(llvm::createModuleToFunctionPassAdaptor(StackAllocationPass{.lendsToCallees = true}));
      });
  recogniseSaturation(builder);

  passes.addPass(llvm::createModuleToFunctionPassAdaptor(llvm::SROAPass(llvm::SROAOptions::ModifyCFG)));
  passes.addPass(llvm::AlwaysInlinerPass());
  passes.addPass(DropForcedBodies());
  if (level == OptLevel::Full)
    passes.addPass(RecursionInliningPass());
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(RepeatedClassCheckPass()));
  passes.addPass(builder.buildPerModuleDefaultPipeline(llvmLevel(level)));

  passes.addPass(RestoreHiddenMathPass());
  passes.addPass(LowerLaunderingPass());
  if (module.getTargetTriple().isX86_64() && level != OptLevel::Size)
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(X86ConversionPass()));
  if (!module.getTargetTriple().isGPU())
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(AtomicAccessPass()));
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(WriteBarrierPass()));
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(ThreadFastPathPass()));
  return passes;
}

} // namespace

llvm::TargetLibraryInfoImpl exactLibraryInfo(const llvm::TargetMachine &machine) {
  llvm::TargetLibraryInfoImpl library(machine.getTargetTriple());
  for (llvm::LibFunc function : {llvm::LibFunc_exp2, llvm::LibFunc_exp2f, llvm::LibFunc_exp10, llvm::LibFunc_exp10f})
    library.setUnavailable(function);
  return library;
}

void runPipeline(llvm::Module &module, llvm::TargetMachine &machine, OptLevel level) {
  llvm::PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = level == OptLevel::Speed || level == OptLevel::Full;
  tuning.LoopUnrolling = tuning.LoopInterleaving = level == OptLevel::Full;
  tuning.CallGraphProfile = false;
  static std::once_flag optionsAreSet;
  std::call_once(optionsAreSet, setLlvmOptions);

  llvm::PassInstrumentationCallbacks callbacks;
  if (!module.getTargetTriple().isGPU())
    keepSquareRootsBehindBranches(module, callbacks);

  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::TargetLibraryInfoImpl library = exactLibraryInfo(machine);
  // LLVM would choose libmvec's AVX2 functions for any processor.
  if (module.getModuleFlag(vectorMathFlag) && machine.getMCSubtargetInfo()->checkFeatures("+avx2"))
    addVectorMath(library, machine.getTargetTriple());
  functions.registerPass([&] { return llvm::TargetLibraryAnalysis(library); });
  llvm::PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager passes = buildPipeline(builder, level, module);
  if (!module.getTargetTriple().isX86() && !module.getTargetTriple().isSPIRV())
    passes.addPass(llvm::createModuleToFunctionPassAdaptor(ExactSelectPass()));
  passes.addPass(llvm::createModuleToFunctionPassAdaptor(LowerResumePass()));
  passes.run(module, modules);
}

} // namespace monocc
