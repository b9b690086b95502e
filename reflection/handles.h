#pragma once

#include "reflection/type_lists.h"

namespace monocc::reflection {

/// The one handle of the member.
MethodHandle *handleOf(RunningProgram &program, Method *method);
/// For a dynamic method that has gone.
void forgetHandleOf(Method *method);
FieldHandle *handleOf(RunningProgram &program, Field *field);

} // namespace monocc::reflection
