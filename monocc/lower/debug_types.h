#pragma once

#include "frontend/types/type.h"

#include <llvm/IR/DIBuilder.h>

#include <unordered_map>

namespace monocc {

/// Describes types to a debugger. A reference is a pointer to a struct, and an array or a string ends with its
/// elements.
class DebugTypes {
public:
  explicit DebugTypes(llvm::DIBuilder &builder) : builder(builder) {}

  /// Of a variable. Null for void.
  llvm::DIType *typeOf(Type *type) { return typeOf(type, 0); }

private:
  /// `depth` is how many references have been followed from a variable.
  llvm::DIType *typeOf(Type *type, unsigned depth);
  llvm::DIType *primitive(Type *type);
  llvm::DIType *enumeration(Type *type);
  /// A struct, or what a reference points to.
  llvm::DIType *contents(Type *type, unsigned depth);
  llvm::SmallVector<llvm::Metadata *> membersOf(Type *type, llvm::DIScope *owner, unsigned depth);

  llvm::DIBuilder &builder;
  std::unordered_map<Type *, llvm::TypedTrackingMDRef<llvm::DIType>> described;
};

/// `x` for the names that the C# compiler makes from it, such as `<x>k__BackingField`.
std::string_view sourceName(std::string_view name);

} // namespace monocc
