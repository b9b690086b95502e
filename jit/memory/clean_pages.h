#pragma once

namespace monocc {

/// Unmaps the pages of code and constants in the file that holds the JIT. They stay in the kernel's cache, and the next
/// touch maps them again. Most of them served only the program's start, or a compilation that is over.
void releaseCleanPages();

} // namespace monocc
