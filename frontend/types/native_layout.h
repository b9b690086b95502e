// What managed values look like to C under runtime marshalling, and which of runtime/managed/marshalling converts each.
#pragma once

#include "frontend/types/method.h"

namespace monocc {

struct NativeForm {
  Type *marshaller = nullptr; ///< Null if C takes the value as it is.
  uint32_t size = 0, alignment = 1;
  uint32_t elementSize = 0; ///< Of an array that lies within its owner.
  bool isStruct = false;    ///< It, or each of its elements, is converted field by field.
};

struct NativeField {
  Field *field;
  NativeForm form;
  uint32_t offset;
};

/// Of a struct, or of a class with a layout, whose base classes' fields come first.
struct NativeLayout {
  std::vector<NativeField> fields;
  uint32_t size = 0, alignment = 1;
  bool isBlittable = true;
};
NativeLayout nativeLayoutOf(Type *type);

struct NativeParameter {
  Type *managed; ///< What a byref refers to.
  Type *carrier; ///< A blittable type that C passes as it does the native form.
  NativeForm form;
  bool isByRef, isIn, isOut;
  /// C may have the address of the data itself, so a call to C needs no copy.
  bool canBePinned = false;
  /// The length of an array that comes from C is this plus the value of that parameter.
  uint32_t fixedCount = 0;
  std::optional<uint32_t> countParameter;
};

/// Whether the assembly's calls to C convert values, as they do unless it has `[DisableRuntimeMarshalling]`.
bool usesMarshalling(const Assembly &assembly);

struct NativeCall {
  /// Of a P/Invoke, or of a delegate's `Invoke`.
  explicit NativeCall(Method *method);
  /// Of a call that the assembly makes through an unmanaged function pointer.
  NativeCall(const Signature &signature, const Assembly &caller);

  std::vector<NativeParameter> parameters;
  NativeParameter result;
  bool setsLastError = false;
  /// C returns an HRESULT, and the result through one more parameter.
  bool returnsStatus = false;

  Signature signature() const;
};

/// Whether `Marshal` can be asked about the type: a delegate, or a struct or class that has a layout.
bool needsMarshaller(Type *type);
/// The method that answers for such a type.
Method *marshallerFor(Type *type);

} // namespace monocc
