#pragma once

#include "frontend/import/emitter.h"

namespace monocc {

/// Gives the body of a method marked `[UnsafeAccessor]`; false, and nothing, for any other.
bool emitUnsafeAccessor(Emitter &emit);

} // namespace monocc
