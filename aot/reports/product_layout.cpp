#include "aot/reports/product_layout.h"

#include <llvm/Object/ELFObjectFile.h>

namespace monocc {

namespace object = llvm::object;

std::optional<ProductLayout> ProductLayout::of(std::string_view product, CodeSizes codeSizes) {
  auto file = llvm::expectedToOptional(object::ObjectFile::createELFObjectFile({product, "product"}));
  if (!file)
    return std::nullopt;

  ProductLayout layout{.fileSize = product.size(), .codeSizes = std::move(codeSizes)};
  for (object::ELFSectionRef section : (*file)->sections())
    if (section.getType() != llvm::ELF::SHT_NOBITS)
      layout.sections.push_back({llvm::cantFail(section.getName()).str(), section.getSize(), section.isText()});
  return layout;
}

uint64_t ProductLayout::codeSizeOf(std::string_view object) {
  auto file = llvm::cantFail(object::ObjectFile::createELFObjectFile({object, "unit"}));
  uint64_t size = 0;
  for (object::ELFSymbolRef symbol : file->symbols())
    if (symbol.getELFType() == llvm::ELF::STT_FUNC && symbol.getBinding() != llvm::ELF::STB_LOCAL)
      size += symbol.getSize();
  return size;
}

} // namespace monocc
