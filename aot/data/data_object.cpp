// Writes data straight to LLVM's assembler. As IR constants, the same data would take many times as long.
#include "aot/data/data_object.h"

#include "contract/records.h"
#include "monocc/abi/link_names.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>

namespace monocc {
namespace {

class DataWriter {
public:
  DataWriter(const DataImage &image, llvm::MCStreamer &out) : image(image), out(out), context(out.getContext()) {
    for (llvm::MCSymbol *&start : starts)
      start = context.createTempSymbol();
  }

  void write() {
    std::vector<const DataImage::Pointer *> pointers;
    pointers.reserve(image.pointers.size());
    for (const DataImage::Pointer &pointer : image.pointers)
      pointers.push_back(&pointer);
    std::ranges::sort(pointers, {}, [](const DataImage::Pointer *pointer) { return pointer->place.offset; });
    for (size_t index = 0; index < segmentCount; ++index)
      writeSegment(static_cast<Segment>(index), pointers);

    for (const auto &[name, location] : image.labels) {
      llvm::MCSymbol *label = context.getOrCreateSymbol(name);
      out.emitSymbolAttribute(label, llvm::MCSA_Global);
      out.emitSymbolAttribute(label, llvm::MCSA_Hidden);
      out.emitAssignment(label, expressionFor(location, 0));
    }
  }

private:
  void writeSegment(Segment segment, std::span<const DataImage::Pointer *const> pointers) {
    constexpr const char *names[segmentCount] = {".data.rel.ro", ".data", ".bss", runtime::rootSection};
    auto index = static_cast<size_t>(segment);
    const DataImage::Contents &contents = image.segments[index];
    bool isZero = segment == Segment::Zero || segment == Segment::Roots;
    out.switchSection(context.getELFSection(names[index], isZero ? llvm::ELF::SHT_NOBITS : llvm::ELF::SHT_PROGBITS,
                                            llvm::ELF::SHF_ALLOC | llvm::ELF::SHF_WRITE));
    out.emitValueToAlignment(llvm::Align(DataImage::segmentAlignment));
    out.emitLabel(starts[index]);
    if (isZero)
      return out.emitZeros(contents.size);

    uint64_t written = 0;
    for (const DataImage::Pointer *pointer : pointers) {
      if (pointer->place.segment != segment)
        continue;
      assert(pointer->place.offset >= written && "two pointers overlap");
      out.emitBytes(llvm::StringRef(contents.bytes).slice(written, pointer->place.offset));
      out.emitValue(expressionFor(pointer->target, pointer->addend), sizeof(void *));
      written = pointer->place.offset + sizeof(void *);
    }
    out.emitBytes(llvm::StringRef(contents.bytes).substr(written));
  }

  const llvm::MCExpr *expressionFor(const Referent &target, int64_t addend) {
    llvm::MCSymbol *base = nullptr;
    if (const auto *location = std::get_if<Location>(&target)) {
      base = starts[static_cast<size_t>(location->segment)];
      addend += static_cast<int64_t>(location->offset);
    } else if (const auto *symbol = std::get_if<ir::Symbol>(&target)) {
      llvm::MCSymbol *&known = symbols[*symbol];
      base = known = known ? known : context.getOrCreateSymbol(linkName(*symbol));
    } else {
      base = context.getOrCreateSymbol(std::get<std::string_view>(target));
    }
    return llvm::MCBinaryExpr::createAdd(llvm::MCSymbolRefExpr::create(base, context),
                                         llvm::MCConstantExpr::create(addend, context), context);
  }

  const DataImage &image;
  llvm::MCStreamer &out;
  llvm::MCContext &context;
  std::array<llvm::MCSymbol *, segmentCount> starts{};
  boost::unordered_flat_map<ir::Symbol, llvm::MCSymbol *> symbols;
};

} // namespace

std::string emitDataObject(const DataImage &image, llvm::TargetMachine &machine) {
  llvm::MCContext context(machine.getTargetTriple(), machine.getMCAsmInfo(), machine.getMCRegisterInfo(),
                          machine.getMCSubtargetInfo());
  std::unique_ptr<llvm::MCObjectFileInfo> sections(machine.getTarget().createMCObjectFileInfo(context, /*PIC=*/true));
  context.setObjectFileInfo(sections.get());

  llvm::SmallString<0> object;
  llvm::raw_svector_ostream stream(object);
  std::unique_ptr<llvm::MCStreamer> out =
      llvm::cantFail(machine.createMCStreamer(stream, nullptr, llvm::CodeGenFileType::ObjectFile, context));
  out->initSections(/*NoExecStack=*/true, *machine.getMCSubtargetInfo());
  DataWriter(image, *out).write();
  out->finish();
  return object.str().str();
}

} // namespace monocc
