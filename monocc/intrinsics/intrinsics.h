#pragma once

#include "frontend/ir/function.h"

#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Value;
}

namespace monocc {

class FunctionContext;

/// Whether calls of the method become LLVM instructions or intrinsics.
bool isIntrinsic(Method *method);

llvm::SmallVector<llvm::Value *, 4> lowerIntrinsic(FunctionContext &fn, const ir::Instruction &call);

} // namespace monocc
