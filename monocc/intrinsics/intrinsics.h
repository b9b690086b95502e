#pragma once

#include "frontend/import/body_provider.h"

#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Value;
}

namespace monocc {

class FunctionContext;
class Target;

/// Whether calls of the method become LLVM instructions or intrinsics.
bool isIntrinsic(Method *method, const Target &target);

/// Whether it is a class of System.Runtime.Intrinsics.X86 that the target has, and all of whose methods are intrinsics.
bool hasX86Class(const TypeDefinition &type, const Target &target);
/// The same for System.Runtime.Intrinsics.Arm.
bool hasArmClass(const TypeDefinition &type, const Target &target);

/// Tells the importer of both, and of the width of vectors.
ImportOptions importOptionsFor(const Target &target);

llvm::SmallVector<llvm::Value *, 4> lowerIntrinsic(FunctionContext &fn, const ir::Instruction &call);

} // namespace monocc
