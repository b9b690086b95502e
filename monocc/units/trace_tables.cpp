#include "monocc/units/trace_tables.h"

#include "contract/records.h"
#include "monocc/lower/source_positions.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>

namespace monocc {
namespace {

/// What a TraceEntry points to.
struct FrameTexts {
  std::string type, method;

  bool operator==(const FrameTexts &) const = default;
};
using Frames = std::vector<FrameTexts>;

/// Innermost first.
Frames framesAt(const llvm::DILocation *location) {
  Frames frames;
  for (; location; location = location->getInlinedAt()) {
    auto [assembly, type, method] = frameOf(*location);
    if (method.empty())
      continue;
    frames.push_back({(assembly + "\n" + type).str(), method.str()});
    if (location->getLine() != 0)
      frames.back().method += " in " + location->getFilename().str() + ":line " + std::to_string(location->getLine());
  }
  return frames;
}

class TraceTableWriter : public llvm::AsmPrinterHandler {
public:
  explicit TraceTableWriter(llvm::AsmPrinter &printer) : printer(printer) {}

  void beginFunction(const llvm::MachineFunction *function) override {
    llvm::DISubprogram *method = function->getFunction().getSubprogram();
    ownFrames = method ? framesAt(llvm::DILocation::get(method->getContext(), 0, 0, method)) : Frames();
    calls.clear();
  }

  void beginInstruction(const llvm::MachineInstr *instruction) override { current = instruction; }

  void endInstruction() override {
    if (!current->isCall() || !current->getDebugLoc())
      return;
    if (Frames frames = framesAt(current->getDebugLoc()); frames != ownFrames)
      calls.emplace_back(label(), frames.empty() ? Frames(1) : std::move(frames));
  }

  void endFunction(const llvm::MachineFunction *function) override {
    if (!function->getFrameInfo().hasCalls())
      return; // No trace is taken within it.
    printer.OutStreamer->pushSection();
    addEntries(runtime::methodSection, printer.CurrentFnSym, ownFrames);
    for (const auto &[returnAddress, frames] : calls)
      addEntries(runtime::callSection, returnAddress, frames);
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

  llvm::MCSymbol *addText(const std::string &text) {
    using namespace llvm::ELF;
    llvm::MCSymbol *&start = texts[text];
    if (!start) {
      // The linker keeps one of each.
      printer.OutStreamer->switchSection(
          printer.OutContext.getELFSection(".rodata.str1.1", SHT_PROGBITS, SHF_ALLOC | SHF_MERGE | SHF_STRINGS, 1));
      start = label();
      printer.OutStreamer->emitBytes(text + '\0');
    }
    return start;
  }

  void addEntries(llvm::StringRef section, llvm::MCSymbol *code, const Frames &frames) {
    for (const FrameTexts &frame : frames) {
      std::array targets{code, addText(frame.type), addText(frame.method)};
      printer.OutStreamer->switchSection(
          printer.OutContext.getELFSection(section, llvm::ELF::SHT_PROGBITS, llvm::ELF::SHF_ALLOC));
      printer.emitAlignment(llvm::Align(alignof(runtime::TraceEntry)));
      llvm::MCSymbol *entry = label();
      for (llvm::MCSymbol *target : targets)
        printer.emitLabelDifference(target, entry, sizeof(int32_t));
    }
  }

  llvm::AsmPrinter &printer;
  const llvm::MachineInstr *current = nullptr;
  Frames ownFrames;
  std::vector<std::pair<llvm::MCSymbol *, Frames>> calls;
  std::map<std::string, llvm::MCSymbol *> texts;
};

} // namespace

void addTraceTables(llvm::AsmPrinter &printer) {
  printer.addAsmPrinterHandler(std::make_unique<TraceTableWriter>(printer));
}

} // namespace monocc
