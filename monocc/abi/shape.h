#pragma once

#include "contract/processor.h"
#include "frontend/types/type.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/Type.h>

namespace monocc::abi {

/// The part of a value that one register holds.
struct Piece {
  uint32_t offset;
  llvm::Type *type;
  bool isReference = false;
};

/// How a value is taken apart, both to pass it and to compute with it. A scalar is one piece.
struct Shape {
  llvm::SmallVector<Piece, maxPieces> pieces;
  /// Too large for registers: it has no pieces, and is handled by the address of a copy.
  bool isInMemory = false;
};

Shape shapeOf(Type *type, llvm::LLVMContext &context);

/// The type that holds a primitive, an enum, a reference or a pointer in memory.
llvm::Type *scalarType(Type *type, llvm::LLVMContext &context);

/// The vector that `Vector64<T>` to `Vector512<T>`, `Vector<T>`, or `Vector2` or one of its kin is. Null for any other
/// type.
llvm::Type *vectorType(Type *type, llvm::LLVMContext &context);

} // namespace monocc::abi
