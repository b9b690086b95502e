// What lowering leaves in LLVM IR for our own passes to find. It is all that the two know of each other.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace monocc {

/// On the globals that say whether a class is initialised. Once set, such a flag stays set.
constexpr const char *classStateAttribute = "class-state";

/// On a call of the allocator for a known type: its bytes without elements, and those of an element or else 0.
constexpr const char *fixedSizeAttribute = "monocc-size", *elementSizeAttribute = "monocc-element-size";
void markAllocation(llvm::CallBase &call, uint64_t fixedSize, uint64_t elementSize);

/// On a parameter through which nothing refers to the object once the function has returned.
constexpr const char *borrowedAttribute = "monocc-borrowed";
/// On one of those that is a delegate, whose target the function passes to the delegate's method and to nothing else.
constexpr const char *invokedAttribute = "monocc-invoked";

/// A module flag that lets code reach its thread's state in line. Its value is the offset from the thread pointer of
/// the pointer to the thread's state, or 0 to leave that to the linker.
constexpr const char *threadAccessFlag = "monocc.thread-access";

/// A module flag: its stores of pointers that release, and its atomic exchanges of pointers, may put references in the
/// heap.
constexpr const char *writeBarrierFlag = "monocc.write-barriers";

/// A module flag: its loops may call glibc's libmvec, whose last bits differ from those of the scalar functions.
constexpr const char *vectorMathFlag = "monocc.vector-math";

/// A module flag: its loops are not worth versioning. The framework's are short, or have shed their checks by hand.
constexpr const char *shortLoopsFlag = "monocc.short-loops";

/// How the name of a `!tbaa` type ends if only an array's elements have it.
constexpr const char *elementTagSuffix = " element";
bool isArrayElement(const llvm::Instruction &access);

/// The same address, which for all that LLVM knows is in any object. passes/provenance.h says why.
constexpr const char *launderName = "monocc.launder";
llvm::Value *launder(llvm::IRBuilder<> &builder, llvm::Value *pointer);

} // namespace monocc
