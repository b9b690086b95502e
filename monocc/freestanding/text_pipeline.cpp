#include "monocc/freestanding/text_pipeline.h"

#include <llvm/Passes/PassBuilder.h>

namespace monocc {

void runPasses(llvm::Module &module, llvm::TargetMachine &machine, llvm::StringRef passes) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  llvm::ModulePassManager pipeline;
  if (llvm::Error problem = builder.parsePassPipeline(pipeline, passes))
    throw std::logic_error(llvm::toString(std::move(problem)));
  pipeline.run(module, modules);
}

} // namespace monocc
