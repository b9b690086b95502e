#include "monocc/abi/other_processors.h"

#include "frontend/ir/function.h"
#include "frontend/types/layout.h"
#include "frontend/types/scalars.h"

namespace monocc::abi {
namespace {

using llvm::Attribute;
using llvm::Triple;

constexpr uint32_t twoWords = 2 * pointerSize, largestInRegisters = 8 * pointerSize;

/// None, if the struct is too large for them to matter.
std::vector<Piece> piecesOf(Type *type, llvm::LLVMContext &context) {
  std::vector<Piece> pieces;
  if (type->layout().size <= largestInRegisters)
    for (const Scalar &scalar : scalarsOf(type))
      if (scalar.type)
        pieces.push_back({scalar.offset, scalarType(scalar.type, context)});
  return pieces;
}

bool isReal(const Piece &piece) { return piece.type->isFloatingPointTy(); }

} // namespace

std::optional<Passing> CRules::asReals(Type *type, size_t limit) const {
  uint32_t size = type->layout().size;
  auto [real, count] =
      size <= largestInRegisters ? findHomogeneousReals(type, scalarsOf(type), size) : HomogeneousReals{};
  if (count == 0 || count > limit)
    return std::nullopt;
  return Passing{Passing::Eightbytes, {{0, llvm::ArrayType::get(scalarType(real, context), count)}}};
}

/// One real, two, or a real and an integer, while there are registers for them.
std::optional<Passing> CRules::asRiscvPair(Type *type) const {
  std::vector<Piece> scalars = piecesOf(type, context);
  ptrdiff_t reals = std::ranges::count_if(scalars, isReal), integers = std::ssize(scalars) - reals;
  if (reals == 0 || scalars.size() > 2 || reals > freeReals || (integers > 0 && freeIntegers <= 0) ||
      scalars.front().type->isPointerTy() || scalars.back().type->isPointerTy() ||
      (scalars.size() == 2 && scalars[0].offset == scalars[1].offset))
    return std::nullopt;
  std::ranges::sort(scalars, {}, &Piece::offset);
  return Passing{Passing::Eightbytes, {scalars.begin(), scalars.end()}};
}

Passing CRules::asWords(Type *type) const {
  uint32_t unit = type->layout().alignment >= twoWords ? twoWords : pointerSize;
  llvm::Type *word = llvm::Type::getIntNTy(context, 8 * unit);
  uint64_t count = llvm::divideCeil(type->layout().size, unit);
  return {Passing::Eightbytes, {{0, count == 1 ? word : llvm::ArrayType::get(word, count)}}};
}

Passing CRules::classify(Type *type, bool isResult) const {
  if (ir::kindOf(type) != ir::Kind::Struct)
    return {Passing::Pieces, shapeOf(type, context).pieces};
  bool isPower = architecture == Triple::ppc64le;
  if (auto reals =
          architecture == Triple::riscv64 ? asRiscvPair(type) : asReals(type, isPower ? 8 : maxHomogeneousCount))
    return *reals;
  // On POWER an argument of any size fills the registers that are left, and goes on in the stack.
  return type->layout().size <= twoWords || (isPower && !isResult) ? asWords(type) : Passing{Passing::Address};
}

Passing CRules::result(Type *type) {
  Passing passing = classify(type, true);
  freeIntegers -= passing.kind == Passing::Address && architecture != Triple::aarch64; // That has x8 for it.
  return passing;
}

/// AAPCS64, 6.8.2: an argument that does not fit in the registers of its kind goes wholly on the stack, as does each
/// later one of that kind.
void CRules::countAapcsRegisters(const Passing &passing) {
  llvm::Type *type = passing.kind == Passing::Address ? llvm::Type::getInt64Ty(context) : passing.pieces[0].type;
  llvm::Type *member = type->isArrayTy() ? type->getArrayElementType() : type;
  auto count = static_cast<ptrdiff_t>(type->isArrayTy() ? type->getArrayNumElements() : 1);
  // One register or word more is for a pair's alignment.
  if (member->isIntegerTy(8 * twoWords))
    count = 3;
  ptrdiff_t &free = member->isFloatingPointTy() ? freeReals : freeIntegers;
  free -= count;
  if (free < 0)
    stackedWords += count;
}

Passing CRules::argument(Type *type) {
  Passing passing = classify(type, false);
  if (architecture == Triple::aarch64) {
    countAapcsRegisters(passing);
    return passing;
  }

  freeIntegers -= passing.kind == Passing::Address;
  for (const Piece &piece : passing.pieces) {
    if (isReal(piece) && freeReals > 0)
      --freeReals;
    else
      freeIntegers -= piece.type->isArrayTy() || piece.type->isIntegerTy(8 * twoWords) ? 2 : 1;
  }
  return passing;
}

Attribute::AttrKind CRules::wideningOf(Type *type) const {
  if (architecture == Triple::aarch64 || ir::kindOf(type) != ir::Kind::I32)
    return Attribute::None;
  // RISC-V keeps even an unsigned word sign-extended.
  bool isWord = architecture == Triple::riscv64 && type->layout().size == 4;
  return ir::isSigned(type) || isWord ? Attribute::SExt : Attribute::ZExt;
}

} // namespace monocc::abi
