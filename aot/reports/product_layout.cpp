#include "aot/reports/product_layout.h"

#include "aot/link/linker.h"
#include "monocc/abi/link_names.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Object/ELFObjectFile.h>

namespace monocc {

std::optional<ProductLayout> ProductLayout::of(std::string_view product, std::span<Method *const> methods) {
  namespace object = llvm::object;
  auto file = llvm::expectedToOptional(object::ObjectFile::createELFObjectFile({product, "product"}));
  if (!file)
    return std::nullopt;

  ProductLayout layout{product.size()};
  for (object::ELFSectionRef section : (*file)->sections())
    if (section.getType() != llvm::ELF::SHT_NOBITS)
      layout.sections.push_back({llvm::cantFail(section.getName()).str(), section.getSize(), section.isText()});

  llvm::StringMap<uint64_t> functions;
  for (object::ELFSymbolRef symbol : (*file)->symbols())
    if (symbol.getELFType() == llvm::ELF::STT_FUNC)
      functions[llvm::cantFail(symbol.getName())] += symbol.getSize();
  for (Method *method : methods) {
    std::string name = linkName(ir::Symbol::code(method));
    for (const std::string &spelling : {name, shortSymbolName(name)})
      if (auto found = functions.find(spelling); found != functions.end())
        layout.codeSizes[method] += found->second;
  }
  return layout;
}

} // namespace monocc
