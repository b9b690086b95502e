#pragma once

#include "frontend/import/emitter.h"

namespace monocc {

/// Whether a `tail.` call may need stack space that its caller does not have, and so cannot be a jump.
bool needsTrampoline(const Emitter &emit, const ir::Instruction &call);

/// Emits such a call by way of runtime/managed/TailCalls.cs, which makes it without the stack growing.
Value emitTrampolinedCall(Emitter &emit, const ir::Instruction &call, Values arguments);

} // namespace monocc
