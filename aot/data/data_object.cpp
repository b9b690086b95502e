// A service's data has a million pointers. Most stay within this object, and are written as a section and an offset, so
// they cost no names. LLVM's assembler would take ten times as long over them.
#include "aot/data/data_object.h"

#include "frontend/support/text.h"
#include "monocc/abi/link_names.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/Support/raw_ostream.h>

namespace monocc {
namespace {

using namespace llvm::ELF;

/// The segments come first. Each of these has a symbol of the same number, and a section of relocations.
constexpr uint16_t firstSegment = 1, thunkSection = firstSegment + segmentCount, contentsEnd = thunkSection + 1;
constexpr uint16_t symbolSection = contentsEnd, stringSection = symbolSection + 1;

class DataObjectWriter {
public:
  DataObjectWriter(const ProgramData &data, const Thunks &thunks, const Architecture &architecture)
      : data(data), thunks(thunks), architecture(architecture) {
    for (uint16_t section = firstSegment; section < contentsEnd; ++section)
      symbols.push_back({.st_info = STT_SECTION, .st_shndx = section});
  }

  void write(std::span<const ir::Symbol> named, llvm::raw_ostream &out) {
    // Growing by steps would touch twice the memory.
    for (uint16_t section = firstSegment; section < thunkSection; ++section)
      relocations[section].reserve(llvm::count_if(data.image.pointers, [&](const DataImage::Pointer &pointer) {
        return addressOf(pointer.place).symbol == section;
      }));
    bySymbol.reserve(data.symbols().size() + thunks.offsets.size() + named.size());

    define(Thunks::label, {thunkSection, 0});
    symbols.back().setType(STT_FUNC);
    symbols.back().st_size = thunks.bytes.size();
    byName[Thunks::label] = {thunkSection, 0};
    for (const auto &[name, location] : data.image.labels)
      define(name, addressOf(location));
    for (const ir::Symbol &symbol : named)
      if (std::optional<Address> address = findDefinition(symbol))
        define(linkName(symbol), *address);

    for (const auto &[place, target, addend, isRelative] : data.image.pointers)
      relocate(addressOf(place), isRelative ? architecture.elf.relative32 : architecture.elf.absolute64, target,
               addend);
    for (const auto &[offset, type, addend, target] : thunks.relocations)
      relocate({thunkSection, offset}, type, target, addend);
    assemble(out);
  }

private:
  /// A distance from an ELF symbol.
  struct Address {
    uint32_t symbol;
    uint64_t offset;
  };

  static Address addressOf(Location location) {
    return {firstSegment + static_cast<uint32_t>(location.segment), location.offset};
  }

  std::optional<Address> findDefinition(const ir::Symbol &symbol) const {
    if (symbol.kind() != ir::Symbol::Kind::Code)
      return addressOf(data.locationOf(symbol));
    auto thunk = thunks.offsets.find(symbol.method());
    return thunk == thunks.offsets.end() ? std::nullopt : std::optional(Address{thunkSection, thunk->second});
  }

  Address addressOf(const Referent &target) {
    if (const auto *location = std::get_if<Location>(&target))
      return addressOf(*location);
    if (const auto *symbol = std::get_if<ir::Symbol>(&target)) {
      auto [entry, isNew] = bySymbol.try_emplace(*symbol);
      if (std::optional<Address> own = isNew ? findDefinition(*symbol) : entry->second)
        return entry->second = *own;
      return entry->second = declare(linkName(*symbol));
    }
    auto [entry, isNew] = byName.try_emplace(std::get<std::string_view>(target));
    return isNew ? entry->second = declare(entry->first) : entry->second;
  }

  uint32_t addString(std::string_view text) {
    uint32_t offset = strings.size();
    strings.append(text).push_back('\0');
    return offset;
  }

  Address declare(std::string_view name) {
    symbols.push_back({.st_name = addString(name)});
    symbols.back().setBinding(STB_GLOBAL);
    return {static_cast<uint32_t>(symbols.size() - 1), 0};
  }

  void define(std::string_view name, Address address) {
    Elf64_Sym &symbol = symbols[declare(name).symbol];
    symbol.st_other = STV_HIDDEN;
    symbol.st_shndx = address.symbol;
    symbol.st_value = address.offset;
  }

  void relocate(Address place, uint32_t type, const Referent &target, int64_t addend) {
    auto [symbol, offset] = addressOf(target);
    relocations[place.symbol].push_back({.r_offset = place.offset, .r_addend = static_cast<int64_t>(offset) + addend});
    relocations[place.symbol].back().setSymbolAndType(symbol, type);
  }

  void assemble(llvm::raw_ostream &out) {
    std::vector<std::pair<Elf64_Shdr, std::string_view>> sections(1);
    auto addSection = [&](std::string_view name, Elf64_Shdr header, std::string_view bytes) {
      header.sh_name = addString(name);
      header.sh_size = std::max(header.sh_size, bytes.size());
      header.sh_addralign = std::max<uint64_t>(header.sh_addralign, alignof(Elf64_Rela));
      sections.emplace_back(header, bytes);
    };

    constexpr const char *names[contentsEnd] = {"", ".data.rel.ro", ".data", ".bss", runtime::rootSection, ".text"};
    for (auto [index, contents] : llvm::enumerate(data.image.segments))
      addSection(names[firstSegment + index],
                 {.sh_type = static_cast<Segment>(index) >= Segment::Zero ? SHT_NOBITS : SHT_PROGBITS,
                  .sh_flags = SHF_ALLOC | SHF_WRITE,
                  .sh_size = contents.size,
                  .sh_addralign = DataImage::segmentAlignment},
                 contents.bytes);
    addSection(names[thunkSection], {.sh_type = SHT_PROGBITS, .sh_flags = SHF_ALLOC | SHF_EXECINSTR}, thunks.bytes);
    addSection(
        ".symtab",
        {.sh_type = SHT_SYMTAB, .sh_link = stringSection, .sh_info = contentsEnd, .sh_entsize = sizeof(Elf64_Sym)},
        bytesOf(symbols));
    addSection(".strtab", {.sh_type = SHT_STRTAB}, "");
    addSection(".note.GNU-stack", {.sh_type = SHT_PROGBITS}, "");
    for (uint32_t target = firstSegment; target < contentsEnd; ++target)
      if (!relocations[target].empty())
        addSection(fmt::format(".rela{}", names[target]),
                   {.sh_type = SHT_RELA,
                    .sh_flags = SHF_INFO_LINK,
                    .sh_link = symbolSection,
                    .sh_info = target,
                    .sh_entsize = sizeof(Elf64_Rela)},
                   bytesOf(relocations[target]));
    sections[stringSection].first.sh_size = (sections[stringSection].second = strings).size();

    uint64_t size = sizeof(Elf64_Ehdr) + sections.size() * sizeof(Elf64_Shdr);
    for (auto &[header, bytes] : llvm::drop_begin(sections))
      size = (header.sh_offset = alignUp(size, header.sh_addralign)) + bytes.size();
    Elf64_Ehdr file{.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                    .e_type = ET_REL,
                    .e_machine = architecture.elf.machine,
                    .e_version = EV_CURRENT,
                    .e_shoff = sizeof(Elf64_Ehdr),
                    .e_ehsize = sizeof(Elf64_Ehdr),
                    .e_shentsize = sizeof(Elf64_Shdr),
                    .e_shnum = static_cast<uint16_t>(sections.size()),
                    .e_shstrndx = stringSection};
    out.write(reinterpret_cast<const char *>(&file), sizeof file);
    for (const auto &[header, bytes] : sections)
      out.write(reinterpret_cast<const char *>(&header), sizeof header);
    for (const auto &[header, bytes] : llvm::drop_begin(sections))
      out.write_zeros(header.sh_offset - out.tell()) << bytes;
  }

  const ProgramData &data;
  const Thunks &thunks;
  const Architecture &architecture;
  std::string strings{'\0'};
  std::vector<Elf64_Sym> symbols{Elf64_Sym{}};
  std::array<std::vector<Elf64_Rela>, contentsEnd> relocations;
  boost::unordered_flat_map<ir::Symbol, Address> bySymbol;
  boost::unordered_flat_map<std::string_view, Address> byName;
};

} // namespace

void writeDataObject(const std::filesystem::path &path, const ProgramData &data, const Thunks &thunks,
                     std::span<const ir::Symbol> named, const Architecture &architecture) {
  std::error_code problem;
  llvm::raw_fd_ostream file(path.native(), problem);
  if (!problem) {
    DataObjectWriter(data, thunks, architecture).write(named, file);
    file.close();
    problem = file.error();
    file.clear_error();
  }
  if (problem)
    throw Error("{}: cannot write it: {}", path.string(), problem.message());
}

} // namespace monocc
