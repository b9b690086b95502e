#pragma once

#include "frontend/import/body_provider.h"

#include <llvm/IR/Constants.h>

namespace monocc {

/// What `static readonly` fields hold, by reading their static constructors. The answers depend only on the code that
/// those reach, so they hold in every program and under the JIT.
class StaticValues {
public:
  struct Value {
    Type *type = nullptr;
    llvm::Constant *number = nullptr;
    bool isObject = false;            ///< A reference that is not null.
    llvm::Constant *length = nullptr; ///< Of the array that it refers to.
  };

  StaticValues(BodyProvider &provider, llvm::LLVMContext &context) : provider(provider), context(context) {}

  /// What an instruction gives if it loads such a field, once the class is initialised.
  Value resultOf(const ir::Function &body, const ir::Instruction &load);
  /// Whether a class need not be initialised for this check: the field is known, and nothing could tell.
  bool isNeedless(const ir::Function &body, const ir::Instruction &check);

private:
  using Key = std::pair<Field *, int64_t>; ///< A static block, and an offset in it.
  struct Class {
    std::map<Key, Value> fields;
    bool isSilent = false; ///< Its constructor only sets its own fields, to the same values whenever it runs.
  };
  class Reader;

  const Class &classOf(Type *type);

  BodyProvider &provider;
  llvm::LLVMContext &context;
  std::unordered_map<Type *, Class> classes;
};

} // namespace monocc
