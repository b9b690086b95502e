#include "monocc/trace_tables.h"

#include "frontend/types/type_system.h"
#include "runtime/records.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>

namespace monocc {
namespace {

/// .NET leaves out thunks, its own helpers, and methods that are marked as hidden or as aggressively inlined.
bool isHidden(Method *method) {
  constexpr QualifiedName hidden{"System.Diagnostics", "StackTraceHiddenAttribute"};
  if (method->role != Method::Role::Declared)
    return true;
  const MethodDefinition &definition = *method->definition;
  return &definition.owner.assembly == &method->owner->system.runtimeLibrary() ||
         method->hasImplFlag(MethodImplFlags::aggressiveInlining) || definition.hasAttribute(hidden) ||
         definition.owner.hasAttribute(hidden);
}

/// The frames at a call, innermost first, a line each, after a line with the innermost one's assembly.
std::string framesAt(const llvm::DILocation *location) {
  std::string text;
  for (; location; location = location->getInlinedAt()) {
    const llvm::DISubprogram *method = location->getScope()->getSubprogram();
    if (!method->getName().empty())
      text += (text.empty() ? method->getFilename() : "").str() + '\n' + method->getName().str();
  }
  return text;
}

class TraceTableWriter : public llvm::AsmPrinterHandler {
public:
  explicit TraceTableWriter(llvm::AsmPrinter &printer) : printer(printer) {}

  void beginFunction(const llvm::MachineFunction *function) override {
    llvm::DISubprogram *method = function->getFunction().getSubprogram();
    ownFrames = method ? framesAt(llvm::DILocation::get(method->getContext(), 0, 0, method)) : "";
    text = ownFrames + '\0';
    offsets = {{ownFrames, 0}};
    calls.clear();
  }

  void beginInstruction(const llvm::MachineInstr *instruction) override { current = instruction; }

  void endInstruction() override {
    if (!current->isCall() || !current->getDebugLoc())
      return;
    auto [entry, isNew] = offsets.try_emplace(framesAt(current->getDebugLoc()), text.size());
    if (isNew)
      text += entry->first + '\0';
    if (entry->second != 0)
      calls.emplace_back(label(), entry->second);
  }

  void endFunction(const llvm::MachineFunction *) override {
    if (text.size() == 1)
      return;
    llvm::MCStreamer &out = *printer.OutStreamer;
    out.pushSection();
    switchTo(".rodata");
    llvm::MCSymbol *frames = label();
    out.emitBytes(text);

    switchTo(runtime::methodSection);
    llvm::MCSymbol *entry = label();
    printer.emitLabelDifference(printer.CurrentFnSym, entry, sizeof(int32_t));
    printer.emitLabelDifference(frames, entry, sizeof(int32_t));

    switchTo(runtime::callSection);
    for (auto [returnAddress, offset] : calls) {
      printer.emitLabelDifference(returnAddress, label(), sizeof(int32_t));
      out.emitInt32(offset);
    }
    out.popSection();
  }

  void endModule() override {}

private:
  llvm::MCSymbol *label() {
    llvm::MCSymbol *symbol = printer.OutContext.createTempSymbol();
    printer.OutStreamer->emitLabel(symbol);
    return symbol;
  }

  void switchTo(llvm::StringRef section) {
    printer.OutStreamer->switchSection(
        printer.OutContext.getELFSection(section, llvm::ELF::SHT_PROGBITS, llvm::ELF::SHF_ALLOC));
    if (section != ".rodata")
      printer.emitAlignment(llvm::Align(alignof(runtime::MethodEntry)));
  }

  llvm::AsmPrinter &printer;
  const llvm::MachineInstr *current = nullptr;
  std::string ownFrames, text;
  std::map<std::string, uint32_t> offsets;
  std::vector<std::pair<llvm::MCSymbol *, uint32_t>> calls;
};

} // namespace

TraceNames::TraceNames(llvm::Module &module)
    : builder(module), unit(builder.createCompileUnit(llvm::dwarf::DW_LANG_C, builder.createFile("monocc", ""),
                                                      "monocc", true, "", 0, "", llvm::DICompileUnit::NoDebug)) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

void TraceNames::add(llvm::Function &function, Method *method) {
  bool hides = isHidden(method);
  llvm::DIFile *assembly = builder.createFile(hides ? "monocc" : method->definition->owner.assembly.name, "");
  llvm::DISubprogram *scope =
      builder.createFunction(unit, hides ? "" : method->traceName(), "", assembly, 1, builder.createSubroutineType({}),
                             1, llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
  function.setSubprogram(scope);
  llvm::DILocation *location = llvm::DILocation::get(function.getContext(), 1, 0, scope);
  for (llvm::Instruction &instruction : llvm::instructions(function))
    if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
      call->setDebugLoc(location);
      // Two throws that became one would have only their common callers in the trace.
      if (call->doesNotReturn() && !hides && !method->definition->owner.assembly.inFramework)
        call->setCannotMerge();
    }
}

void addTraceTables(llvm::AsmPrinter &printer) {
  printer.addAsmPrinterHandler(std::make_unique<TraceTableWriter>(printer));
}

} // namespace monocc
