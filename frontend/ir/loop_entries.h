// On-stack replacement. Quick code counts the turns of its loops, and after many it calls a *loop entry*: a method that
// takes over its locals and does the rest of its work, and that is always optimised.
#pragma once

#include "frontend/ir/function.h"

namespace monocc::ir {

/// The heads of the loops that can have an entry, in the order of their numbers.
std::vector<BlockId> enterableLoops(const Function &body);

/// The body of a loop entry, from that of its method. Its one argument lists the addresses of that method's locals.
Function loopEntryBody(const Function &body, Method *entry);

} // namespace monocc::ir
