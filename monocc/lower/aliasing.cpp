#include "monocc/lower/aliasing.h"

#include "monocc/markers/markers.h"

namespace monocc {

llvm::MDNode *Aliasing::tagFor(Place place, const abi::Piece &piece) {
  llvm::MDNode *any = node("any", root);
  // Native integers, pointers and vectors of integers are what the class library copies references with.
  bool isNarrow = piece.type->isFPOrFPVectorTy() || (piece.type->isIntegerTy() && !piece.type->isIntegerTy(64));
  if (!piece.isReference && !isNarrow && (place.kind == Place::Anywhere || !piece.type->isIntegerTy(64)))
    return tagOf(any);

  std::string family = piece.isReference ? "reference" : "number";
  llvm::MDNode *type = node(family, any);
  uint32_t start = place.offset + piece.offset,
           last = start + piece.type->getPrimitiveSizeInBits().getFixedValue() / 8 - 1;
  switch (place.kind) {
  case Place::Anywhere: break;
  case Place::Element: type = node(family + elementTagSuffix, type); break;
  case Place::Static: type = node(family + " static", type); break;
  case Place::Field:
    type = node(family + " field", type);
    if (piece.isReference || start / 8 == last / 8)
      type = node(fmt::format("{} field in word {}", family, start / 8), type);
    // A List's count and its version share a word.
    if (!piece.isReference && start / 4 == last / 4)
      type = node(fmt::format("{} field at {}", family, start / 4 * 4), type);
    break;
  }
  return tagOf(type);
}

} // namespace monocc
