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
  /// On AArch64, no less than the arguments so far take on the stack.
  uint32_t stackBytes() const { return stackedWords * sizeof(uint64_t); }

private:
  std::optional<Passing> asReals(Type *type, size_t limit) const;
  std::optional<Passing> asRiscvPair(Type *type) const;
  Passing asWords(Type *type) const;
  void countAapcsRegisters(const Passing &passing);
  Passing classify(Type *type, bool isResult) const;

  llvm::Triple::ArchType architecture;
  llvm::LLVMContext &context;
  ptrdiff_t freeIntegers = 8, freeReals = 8;
  uint32_t stackedWords = 0;
};

} // namespace monocc::abi
