#include "frontend/import/marshalling.h"

#include "frontend/support/text.h"
#include "frontend/types/layout.h"

namespace monocc {

using namespace ir;

void emitConversion(Emitter &emit, const NativeForm &form, MarshalStep step, Value managed, Value native, Value count) {
  emit.call(form.marshaller->method("Convert"),
            std::array{managed, native, emit.integer(static_cast<int>(step)), count});
}

Expanded nativeSize(const CallSite &call) { return call.emit.integer(nativeLayoutOf(call.generic()).size); }

Expanded nativeOffset(const CallSite &call) {
  Emitter &emit = call.emit;
  Value offset = emit.integer(-1);
  for (const NativeField &field : nativeLayoutOf(call.generic()).fields)
    offset = emit.callHelper(managed::Marshalling::OffsetIfNamed,
                             {call[0], emit.string(toUtf16(field.field->name)), emit.integer(field.offset), offset});
  return offset;
}

Expanded convertFields(const CallSite &call) {
  Emitter &emit = call.emit;
  NativeLayout layout = nativeLayoutOf(call.generic());
  if (layout.isBlittable)
    return emit.callHelper(managed::Marshalling::Copy, {call[0], call[1], call[2], emit.integer(layout.size)});
  if (uint32_t count = repeatCount(*call.generic()); count > 1) {
    const NativeField &element = layout.fields.front();
    return emit.callHelper(managed::Marshalling::ConvertElements,
                           {call[0], call[1], call[2], emit.integer(count), emit.integer(element.form.size)},
                           {element.field->type(), element.form.marshaller});
  }
  for (const auto &[field, form, offset] : layout.fields) {
    uint32_t managedOffset = field->offset() - (field->owner->isValueType() ? 0 : objectDataOffset);
    std::array arguments{emit.offset(call[0], emit.integer(managedOffset), 1),
                         emit.offset(call[1], emit.integer(offset), 1), call[2], emit.integer(form.size)};
    emit.call(form.marshaller ? form.marshaller->method("Convert") : emit.types.helper(managed::Marshalling::Copy),
              arguments);
  }
  return Value{};
}

Expanded delegateThunk(const CallSite &call) {
  bool isFromNative = call.emit.constantOf(call[0]) != 0;
  Method *thunk = call.generic()->method("Invoke")->as(isFromNative ? Method::Role::DelegateFromNative
                                                                    : Method::Role::DelegateToNative);
  thunk->signature(); // What cannot be marshalled fails here, where it can still become an exception.
  return call.emit.codeAddress(thunk);
}

} // namespace monocc
