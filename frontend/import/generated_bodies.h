#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// The body of a method that has no IL, or whose IL is not to be used; nothing for any other method.
std::optional<ir::Draft> generateBody(BodyProvider &provider, Method *method);

/// A body that calls a method of the runtime's `Faults` with the method's name and the reason.
ir::Draft throwingBody(BodyProvider &provider, Method *method, const std::string &reason,
                       ManagedHelper fault = managed::Faults::Unsupported);

} // namespace monocc
