#pragma once

#include "frontend/types/method.h"

#include <unordered_map>

namespace monocc {

/// What a linked ELF file is made of.
struct ProductLayout {
  using CodeSizes = std::unordered_map<Method *, uint64_t>;

  /// Nothing if the product is not one ELF file.
  static std::optional<ProductLayout> of(std::string_view product, CodeSizes codeSizes);
  /// Of the method that a unit's object defines.
  static uint64_t codeSizeOf(std::string_view object);

  struct Section {
    std::string name;
    uint64_t size; ///< In the file.
    bool isCode;
  };

  uint64_t fileSize = 0;
  std::vector<Section> sections;
  /// A method that is always inlined, or whose calls were all optimised away, has no entry. Shared code counts for
  /// one of its methods, and the others have 0.
  CodeSizes codeSizes;
};

} // namespace monocc
