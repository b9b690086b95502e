#pragma once

#include "monocc/abi/shape.h"

#include <llvm/IR/MDBuilder.h>

namespace monocc {

/// Where an address is known to point, from the instruction that made it.
struct Place {
  enum Kind : uint8_t { Anywhere, Field, Element, Static } kind = Anywhere;
  uint32_t offset = 0; ///< Of a field, in its object.
};

/// Alias information from what the CLI guarantees, never from types, which the class library puns freely:
///  - an object's type and an array's length do not change;
///  - a real or a narrow integer is never stored over an object reference;
///  - a field of a class, an element of an array and a static are different memory, as are fields at different offsets.
class Aliasing {
public:
  explicit Aliasing(llvm::LLVMContext &context) : builder(context), root(builder.createTBAARoot("monocc")) {}

  llvm::MDNode *tagFor(Place place, const abi::Piece &piece);
  /// For memory that only the runtime writes, such as a type pointer or a vtable.
  llvm::MDNode *runtimeTag() { return tagOf(node("runtime", root)); }
  llvm::MDNode *counterTag() { return tagOf(node("profile", root)); }

private:
  llvm::MDNode *node(const std::string &name, llvm::MDNode *parent) {
    return builder.createTBAAScalarTypeNode(name, parent);
  }
  llvm::MDNode *tagOf(llvm::MDNode *type) { return builder.createTBAAStructTagNode(type, type, 0); }

  llvm::MDBuilder builder;
  llvm::MDNode *root;
};

} // namespace monocc
