#pragma once

#include "frontend/types/method.h"

namespace monocc {

/// The types that a generic parameter is constrained to, in terms of its owner's own parameters.
std::vector<Type *> constraintsOf(Type *parameter);

/// The index of the first argument that its parameter does not allow. The context holds the arguments.
std::optional<int32_t> findViolation(TypeList parameters, TypeList arguments, const GenericContext &context);

} // namespace monocc
