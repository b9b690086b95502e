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

/// Tells the importer of both, and of the width of vectors. The class library keeps to the first target, and to vectors
/// of 32 bytes, so that all programs can share its code. The second has all that the first has.
ImportOptions importOptionsFor(const Target &libraryTarget, const Target &userTarget);
inline ImportOptions importOptionsFor(const Target &target) { return importOptionsFor(target, target); }

/// Whether the body has an instruction that the target lacks, or gives the answer to whether one is there.
bool needsMoreThan(const Target &target, const ir::Function &body);

llvm::SmallVector<llvm::Value *, 4> lowerIntrinsic(FunctionContext &fn, const ir::Instruction &call);

} // namespace monocc
