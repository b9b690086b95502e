// llvm-objcopy could remove and rename, but not merge, and takes a second over a service's symbols.
#include "aot/link/symbol_table.h"

#include "frontend/support/text.h"

#include <llvm/Object/ELF.h>

namespace monocc {
namespace {

using Elf = llvm::object::ELF64LE;

bool isNeedless(const Elf::Sym &symbol, llvm::StringRef name) {
  bool isLabel = symbol.getType() == llvm::ELF::STT_NOTYPE && symbol.getVisibility() == llvm::ELF::STV_HIDDEN;
  return isLabel || symbol.getType() == llvm::ELF::STT_FILE || name.starts_with("GCC_except_table") ||
         (name.starts_with("_Z") && name.contains("4llvm"));
}

struct SymbolTable {
  void add(Elf::Sym symbol, llvm::StringRef name) {
    auto [offset, isNew] = offsets.try_emplace(name, strings.size());
    if (isNew)
      strings.append(name).push_back('\0');
    symbol.st_name = offset->second;
    symbols.push_back(symbol);
  }

  void addMerged(std::vector<std::pair<Elf::Sym, llvm::StringRef>> functions) {
    std::ranges::sort(functions, {}, [](const auto &entry) { return entry.first.st_value.value(); });
    for (llvm::StringRef last; const auto &[symbol, name] : functions) {
      if (Elf::Sym &before = symbols.back(); name == last && before.st_value + before.st_size == symbol.st_value)
        before.st_size += symbol.st_size;
      else
        add(symbol, last = name);
    }
  }

  std::vector<Elf::Sym> symbols;
  std::string strings;
  llvm::DenseMap<llvm::StringRef, uint32_t> offsets;
};

} // namespace

void trimSymbolTable(std::string &binary, const ListedNames &listedNames) {
  auto file = llvm::cantFail(llvm::object::ELFFile<Elf>::create(binary));
  Elf::ShdrRange original = llvm::cantFail(file.sections());
  std::vector<Elf::Shdr> sections(original.begin(), original.end());
  Elf::Shdr &symbols = *std::ranges::find(sections, uint32_t{llvm::ELF::SHT_SYMTAB},
                                          [](const Elf::Shdr &section) { return section.sh_type.value(); });

  SymbolTable table;
  llvm::StringRef strings = llvm::cantFail(file.getStringTableForSymtab(symbols));
  Elf::SymRange all = llvm::cantFail(file.symbols(&symbols));
  std::vector<std::pair<Elf::Sym, llvm::StringRef>> renamed;
  auto addNeeded = [&](Elf::SymRange some) {
    for (const Elf::Sym &symbol : some) {
      llvm::StringRef name = llvm::cantFail(symbol.getName(strings));
      auto listed = symbol.getBinding() == llvm::ELF::STB_LOCAL ? listedNames.find(name) : listedNames.end();
      if (listed != listedNames.end())
        renamed.emplace_back(symbol, listed->second);
      else if (!isNeedless(symbol, name))
        table.add(symbol, name);
    }
  };
  // The local symbols come first. Methods are hidden, so the linker has made them local too.
  size_t localCount = symbols.sh_info;
  addNeeded(all.take_front(localCount));
  table.addMerged(std::exchange(renamed, {}));
  symbols.sh_info = table.symbols.size();
  addNeeded(all.drop_front(localCount));

  // lld writes the symbols after all that is loaded, so only what follows them has to move.
  uint64_t start = symbols.sh_offset;
  std::string rest;
  for (Elf::Shdr &section : sections) {
    if (section.sh_offset < start || (section.sh_flags & llvm::ELF::SHF_ALLOC))
      continue;
    std::string_view bytes = &section == &symbols ? bytesOf(table.symbols)
                             : &section == &sections[symbols.sh_link]
                                 ? table.strings
                                 : std::string_view(binary).substr(section.sh_offset, section.sh_size);
    section.sh_offset = start + rest.size();
    section.sh_size = bytes.size();
    rest.append(bytes).resize(alignUp(rest.size(), alignof(Elf::Shdr)));
  }
  const_cast<Elf::Ehdr &>(file.getHeader()).e_shoff = start + rest.size();
  binary.replace(start, std::string::npos, rest.append(bytesOf(sections)));
}

} // namespace monocc
