#pragma once

#include <thread>

namespace monocc {

/// Sets the C library's allocator up for a build. It may start the process again, so it comes before any other work.
void tuneMallocForBuilding(char **argv);

/// The analysis has only the first thread, which would spend much of its time waiting for the kernel to clear fresh
/// pages. This thread has that done ahead of it.
[[nodiscard]] std::jthread startPreparingHeap();

} // namespace monocc
