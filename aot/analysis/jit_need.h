#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// Why a closed executable in which the method can run may lack something, as a clause that names the call. Nothing if
/// the build can follow all that the method asks of reflection.
std::optional<std::string> whyJitIsNeeded(Method *method, BodyProvider &provider);

} // namespace monocc
