// What a RuntimeMethodHandle and a RuntimeFieldHandle point to. runtime/managed/reflection/Mirror.cs has the layouts.
#pragma once

#include "reflection/type_lists.h"

namespace monocc::reflection {

struct MethodHandle {
  Method *method;
  runtime::TypeRecord *owner;
  const char *name;
  uint32_t token, attributes, implAttributes;
  int32_t slot;  ///< In the table that reflection sees, or `noSlot`.
  uint32_t next; ///< The index of the owner's next method.
  uint32_t isGenericDefinition;
  RecordList arguments;
  /// What `Invoke` calls, and the thunk that it calls it through, once they have been asked for.
  void *code, *invoker;
  /// The managed side's memory of the last virtual call: a pair of a receiver's type and the override.
  const void *lastOverride;

  static constexpr int32_t noSlot = INT32_MAX;
};

struct FieldHandle {
  Field *field;
  runtime::TypeRecord *owner;
  const char *name;
  uint32_t token, attributes;
};

/// The one handle of the member.
MethodHandle *handleOf(RunningProgram &program, Method *method);
FieldHandle *handleOf(RunningProgram &program, Field *field);

} // namespace monocc::reflection
