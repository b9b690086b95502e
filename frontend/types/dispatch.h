#pragma once

#include "frontend/types/method.h"

namespace monocc {

/// The method that fills each virtual slot of a class or value type. A base class's slots come first.
const std::vector<MethodDefinition *> &vtableOf(Type *type);

/// The slot of a virtual method of a class.
uint32_t vtableSlot(Method *method);

/// Whether a call finds its target by the method's key, as interface and generic virtual calls do, or else by its slot.
inline bool isDispatchedByKey(const Method *method) { return method->owner->isInterface() || method->isGeneric(); }

/// The method that runs when `declared`, which may be a static virtual, is called on exactly `receiver`.
/// Null if there is none, or more than one. A thunk, if it is for each object to say.
Method *resolveVirtual(Type *receiver, Method *declared);

/// The address that dispatch stores for a method: its unboxing thunk if it is an instance method of a value type.
Method *entryForObjects(Method *method);

/// The override of `Object.Finalize`, or null.
Method *finalizerOf(Type *type);

} // namespace monocc
