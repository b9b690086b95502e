#include "monocc/units/trace_tables.h"

#include "contract/records.h"
#include "monocc/lower/source_positions.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>

namespace monocc {
namespace {

/// The frames at a call, innermost first, a line each, after a line with the innermost one's assembly.
std::string framesAt(const llvm::DILocation *location) {
  std::string text;
  for (; location; location = location->getInlinedAt()) {
    auto [name, assembly] = frameOf(*location);
    if (name.empty())
      continue;
    text += (text.empty() ? assembly : "").str() + '\n' + name.str();
    if (location->getLine() != 0)
      text += " in " + location->getFilename().str() + ":line " + std::to_string(location->getLine());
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

void addTraceTables(llvm::AsmPrinter &printer) {
  printer.addAsmPrinterHandler(std::make_unique<TraceTableWriter>(printer));
}

} // namespace monocc
