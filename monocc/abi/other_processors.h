#pragma once

#include "monocc/abi/convention.h"

namespace monocc::abi {

/// The C conventions of AArch64 (AAPCS64), POWER (ELFv2) and RISC-V (LP64D). One object classifies one signature: the
/// result first, then the arguments in order.
class CRules {
public:
  CRules(llvm::Triple::ArchType architecture, llvm::LLVMContext &context)
      : architecture(architecture), context(context) {}

  Passing result(Type *type);
  Passing argument(Type *type);
  llvm::Attribute::AttrKind wideningOf(Type *type) const;

private:
  std::optional<Passing> asReals(Type *type, size_t limit) const;
  std::optional<Passing> asRiscvPair(Type *type) const;
  Passing asWords(Type *type) const;
  Passing classify(Type *type, bool isResult) const;

  llvm::Triple::ArchType architecture;
  llvm::LLVMContext &context;
  /// Only RISC-V's rules depend on them.
  ptrdiff_t freeIntegers = 8, freeReals = 8;
};

} // namespace monocc::abi
