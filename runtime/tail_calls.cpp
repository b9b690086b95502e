// What runtime/managed/TailCalls.cs cannot say in C#. `monocc_tail_jump` is in arch/.
#include "contract/helpers.h"

namespace {

thread_local void *probedSite;

/// Stands in for a method of any signature, to learn where that would return to.
[[gnu::noinline]] void probe() { probedSite = __builtin_return_address(0); }

} // namespace

extern "C" {

void *monocc_tail_probe() { return reinterpret_cast<void *>(probe); }
void *monocc_tail_site() { return probedSite; }
}
