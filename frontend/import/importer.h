#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// Turns a method's IL into IR, leaving out the branches that constants rule out.
ir::Draft importIl(BodyProvider &provider, Method *method);

} // namespace monocc
