#pragma once

#include "frontend/types/method.h"

namespace monocc {

/// The ways in which reflection enters a method. runtime/managed/reflection/Handles.cs has the same list.
enum class Entrance : uint8_t {
  Direct,
  ForObjects,      ///< A value type's receiver is boxed, and a string's constructor returns the string.
  Virtual,         ///< The receiver's override.
  Pointer,         ///< What `ldftn` gives.
  DelegateOpen,    ///< Of `Invoke`.
  DelegatePacking, ///< Of `Invoke`.
};

Method *entranceOf(Method *method, Entrance entrance);

/// A function pointer type that stands for all the flattened signatures which pass alike.
Type *shapeOf(Signature signature);

/// The thunk that calls the method with arguments from an array of pointers. Methods that pass alike share one.
Method *invokerOf(Method *method);

} // namespace monocc
