#pragma once

#include "contract/helper_table.h"

namespace monocc {

/// The methods that lowering may call although no method IR names them, so every program must have them.
constexpr ManagedHelper implicitHelpers[] = {managed::ClassInit::Run,
                                             managed::Faults::NullReference,
                                             managed::Faults::IndexOutOfRange,
                                             managed::Faults::Overflow,
                                             managed::Faults::DivideByZero,
                                             managed::Faults::NotFinite,
                                             managed::Faults::ArgumentOutOfRange};

} // namespace monocc
