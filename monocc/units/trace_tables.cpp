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
    calls.clear();
  }

  void beginInstruction(const llvm::MachineInstr *instruction) override { current = instruction; }

  void endInstruction() override {
    if (!current->isCall() || !current->getDebugLoc())
      return;
    if (std::string frames = framesAt(current->getDebugLoc()); frames != ownFrames)
      calls.emplace_back(label(), std::move(frames));
  }

  void endFunction(const llvm::MachineFunction *) override {
    if (ownFrames.empty() && calls.empty())
      return;
    printer.OutStreamer->pushSection();
    addEntry(runtime::methodSection, printer.CurrentFnSym, ownFrames);
    for (const auto &[returnAddress, frames] : calls)
      addEntry(runtime::callSection, returnAddress, frames);
    printer.OutStreamer->popSection();
    texts.clear();
  }

  void endModule() override {}

private:
  llvm::MCSymbol *label() {
    llvm::MCSymbol *symbol = printer.OutContext.createTempSymbol();
    printer.OutStreamer->emitLabel(symbol);
    return symbol;
  }

  void addEntry(llvm::StringRef section, llvm::MCSymbol *code, const std::string &frames) {
    using namespace llvm::ELF;
    llvm::MCStreamer &out = *printer.OutStreamer;
    llvm::MCSymbol *&text = texts[frames];
    if (!text) {
      // All instantiations of a method have the same text, which the linker then keeps once.
      out.switchSection(
          printer.OutContext.getELFSection(".rodata.str1.1", SHT_PROGBITS, SHF_ALLOC | SHF_MERGE | SHF_STRINGS, 1));
      text = label();
      out.emitBytes(frames + '\0');
    }

    out.switchSection(printer.OutContext.getELFSection(section, SHT_PROGBITS, SHF_ALLOC));
    printer.emitAlignment(llvm::Align(alignof(runtime::TraceEntry)));
    llvm::MCSymbol *entry = label();
    printer.emitLabelDifference(code, entry, sizeof(int32_t));
    printer.emitLabelDifference(text, entry, sizeof(int32_t));
  }

  llvm::AsmPrinter &printer;
  const llvm::MachineInstr *current = nullptr;
  std::string ownFrames;
  std::vector<std::pair<llvm::MCSymbol *, std::string>> calls;
  std::map<std::string, llvm::MCSymbol *> texts;
};

} // namespace

void addTraceTables(llvm::AsmPrinter &printer) {
  printer.addAsmPrinterHandler(std::make_unique<TraceTableWriter>(printer));
}

} // namespace monocc
