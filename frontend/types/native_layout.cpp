#include "frontend/types/native_layout.h"

#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/scalars.h"
#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

constexpr std::string_view interop = "System.Runtime.InteropServices";

/// The members of `UnmanagedType` that we act on.
// clang-format off
enum class NativeType : uint8_t {
  Default = 0, Bool = 2, I1 = 3, U1 = 4, I2 = 5, U2 = 6, Currency = 15, BStr = 19, Ansi = 20, Utf16 = 21, PlatformText = 22,
  InlineText = 23, Struct = 27, InlineArray = 30, VariantBool = 37, FunctionPointer = 38, ArrayPointer = 42,
  StructPointer = 43, Custom = 44, Utf8 = 48, Unspecified = 0x50,
};
// clang-format on

/// What `[MarshalAs]` says of a field or a parameter (ECMA-335 II.23.4), and the character set around it.
struct Directive {
  Directive(const Metadata &metadata, Token owner, bool isUnicode) : isUnicode(isUnicode) {
    uint32_t row = owner ? metadata.rowOwnedBy(col::marshalOwner, owner) : 0;
    if (!row)
      return;
    ByteReader blob = metadata.blob(col::marshalType, row);
    auto next = [&] { return blob.atEnd() ? std::nullopt : std::optional(blob.compressed()); };
    kind = blob.read<NativeType>();
    if (kind == NativeType::InlineText || kind == NativeType::InlineArray)
      count = next().value_or(0);
    if (kind == NativeType::InlineArray || kind == NativeType::ArrayPointer)
      elementKind = static_cast<NativeType>(next().value_or(0));
    if (kind == NativeType::ArrayPointer) {
      countParameter = next();
      count = next().value_or(0);
      if (next() == 0) // A flag: the parameter's number was only there to pad.
        countParameter.reset();
    }
  }

  Directive ofElement() const {
    Directive element = *this;
    element.kind = elementKind == NativeType::Unspecified ? NativeType::Default : elementKind;
    return element;
  }

  bool isOneOf(std::initializer_list<NativeType> kinds) const { return std::ranges::count(kinds, kind) > 0; }
  bool wantsUtf16() const {
    return kind == NativeType::Default ? isUnicode : isOneOf({NativeType::Utf16, NativeType::PlatformText});
  }

  bool isUnicode;
  NativeType kind = NativeType::Default, elementKind = NativeType::Default;
  uint32_t count = 0;
  std::optional<uint32_t> countParameter;
};

[[noreturn]] void refuse(Type *type) {
  throw Unsupported("marshalling '{}' in this way is not supported", type->name());
}

Type *runtimeType(TypeSystem &types, std::string_view name, std::initializer_list<Type *> arguments = {}) {
  return types.instantiate(*types.runtimeLibrary().definedType({"Monocc.Runtime.Marshallers", name}), arguments);
}

bool derivesFrom(Type *type, std::string_view name) {
  return type->code == ElementType::Class && type->ancestor(type->system.core(interop, name)->definition);
}

NativeForm converted(Type *type, std::string_view marshaller, uint32_t size,
                     std::initializer_list<Type *> arguments = {}) {
  return {runtimeType(type->system, marshaller, arguments), size, size};
}

Type *marshallerOf(Type *type, const NativeForm &form) {
  return form.marshaller ? form.marshaller : runtimeType(type->system, "Same`1", {type});
}

NativeForm textForm(Type *type, const Directive &as) {
  using enum NativeType;
  if (as.kind == InlineText) {
    uint32_t unit = as.isUnicode ? 2 : 1;
    return {runtimeType(type->system, as.isUnicode ? "InlineUtf16" : "InlineUtf8"), unit * as.count, unit};
  }
  if (!as.isOneOf({Default, BStr, Ansi, Utf16, PlatformText, Utf8}))
    refuse(type);
  return converted(type, as.kind == BStr ? "BasicString" : as.wantsUtf16() ? "Utf16String" : "Utf8String", pointerSize);
}

/// The form that a value has as a field, as an element, or behind a byref.
NativeForm formOf(Type *type, const Directive &as) {
  using enum NativeType;
  if (as.kind == Currency && type->is("System", "Decimal"))
    return converted(type, "Currency", sizeof(int64_t));
  if (as.isOneOf({Custom, Currency}))
    refuse(type);
  switch (type->underlying()->code) {
  case ElementType::Boolean:
    return as.isOneOf({I1, U1})     ? converted(type, "ByteBool", 1)
           : as.kind == VariantBool ? converted(type, "VariantBool", 2)
                                    : converted(type, "IntBool", 4);
  case ElementType::Char:
    if (as.kind == Default ? !as.isUnicode : as.isOneOf({I1, U1}))
      return converted(type, "AnsiChar", 1);
    break;
  case ElementType::String: return textForm(type, as);
  default: break;
  }
  if (type->isPointer() || type->underlying()->isPrimitive() || type->isVoid())
    return {nullptr, type->storage().size, type->storage().alignment};
  if (type->isDelegate() && type->arguments.empty())
    return converted(type, "DelegateOf`1", pointerSize, {type});
  if (derivesFrom(type, "SafeHandle") || derivesFrom(type, "CriticalHandle"))
    return converted(type, "HandleOf`1", pointerSize, {type});
  if (type->is("System", "DateTime"))
    return converted(type, "OleDate", sizeof(double));
  if (type->isVector() && as.kind == InlineArray) {
    NativeForm element = formOf(type->element, as.ofElement());
    return {runtimeType(type->system, "InlineArrayOf`2", {type->element, marshallerOf(type->element, element)}),
            element.size * as.count, element.alignment, element.size, element.isStruct};
  }
  NativeLayout layout = nativeLayoutOf(type);
  if (layout.isBlittable && type->isValueType())
    return {nullptr, type->storage().size, type->storage().alignment};
  return {runtimeType(type->system, type->isValueType() ? "StructOf`1" : "ClassOf`1", {type}), layout.size,
          layout.alignment, 0, true};
}

Type *integerOf(TypeSystem &types, uint32_t size) {
  using enum ElementType;
  return types.primitive(size == 1 ? U1 : size == 2 ? I2 : size == 4 ? I4 : I8);
}

void addNativeScalars(Type *type, const NativeForm &form, uint32_t offset, std::vector<Scalar> &scalars) {
  if (!form.marshaller) {
    for (Scalar scalar : scalarsOf(type))
      scalars.push_back({offset + scalar.offset, scalar.type});
  } else if (type->isVector()) {
    Type *marshaller = form.marshaller->arguments[1];
    NativeForm element{marshaller == marshallerOf(type->element, {}) ? nullptr : marshaller, form.elementSize,
                       form.alignment, 0, form.isStruct};
    for (uint32_t at = 0; at < form.size; at += element.size)
      addNativeScalars(type->element, element, offset + at, scalars);
  } else if (type->is("System", "DateTime")) {
    scalars.push_back({offset, type->system.primitive(ElementType::R8)});
  } else if (form.isStruct) {
    NativeLayout layout = nativeLayoutOf(type);
    if (layout.fields.empty())
      return;
    uint32_t stride = layout.fields[0].form.size;
    uint32_t count = type->isValueType() ? impliedCount(type, layout.size, layout.fields[0].offset, stride) : 1;
    for (uint32_t index = 0; index < count; ++index)
      for (const NativeField &field : layout.fields)
        addNativeScalars(field.field->type(), field.form, offset + index * stride + field.offset, scalars);
  } else {
    for (uint32_t at = 0; at < form.size; at += form.alignment)
      scalars.push_back({offset + at, integerOf(type->system, form.alignment)});
  }
}

bool holdsVector(Type *type) {
  return simdSize(*type) || (type->code == ElementType::ValueType &&
                             std::ranges::any_of(type->instanceFields(), holdsVector, &Field::type));
}

Type *repeated(Type *part, uint32_t count) {
  return count == 1
             ? part
             : runtimeType(part->system, "Pair`2", {repeated(part, count / 2), repeated(part, count - count / 2)});
}

Type *wordsFor(TypeSystem &types, uint32_t size) {
  return repeated(types.primitive(ElementType::I8), alignUp(size, pointerSize) / pointerSize);
}

Type *systemVCarrier(TypeSystem &types, std::span<const Scalar> scalars, uint32_t size) {
  std::optional<std::vector<bool>> isReal = findRealEightbytes(scalars, size);
  auto part = [&](size_t index) {
    return isReal ? types.primitive((*isReal)[index] ? ElementType::R8 : ElementType::I8)
                  : runtimeType(types, "MemoryWord");
  };
  return size <= pointerSize ? part(0) : runtimeType(types, "Pair`2", {part(0), part(1)});
}

Type *carrierOf(Type *type, const NativeForm &form, bool isByRef) {
  constexpr uint32_t vectorRegisterSize = 16;
  TypeSystem &types = type->system;
  bool isArm = types.application.processor == &arm64;
  uint32_t largestInRegisters = isArm ? maxHomogeneousCount * vectorRegisterSize : maxEightbytesSize;
  // C has vector registers for it, and CoreCLR either refuses it or may pass it where C does not look.
  if (!isByRef && holdsVector(type) && type->layout().size <= largestInRegisters)
    refuse(type);
  if (!form.marshaller)
    return type;
  if (type->isValueType() && !form.isStruct && !type->is("System", "DateTime"))
    return integerOf(types, form.size);
  if (form.size > largestInRegisters || isByRef || type->isReference())
    return wordsFor(types, form.size);

  std::vector<Scalar> scalars;
  addNativeScalars(type, form, 0, scalars);
  if (!isArm)
    return systemVCarrier(types, scalars, form.size);
  auto [real, count] = findHomogeneousReals(type, scalars, form.size);
  return count > 0 && count <= maxHomogeneousCount ? repeated(real, count) : wordsFor(types, form.size);
}

/// Some types are passed as a pointer to what they would be as a field, or have no form as a field at all.
void chooseForm(NativeParameter &parameter, const Directive &as) {
  using enum NativeType;
  Type *type = parameter.managed;
  bool isBorrowed = !parameter.isByRef && parameter.isIn;
  if (as.isOneOf({InlineText, InlineArray, Custom}) || type->isNullable())
    refuse(type);
  if (type->isArray() && as.isOneOf({Default, ArrayPointer}) && !type->element->isArray()) {
    NativeForm element = formOf(type->element, as.ofElement());
    if (element.marshaller && !type->isVector())
      refuse(type);
    parameter.form =
        converted(type, "ArrayPointer`2", pointerSize, {type->element, marshallerOf(type->element, element)});
    parameter.canBePinned = !element.marshaller && !parameter.isByRef;
  } else if (type->is("System.Text", "StringBuilder") && !parameter.isByRef) {
    parameter.form = converted(type, as.wantsUtf16() ? "Utf16Builder" : "Utf8Builder", pointerSize);
  } else if (isBorrowed && derivesFrom(type, "SafeHandle")) {
    parameter.form = converted(type, "BorrowedHandle", pointerSize);
  } else if (isBorrowed && type->is(interop, "HandleRef")) {
    parameter.form = converted(type, "WrappedHandle", pointerSize);
    parameter.carrier = type->system.primitive(ElementType::I);
  } else if (type->code == ElementType::Class && hasLayout(*type)) {
    parameter.form = converted(type, "ClassPointer`1", pointerSize, {type});
    parameter.canBePinned = nativeLayoutOf(type).isBlittable && !parameter.isByRef;
  } else {
    parameter.form = formOf(type, as);
  }
  if (!parameter.carrier)
    parameter.carrier = carrierOf(type, parameter.form, parameter.isByRef);
}

/// Where a call's types and directives come from.
struct Declaration {
  const Signature &signature;
  const Assembly &assembly;
  Method *method = nullptr; ///< A function pointer has none, and so no directives.
  bool isUnicode = false;
  bool marshals = usesMarshalling(assembly);
};

/// Parameters count from 1, and 0 is the result.
NativeParameter describe(const Declaration &declaration, uint32_t sequence) {
  constexpr uint32_t inFlag = 1, outFlag = 2;
  const auto &[signature, assembly, method, isUnicode, marshals] = declaration;
  const Metadata &metadata = assembly.metadata;
  Token token;
  if (method)
    for (uint32_t row : metadata.list(col::methodParams, method->definition->token.row()))
      if (metadata.number(col::paramSequence, row) == sequence)
        token = {Table::Param, row};
  Type *type = sequence ? signature.parameters[sequence - 1] : signature.result;
  bool isByRef = type->isByRef() && sequence != 0;
  uint32_t flags = token ? metadata.number(col::paramFlags, token.row()) & (inFlag | outFlag) : 0;
  if (flags == 0)
    flags = isByRef || type->is("System.Text", "StringBuilder") ? inFlag | outFlag : inFlag;

  NativeParameter parameter{isByRef ? type->element : type, nullptr, {}, isByRef};
  parameter.isIn = sequence != 0 && (!isByRef || (flags & inFlag));
  parameter.isOut = sequence == 0 || (flags & outFlag);
  if (!marshals) {
    if (parameter.managed->storage().hasReferences)
      refuse(type);
    parameter.carrier = carrierOf(parameter.managed, {}, isByRef);
    return parameter;
  }
  Directive as(metadata, token, isUnicode);
  if (as.kind == NativeType::StructPointer && type->isValueType())
    refuse(type);
  if (as.kind == NativeType::Custom && parameter.managed->isReference()) {
    // The marshaller is told the parameter's row in place of a count, and reads the directive for itself.
    parameter.form = converted(type, "Custom`1", pointerSize, {method->owner});
    parameter.carrier = type->system.primitive(ElementType::I8);
    parameter.fixedCount = token.row();
    return parameter;
  }
  chooseForm(parameter, as);
  parameter.fixedCount = as.count;
  parameter.countParameter = as.countParameter;
  if (as.countParameter >= signature.parameters.size())
    metadata.fail(fmt::format("a SizeParamIndex of '{}' names no parameter", method->name()));
  return parameter;
}

void describeAll(const Declaration &declaration, NativeCall &call) {
  call.result = describe(declaration, 0);
  for (uint32_t sequence = 1; sequence <= declaration.signature.parameters.size(); ++sequence)
    call.parameters.push_back(describe(declaration, sequence));
}

/// Gives the value of a named argument of `[UnmanagedFunctionPointer]`, all of which are fields of type bool or enum.
uint32_t delegateOption(Type *type, std::string_view wanted) {
  constexpr uint8_t enumTag = 0x55;
  std::optional<ByteReader> blob = type->definition->assembly.metadata.attribute(
      type->definition->token, {interop, "UnmanagedFunctionPointerAttribute"});
  if (!blob)
    return 0;
  blob->take(4); // The calling convention.
  for (auto count = blob->read<uint16_t>(); count > 0; --count) {
    bool isEnum = blob->take(2)[1] == enumTag;
    if (isEnum)
      blob->take(blob->compressed());
    std::string_view name = asText(blob->take(blob->compressed()));
    uint32_t value = isEnum ? blob->read<uint32_t>() : blob->read<uint8_t>();
    if (name == wanted)
      return value;
  }
  return 0;
}

bool holdsDecimal(Type *type) {
  return type->is("System", "Decimal") || (type->code == ElementType::ValueType &&
                                           std::ranges::any_of(type->instanceFields(), holdsDecimal, &Field::type));
}

/// Where the fields go when they are copied one by one.
NativeLayout copiedLayoutOf(Type *type) {
  constexpr uint32_t stringFormatMask = 0x30000, unicodeClass = 0x10000;
  if (!hasLayout(*type))
    refuse(type);
  TypeSystem::Recursion guard(*type);
  const Metadata &metadata = type->definition->assembly.metadata;
  bool hasBase = !type->isValueType() && type->base()->code != ElementType::Object;
  NativeLayout layout = hasBase ? copiedLayoutOf(type->base()) : NativeLayout();
  uint32_t flags = type->definition->flags, start = layout.size;
  DeclaredLayout declared(*type);
  layout.alignment = std::min(layout.alignment, declared.packing);

  for (Field *field : type->instanceFields()) {
    NativeForm form = formOf(field->type(), {metadata, field->token, (flags & stringFormatMask) == unicodeClass});
    uint32_t alignment = std::min(form.alignment, declared.packing);
    uint32_t offset =
        flags & TypeFlags::explicitLayout
            ? start + metadata.number(col::fieldOffset, metadata.rowOwnedBy(col::fieldOffsetOwner, field->token))
            : alignUp(layout.size, alignment);
    layout.fields.push_back({field, form, offset});
    layout.size = std::max(layout.size, offset + form.size * repeatCount(*type));
    layout.alignment = std::max(layout.alignment, alignment);
    // CoreCLR copies a decimal, which shows only in a class, whose fields it may have placed otherwise.
    layout.isBlittable &= !form.marshaller && (type->isValueType() || !holdsDecimal(field->type()));
  }
  if (declared.size)
    layout.size = std::max(layout.size, start + declared.size);
  else if (repeatCount(*type) == 1)
    layout.size = alignUp(layout.size, layout.alignment);
  return layout;
}

} // namespace

NativeLayout nativeLayoutOf(Type *type) {
  NativeLayout layout = copiedLayoutOf(type);
  // C sees such a value where it lies.
  if (layout.isBlittable) {
    uint32_t origin = type->isValueType() ? 0 : objectDataOffset;
    layout.size = type->layout().size - origin;
    for (NativeField &field : layout.fields)
      field.offset = field.field->offset() - origin;
  }
  if (!layout.isBlittable || !(type->definition->flags & TypeFlags::explicitLayout))
    layout.size = std::max(layout.size, 1U);
  return layout;
}

bool usesMarshalling(const Assembly &assembly) {
  return !assembly.metadata.attribute(Token(Table::Assembly, 1),
                                      {"System.Runtime.CompilerServices", "DisableRuntimeMarshallingAttribute"});
}

NativeCall::NativeCall(const Signature &signature, const Assembly &caller) { describeAll({signature, caller}, *this); }

NativeCall::NativeCall(Method *method) {
  constexpr uint32_t charSetMask = 6, unicodeImport = 4, unicodeCharSet = 3, lastErrorFlag = 0x40, preserveSig = 0x80;
  const Metadata &metadata = method->definition->metadata();
  bool isUnicode = false;
  if (method->hasFlag(MethodFlags::pinvoke)) {
    uint32_t flags =
        metadata.number(col::importFlags, metadata.rowOwnedBy(col::importOwner, method->definition->token));
    isUnicode = (flags & charSetMask) == unicodeImport;
    setsLastError = flags & lastErrorFlag;
    returnsStatus = !method->hasImplFlag(preserveSig);
  } else {
    isUnicode = delegateOption(method->owner, "CharSet") == unicodeCharSet;
    setsLastError = delegateOption(method->owner, "SetLastError");
  }
  describeAll({method->signature(), method->definition->owner.assembly, method, isUnicode}, *this);
}

Signature NativeCall::signature() const {
  TypeSystem &types = result.managed->system;
  Type *address = types.byRef(types.primitive(ElementType::U1));
  Signature native{.result = result.carrier, .kind = CallKind::Unmanaged};
  for (const NativeParameter &parameter : parameters)
    native.parameters.push_back(parameter.isByRef || parameter.canBePinned ? address : parameter.carrier);
  if (returnsStatus && !std::exchange(native.result, types.primitive(ElementType::I4))->isVoid())
    native.parameters.push_back(address);
  return native;
}

bool needsMarshaller(Type *type) {
  return type->isNamed() && type->arguments.empty() && !type->isVoid() && !type->isByRefLike() &&
         (type->isDelegate() || hasLayout(*type));
}

Method *marshallerFor(Type *type) {
  return type->system.helper(
      type->isDelegate() ? managed::Marshalling::DescribeDelegate : managed::Marshalling::DescribeLayout, {type});
}

} // namespace monocc
