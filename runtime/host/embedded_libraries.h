#pragma once

#include "contract/records.h"

namespace monocc::runtime {

/// Loads a new copy of a library that the executable carries inside itself. Null if the system will not.
void *openEmbedded(const EmbeddedLibrary &library);

} // namespace monocc::runtime
