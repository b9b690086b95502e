#pragma once

#include "frontend/metadata/application.h"

namespace monocc {

/// Whether the program or one of its packages names `EventListener`, or the program itself `EventSource`. Nothing
/// outside the process can listen, so any other program is spared the cost of its event sources.
bool listensToEvents(const Application &application);

} // namespace monocc
