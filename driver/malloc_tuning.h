#pragma once

namespace monocc {

/// Sets the C library's allocator up for a build. It may start the process again, so it comes before any other work.
void tuneMallocForBuilding(char **argv);

} // namespace monocc
