#include "monocc/units/method_compiler.h"

#include "monocc/intrinsics/intrinsics.h"
#include "monocc/lower/module_context.h"
#include "monocc/markers/markers.h"
#include "monocc/passes/loops/base_pointers.h"
#include "monocc/passes/pipeline.h"
#include "monocc/units/trace_tables.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/ProfileSummary.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ObjectFile.h>

namespace monocc {
namespace {

/// LLVM takes a call for hot only if the module has a summary of the whole profile. All that it reads from one is the
/// least count among the hottest 99% of the work, and the greatest outside 99.9999%, which it takes for cold.
void setHotCount(llvm::Module &module, uint64_t count) {
  constexpr uint32_t hotCutoff = 990'000, coldCutoff = 999'999;
  llvm::ProfileSummary summary(llvm::ProfileSummary::PSK_Instr, {{hotCutoff, count, 1}, {coldCutoff, 0, 1}}, count,
                               count, count, count, 1, 1);
  module.setProfileSummary(summary.getMD(module.getContext()), summary.getKind());
}

/// TargetMachine::addPassesToEmitFile, but with the printer within reach.
void addCodeGenerator(llvm::legacy::PassManager &passes, llvm::TargetMachine &machine, llvm::raw_pwrite_stream &stream,
                      llvm::CodeGenFileType type) {
  passes.add(new llvm::TargetLibraryInfoWrapperPass(exactLibraryInfo(machine)));
  // Without this, LLVM takes there to be no memset or memmove, and writes loops over bytes.
  passes.add(new llvm::RuntimeLibraryInfoWrapper(machine.getTargetTriple()));
  llvm::TargetPassConfig *config = machine.createPassConfig(passes);
  auto *moduleInfo = new llvm::MachineModuleInfoWrapperPass(&machine);
  config->setDisableVerify(true);
  passes.add(config);
  passes.add(moduleInfo);
  config->addISelPasses();
  config->addMachinePasses();
  config->setInitialized();
  llvm::AsmPrinter *printer = machine.getTarget().createAsmPrinter(
      machine, llvm::cantFail(machine.createMCStreamer(stream, nullptr, type, moduleInfo->getMMI().getContext())));
  addTraceTables(*printer);
  passes.add(printer);
  passes.add(llvm::createFreeMachineFunctionPass());
}

/// x86's fast instruction selector leaves the arguments and returns of `swiftcc` to the slow one. With a result of one
/// scalar or none, and no `sret`, that convention is C's.
void nameConventionForFastSelection(llvm::Function &function) {
  llvm::Type *result = function.getReturnType();
  bool isScalar = result->isVoidTy() || result->isPointerTy() || result->isFloatTy() || result->isDoubleTy() ||
                  (result->isIntegerTy() && result->getIntegerBitWidth() <= 64);
  auto tiesConventions = [&](llvm::Instruction &instruction) {
    auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call && (call->isTailCall() || call->getCalledOperand() == &function);
  };
  if (!function.isDeclaration() && function.getCallingConv() == llvm::CallingConv::Swift && isScalar &&
      !function.hasStructRetAttr() && llvm::none_of(llvm::instructions(function), tiesConventions))
    function.setCallingConv(llvm::CallingConv::C);
}

/// An accessor's entry would be larger than its code, and no exception passes through it.
void dropUnwindTableOfLeaf(llvm::Function &function) {
  if (function.isDeclaration() || llvm::any_of(llvm::instructions(function), llvm::IsaPred<llvm::CallBase>))
    return;
  function.setDoesNotThrow();
  function.setUWTableKind(llvm::UWTableKind::None);
}

void verify(const llvm::Module &module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream))
    throw std::logic_error(fmt::format("bad LLVM IR for '{}': {}", module.getName().str(), problems));
}

void markParameters(llvm::Function &function, const abi::FunctionAbi &abi, uint32_t parameters, const char *attribute) {
  for (; parameters != 0; parameters &= parameters - 1)
    function.addParamAttr(abi.parameters[std::countr_zero(parameters)].firstParameter,
                          llvm::Attribute::get(function.getContext(), attribute));
}

} // namespace

/// Building these costs more than compiling a small method, so they serve every unit of their level.
struct MethodCompiler::Backend {
  Backend(const Target &target, OptLevel level) : machine(target.createMachine(level)) {}

  std::unique_ptr<llvm::TargetMachine> machine;
  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream{object};
  std::optional<llvm::legacy::PassManager> codeGenerator;
};

MethodCompiler::MethodCompiler(const Target &target, bool fastMath) : target(target), fastMath(fastMath) {}
MethodCompiler::~MethodCompiler() = default;

MethodCompiler::Backend &MethodCompiler::backend(OptLevel level) {
  std::unique_ptr<Backend> &backend = backends[level];
  if (!backend)
    backend = std::make_unique<Backend>(target, level);
  return *backend;
}

llvm::TargetMachine &MethodCompiler::machine(OptLevel level) { return *backend(level).machine; }

std::unique_ptr<llvm::Module> MethodCompiler::lower(const Unit &unit, BodyProvider &provider,
                                                    llvm::LLVMContext &context) {
  auto module = std::make_unique<llvm::Module>("monocc", context);
  module->setTargetTriple(machine(unit.level).getTargetTriple());
  module->setDataLayout(machine(unit.level).createDataLayout());
  module->setPICLevel(llvm::PICLevel::BigPIC);

  bool isOptimized = unit.level != OptLevel::None;
  ModuleContext lowering(*module, provider,
                         {.lowerIntrinsic = lowerIntrinsic,
                          .isOptimized = isOptimized,
                          .hasFma = target.hasFma(),
                          .hasWeakAtomics = target.hasWeakAtomics(),
                          .fastMath = fastMath,
                          .unit = unit.options});
  llvm::Function *root = lowering.define(unit.method);
  module->addModuleFlag(llvm::Module::Max, writeBarrierFlag, 1);
  if (fastMath && unit.method->isUserCode())
    module->addModuleFlag(llvm::Module::Max, vectorMathFlag, 1);
  if (unit.level == OptLevel::Speed && unit.method->isProgramIndependent())
    module->addModuleFlag(llvm::Module::Max, shortLoopsFlag, 1);
  if (unit.level == OptLevel::Size || unit.level == OptLevel::None) // Unoptimised code then has no padding.
    root->addFnAttr(llvm::Attribute::OptimizeForSize);
  if (std::optional<uint64_t> count = root->getEntryCount() ? unit.options.facts->hotCallCount() : std::nullopt)
    setHotCount(*module, *count);
  if (unit.options.threadAccess)
    module->addModuleFlag(
        llvm::Module::Override, threadAccessFlag,
        llvm::ConstantInt::getSigned(llvm::Type::getInt64Ty(context), unit.options.threadAccess->offset.value_or(0)));
  for (auto [method, isForced] : unit.inlinees) {
    llvm::Function *callee = lowering.function(method);
    callee->setLinkage(llvm::GlobalValue::AvailableExternallyLinkage);
    lowering.define(method);
    if (isForced)
      callee->addFnAttr(llvm::Attribute::AlwaysInline);
  }
  for (auto [method, borrowed, invoked] : unit.borrowers) {
    abi::FunctionAbi abi = abi::functionAbi(method->flatSignature(), *module);
    markParameters(*lowering.function(method), abi, borrowed, borrowedAttribute);
    markParameters(*lowering.function(method), abi, invoked, invokedAttribute);
  }
  return module;
}

void MethodCompiler::optimize(llvm::Module &module, OptLevel level) {
  verify(module);
  runPipeline(module, machine(level), level);
}

std::string MethodCompiler::emitObject(llvm::Module &module, OptLevel level) {
  Backend &state = backend(level);
  if (!state.codeGenerator)
    addCodeGenerator(state.codeGenerator.emplace(), *state.machine, state.stream, llvm::CodeGenFileType::ObjectFile);
  state.object.clear();
  module.setSourceFileName(""); // It would be one more symbol for each method of a program.
  if (level != OptLevel::None)
    keepBasePointersAlive(module);
  else if (module.getTargetTriple().isX86())
    std::ranges::for_each(module, nameConventionForFastSelection);
  if (level == OptLevel::None && module.debug_compile_units().empty())
    std::ranges::for_each(module, dropUnwindTableOfLeaf);
  state.codeGenerator->run(module);
  return state.object.str().str();
}

std::string MethodCompiler::emitAssembly(llvm::Module &module, OptLevel level) {
  if (level != OptLevel::None)
    keepBasePointersAlive(module);
  llvm::SmallString<0> text;
  {
    llvm::raw_svector_ostream stream(text);
    llvm::legacy::PassManager passes;
    addCodeGenerator(passes, machine(level), stream, llvm::CodeGenFileType::AssemblyFile);
    passes.run(module);
  }
  return text.str().str();
}

std::vector<std::string> undefinedSymbols(std::string_view object) {
  auto file = llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile(llvm::MemoryBufferRef(object, "")));
  std::vector<std::string> names;
  for (const llvm::object::SymbolRef &symbol : file->symbols())
    if (llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined)
      names.push_back(llvm::cantFail(symbol.getName()).str());
  return names;
}

} // namespace monocc
