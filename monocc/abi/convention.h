// The monocc calling convention, and the platform's C convention beside it. docs/calling-convention.md specifies both
// register by register. Every definition, call, delegate and thunk gets its LLVM signature here.
#pragma once

#include "monocc/abi/shape.h"

#include <llvm/IR/Attributes.h>
#include <llvm/IR/CallingConv.h>
#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Module.h>

namespace monocc::abi {

/// Stock LLVM's convention that returns four integers and four reals in registers, and is otherwise C's.
constexpr llvm::CallingConv::ID monocc = llvm::CallingConv::Swift;
/// How LLVM prints it, and how `--emit mono` does.
constexpr std::string_view stockSpelling = "swiftcc", ownSpelling = "monocc";

/// How one argument or result travels.
struct Passing {
  enum Kind : uint8_t {
    Pieces,     ///< As the pieces of its shape.
    Eightbytes, ///< C only: its bytes, regrouped as `pieces` says.
    Address,    ///< A pointer: to a copy that the callee leaves unchanged, or to where the result goes.
  } kind = Pieces;
  llvm::SmallVector<Piece, 4> pieces = {};
  unsigned firstParameter = 0; ///< Of the LLVM function.
};

struct FunctionAbi {
  llvm::FunctionType *type;
  llvm::AttributeList attributes;
  llvm::CallingConv::ID convention;
  std::vector<Passing> parameters;
  Passing result;
  uint32_t stackBytes = 0; ///< What the arguments take on the stack, or a little more. Only where the runtime runs.
};

/// For a flattened signature. With `hasHidden`, the hidden argument is the last LLVM parameter.
FunctionAbi functionAbi(const Signature &signature, llvm::LLVMContext &context, bool hasHidden = false);
/// The same, with the C convention of the module's architecture in place of x86-64's.
FunctionAbi functionAbi(const Signature &signature, const llvm::Module &module, bool hasHidden = false);

} // namespace monocc::abi
