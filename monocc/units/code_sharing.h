#pragma once

#include "monocc/units/inlining.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/xxhash.h>

namespace monocc {

/// Finds the instantiations of a generic method whose unoptimised code differs only in the symbols that it names.
class CodeSharing {
public:
  explicit CodeSharing(BodyProvider &provider) : provider(provider) {}

  /// Nothing if the unit needs code of its own.
  std::optional<SharedCode> sharedCodeFor(const Unit &unit);

private:
  class Description;

  llvm::XXH128_hash_t digestOf(Type *type);
  llvm::XXH128_hash_t digestOf(const ir::Symbol &symbol);

  BodyProvider &provider;
  llvm::LLVMContext context;
  boost::unordered_flat_map<Type *, llvm::XXH128_hash_t> representations;
  boost::unordered_flat_map<ir::Symbol, llvm::XXH128_hash_t> names;
};

} // namespace monocc
