#pragma once

#include "frontend/ir/symbol.h"

namespace monocc {

/// The symbol's name in object files.
std::string linkName(const ir::Symbol &symbol);

/// The hash by which dispatch finds a keyed method.
uint32_t keyHash(Method *declared);

/// Where a type's record has the shortcut for a keyed method: a negative offset.
int64_t interfaceSlotOffset(Method *declared);

/// The exceptions that generated code raises by itself.
enum class Fault : uint8_t { NullReference, IndexOutOfRange, Overflow, DivideByZero, NotFinite, ArgumentOutOfRange };

Method *faultHelper(TypeSystem &types, Fault fault);
Method *classInitHelper(TypeSystem &types);
/// The methods of Monocc.Runtime that the C++ runtime calls, in the order of ManagedHooks.
std::vector<Method *> runtimeHooks(TypeSystem &types);
/// Every method that lowering may call although no IR names it.
std::vector<Method *> loweringHelpers(TypeSystem &types);

} // namespace monocc
