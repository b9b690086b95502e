#pragma once

#include "frontend/ir/symbol.h"

namespace monocc {

/// The symbol's name in object files.
std::string linkName(const ir::Symbol &symbol);

/// The exceptions that generated code raises by itself.
enum class Fault : uint8_t { NullReference, IndexOutOfRange, Overflow, DivideByZero, NotFinite, ArgumentOutOfRange };

Method *faultHelper(TypeSystem &types, Fault fault);
Method *classInitHelper(TypeSystem &types);
/// Every method that lowering may call although no IR names it.
std::vector<Method *> loweringHelpers(TypeSystem &types);

} // namespace monocc
