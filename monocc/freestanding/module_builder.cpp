#include "monocc/freestanding/module_builder.h"

#include "monocc/freestanding/kernel_entry.h"
#include "monocc/freestanding/traps.h"
#include "monocc/lower/function_context.h"
#include "monocc/lower/implicit_calls.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>

namespace monocc {
namespace {

using Kind = ir::Symbol::Kind;

/// A literal keeps an object's layout, but has no type: whatever would read one was refused.
llvm::Constant *literalContents(ModuleContext &lowering, const std::u16string &text) {
  std::vector<uint16_t> characters(text.c_str(), text.c_str() + text.size() + 1);
  return llvm::ConstantStruct::getAnon({llvm::ConstantInt::get(llvm::Type::getInt64Ty(lowering.context), 0),
                                        llvm::ConstantInt::get(llvm::Type::getInt32Ty(lowering.context), text.size()),
                                        llvm::ConstantDataArray::get(lowering.context, characters)});
}

/// Nor has a singleton, such as a default comparer.
void defineData(ModuleContext &lowering, const ir::Symbol &symbol) {
  if (symbol.kind() != Kind::String && symbol.kind() != Kind::Static && symbol.kind() != Kind::Singleton)
    return;
  auto *global = llvm::cast<llvm::GlobalVariable>(lowering.address(symbol));
  if (symbol.kind() == Kind::String)
    global->replaceInitializer(literalContents(lowering, symbol.text()));
  else if (symbol.kind() == Kind::Static && symbol.field()->hasInitialData())
    global->replaceInitializer(
        llvm::ConstantDataArray::getString(lowering.context, asText(symbol.field()->initialData()), /*AddNull=*/false));
  else
    global->setInitializer(llvm::Constant::getNullValue(global->getValueType()));
  global->setLinkage(llvm::GlobalValue::InternalLinkage);
  global->setAlignment(llvm::Align(alignof(uint64_t)));
}

/// For a host, the trap carries its number until `reportFaults` replaces it.
void trapInsteadOf(ModuleContext &lowering, const ManagedHelper &helper, bool hasHost) {
  const auto *trap = std::ranges::find(traps, helper, &Trap::helper);
  auto number = static_cast<uint8_t>(trap == std::end(traps) ? 1 : trap - traps + 1);
  llvm::Function &fault = *lowering.function(lowering.provider.types.helper(helper));
  if (!fault.isDeclaration())
    return;
  for (llvm::User *user : llvm::make_early_inc_range(fault.users())) {
    auto *call = llvm::cast<llvm::CallInst>(user);
    llvm::IRBuilder<> builder(call);
    if (hasHost)
      builder.CreateIntrinsic(llvm::Intrinsic::ubsantrap, {}, {builder.getInt8(number)});
    else
      builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
    call->eraseFromParent();
  }
  fault.eraseFromParent();
}

/// Drops what lowering adds for the runtime, and the convention that only x86-64 and AArch64 have.
void makePlain(llvm::Function &function, const llvm::TargetMachine &machine) {
  function.setCallingConv(llvm::CallingConv::C);
  function.setDoesNotThrow();
  function.setSection("");
  if (machine.getTargetTriple().isGPU()) {
    function.removeFnAttr("probe-stack");
    function.setUWTableKind(llvm::UWTableKind::None);
  }
  if (!machine.getTargetCPU().empty())
    function.addFnAttr("target-cpu", machine.getTargetCPU());
  if (!machine.getTargetFeatureString().empty())
    function.addFnAttr("target-features", machine.getTargetFeatureString());
  for (llvm::Instruction &instruction : llvm::instructions(function)) {
    if (auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
      call->setCallingConv(llvm::CallingConv::C);
      // Only x86-64 can promise the jump whatever the arguments.
      if (call->isNoTailCall() || !machine.getTargetTriple().isX86())
        call->setTailCallKind(llvm::CallInst::TCK_None);
    }
  }
}

void publish(llvm::Function &function, const std::string &name, const std::string &assembly) {
  llvm::GlobalValue *namesake = function.getParent()->getNamedValue(name);
  if (namesake && namesake != &function) {
    if (!namesake->hasLocalLinkage())
      throw Error("{}: two functions would be named '{}'", assembly, name);
    namesake->setName(name + " body");
  }
  function.setName(name);
  function.setLinkage(llvm::GlobalValue::ExternalLinkage);
  function.setVisibility(llvm::GlobalValue::DefaultVisibility);
}

} // namespace

std::unique_ptr<llvm::Module> lowerFreestanding(std::span<const EntryPoint> entries, const Closure &closure,
                                                BodyProvider &provider, llvm::TargetMachine &machine,
                                                const LoweringOptions &options, llvm::LLVMContext &context) {
  auto module = std::make_unique<llvm::Module>("monocc", context);
  module->setTargetTriple(machine.getTargetTriple());
  if (machine.getTargetTriple().isGPU()) {
    module->setDataLayout("e-i64:64-i128:128"); // One address space, until `adaptToGpu` gives it the rest.
  } else {
    module->setDataLayout(machine.createDataLayout());
    module->setPICLevel(llvm::PICLevel::BigPIC);
  }
  {
    ModuleContext lowering(*module, provider, options);
    for (const ir::Function &body : closure.bodies()) {
      FunctionContext::lowerMethod(lowering, body, *lowering.function(body.method));
      lowering.function(body.method)->setLinkage(llvm::GlobalValue::InternalLinkage);
      if (body.method->hasImplFlag(MethodImplFlags::aggressiveInlining))
        lowering.function(body.method)->addFnAttr(llvm::Attribute::InlineHint);
      body.forEachInstruction([&](const ir::Instruction &instruction) { defineData(lowering, instruction.symbol); });
    }
    for (const ManagedHelper &helper : implicitHelpers)
      trapInsteadOf(lowering, helper, closure.hasHost);
    trapInsteadOf(lowering, managed::Faults::AnyOther, closure.hasHost);
    for (llvm::Function &function : *module)
      if (!function.isDeclaration())
        makePlain(function, machine);
    for (const EntryPoint &entry : entries) {
      llvm::Function *function = lowering.function(entry.method);
      publish(entry.isKernel ? defineKernelEntry(entry.method, *function, closure.hasHost) : *function, entry.name,
              provider.types.entryAssembly().path());
    }
  }
  llvm::StripDebugInfo(*module);
  return module;
}

} // namespace monocc
