#pragma once

#include "frontend/import/expansions.h"
#include "frontend/types/native_layout.h"

namespace monocc {

/// As `Step` in runtime/managed/marshalling/Marshallers.cs.
enum class MarshalStep : uint8_t { ToNative, FromNative, Free, CopyBack, WriteBack };

/// Calls the form's marshaller with the two addresses.
void emitConversion(Emitter &emit, const NativeForm &form, MarshalStep step, Value managed, Value native, Value count);

// What the marshallers ask the compiler. runtime/managed/Compiler.cs declares each.
Expanded nativeSize(const CallSite &call);
Expanded nativeOffset(const CallSite &call);
Expanded convertFields(const CallSite &call);
Expanded delegateThunk(const CallSite &call);

} // namespace monocc
