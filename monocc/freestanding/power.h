#pragma once

#include <llvm/IR/Module.h>

namespace monocc {

/// LLVM 22's code for an unsigned atomic minimum or maximum of 8 or 16 bits on POWER8 compares the operand's whole
/// register, without clearing its upper bits. This clears them, in a way that the back end cannot undo.
void widenNarrowAtomicOperands(llvm::Module &module);

} // namespace monocc
