#pragma once

#include "frontend/types/method.h"

#include <unordered_map>

namespace monocc {

/// What a linked ELF file is made of.
struct ProductLayout {
  /// Nothing if the product is not one ELF file. `methods` are those that it may have code for.
  static std::optional<ProductLayout> of(std::string_view product, std::span<Method *const> methods);

  struct Section {
    std::string name;
    uint64_t size; ///< In the file.
    bool isCode;
  };

  uint64_t fileSize = 0;
  std::vector<Section> sections;
  /// A method that is always inlined, or whose calls were all optimised away, has no entry.
  std::unordered_map<Method *, uint64_t> codeSizes;
};

} // namespace monocc
