#include "monocc/units/object_templates.h"

#include <llvm/Object/ELF.h>

namespace monocc {
namespace {

using Elf = llvm::object::ELF64LE;

/// Starts a numbered name. None of the C functions that compiled code calls has it.
constexpr llvm::StringLiteral numberPrefix = "#";

/// LLVM knows intrinsics and the C library's functions by their names, so those stay.
bool isManaged(const llvm::GlobalValue &symbol) {
  return symbol.hasName() && (symbol.hasHiddenVisibility() || symbol.hasLocalLinkage());
}

} // namespace

std::vector<std::string> takeSymbolNames(llvm::Module &module) {
  std::vector<llvm::GlobalValue *> symbols;
  std::vector<std::string> names;
  for (llvm::GlobalValue &symbol : module.global_values()) {
    if (!isManaged(symbol))
      continue;
    symbols.push_back(&symbol);
    names.push_back(symbol.getName().str());
    symbol.setName(""); // All go first, in case one of them looks like a numbered name.
  }
  for (auto [number, symbol] : llvm::enumerate(symbols))
    symbol->setName(numberPrefix + llvm::Twine(number));
  return names;
}

/// `rename` gives a symbol's new name, or nothing to leave it as it is. The object is spoilt.
static std::string renamed(std::string &object,
                           llvm::function_ref<std::optional<std::string>(llvm::StringRef)> rename) {
  auto file = llvm::cantFail(llvm::object::ELFFile<Elf>::create(object));
  auto sections = llvm::cantFail(file.sections());
  const Elf::Shdr *symbols =
      std::ranges::find_if(sections, [](const Elf::Shdr &section) { return section.sh_type == llvm::ELF::SHT_SYMTAB; });
  llvm::StringRef oldStrings = llvm::cantFail(file.getStringTableForSymtab(*symbols));

  std::string strings = oldStrings.str();
  for (const Elf::Sym &symbol : llvm::cantFail(file.symbols(symbols))) {
    if (std::optional<std::string> name = rename(llvm::cantFail(symbol.getName(oldStrings)))) {
      const_cast<Elf::Sym &>(symbol).st_name = strings.size();
      strings.append(*name).push_back('\0');
    }
  }

  // The longer table goes at the end, so that nothing else moves.
  auto &table = const_cast<Elf::Shdr &>(sections[symbols->sh_link]);
  // One that is there already, from an earlier renaming, gives up its place.
  size_t kept = table.sh_offset + table.sh_size == object.size() ? size_t{table.sh_offset} : object.size();
  table.sh_offset = kept;
  table.sh_size = strings.size();
  std::string result;
  result.reserve(kept + strings.size()); // Exactly: a build holds a hundred thousand objects.
  result.append(object, 0, kept).append(strings);
  return result;
}

std::string instantiateTemplate(std::string object, std::span<const std::string> names) {
  return renamed(object, [&](llvm::StringRef name) -> std::optional<std::string> {
    size_t number = 0;
    if (!name.consume_front(numberPrefix) || name.consumeInteger(10, number))
      return std::nullopt;
    return names[number] + name.str(); // What is left is a suffix, such as LLVM gives to its copy of a function.
  });
}

std::string withSymbolRenamed(std::string object, std::string_view from, const std::string &to) {
  return renamed(
      object, [&](llvm::StringRef name) { return name == llvm::StringRef(from) ? std::optional(to) : std::nullopt; });
}

} // namespace monocc
