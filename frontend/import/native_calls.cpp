#include "frontend/import/native_calls.h"

#include "frontend/types/layout.h"

namespace monocc {
namespace {

using namespace ir;

constexpr uint32_t charSetMask = 6, unicodeCharSet = 4, setsLastError = 0x40;
constexpr uint32_t preservesSignature = 0x80;

/// The members of `UnmanagedType` that we act on.
enum class NativeType : uint8_t {
  Default = 0,
  Bool = 2,
  I1 = 3,
  U1 = 4,
  I2 = 5,
  U2 = 6,
  Ansi = 20,
  Utf16 = 21,
  Utf8 = 48
};

class PInvokeStub {
public:
  explicit PInvokeStub(Emitter &emit)
      : emit(emit), definition(*emit.method->definition), import(NativeImport::of(emit.method)),
        marshals(!definition.metadata().attribute(
            Token(Table::Assembly, 1), {"System.Runtime.CompilerServices", "DisableRuntimeMarshallingAttribute"})) {}

  void build() {
    if (!(definition.implFlags & preservesSignature))
      throw Unsupported("PreserveSig = false is not supported");
    emit.initializeOwnClass();
    Signature native = emit.method->flatSignature();
    native.kind = CallKind::Unmanaged;
    std::vector<Value> arguments = emit.parameters();
    for (size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = toNative(arguments[i], native.parameters[i], nativeTypeOf(i + 1));
    Type *result = native.result;
    native.result = nativeScalar(result, nativeTypeOf(0));

    Value code =
        emit.callHelper("NativeLibraries", "Resolve", {emit.address({Symbol::Kind::NativeImport, emit.method})});
    code.isNonNull = true;
    if (import.flags & setsLastError)
      emit.callHelper("Marshalling", "ClearSystemError", {});
    Value value = emit.callIndirect(code, native, arguments);
    if (import.flags & setsLastError)
      emit.callHelper("Marshalling", "SaveSystemError", {});
    // C may hold the only pointer to an array or a string where the collector does not look.
    for (Value owner : keptAlive)
      emit.call(emit.types.core("System", "GC")->method("KeepAlive"), std::array{owner});
    emit.returnValue(marshals && result->code == ElementType::Boolean ? emit.truth(value) : value);
  }

private:
  /// What `[MarshalAs]` says of a parameter, counted from 1; 0 is the result.
  NativeType nativeTypeOf(size_t sequence) const {
    const Metadata &metadata = definition.metadata();
    for (uint32_t row : metadata.list(col::methodParams, definition.token.row()))
      if (metadata.number(col::paramSequence, row) == sequence)
        if (uint32_t marshal = metadata.rowOwnedBy(col::marshalOwner, Token(Table::Param, row)))
          return metadata.blob(col::marshalType, marshal).read<NativeType>();
    return NativeType::Default;
  }

  bool isUnicode() const { return (import.flags & charSetMask) == unicodeCharSet; }

  [[noreturn]] static void refuse(Type *type) {
    throw Unsupported("marshalling '{}' in a DllImport is not supported; use LibraryImport", type->name());
  }

  Type *nativeScalar(Type *type, NativeType as) const {
    if (isBlittable(type, marshals))
      return type;
    if (type->code == ElementType::Boolean && (as == NativeType::Default || as == NativeType::Bool))
      return emit.typeFor(ElementType::I4);
    if (type->code == ElementType::Boolean && (as == NativeType::I1 || as == NativeType::U1))
      return emit.typeFor(ElementType::U1);
    if (type->code == ElementType::Char &&
        (as == NativeType::Default ? isUnicode() : as == NativeType::I2 || as == NativeType::U2))
      return type;
    refuse(type);
  }

  Value pinned(Value array) {
    keptAlive.push_back(array);
    return emit.callHelper("Marshalling", "DataOf", {array});
  }

  /// Converts an argument, and changes its type to the native one.
  Value toNative(Value value, Type *&type, NativeType as) {
    if (type->isByRef() && isBlittable(type->element, marshals))
      return value;
    if (!type->isReference()) {
      bool isBool = marshals && type->code == ElementType::Boolean;
      type = nativeScalar(type, as);
      return isBool ? emit.truth(value) : value;
    }
    Type *managed = std::exchange(type, emit.types.pointer(emit.typeFor(ElementType::Void)));
    if (managed->isVector() && isBlittable(managed->element, marshals))
      return pinned(value);
    if (managed->code == ElementType::String && (as == NativeType::Default ? isUnicode() : as == NativeType::Utf16))
      return pinned(emit.callHelper("Marshalling", "ToUtf16", {value}));
    if (managed->code == ElementType::String &&
        (as == NativeType::Default || as == NativeType::Ansi || as == NativeType::Utf8))
      return pinned(emit.callHelper("Marshalling", "ToUtf8", {value}));
    refuse(managed);
  }

  Emitter &emit;
  MethodDefinition &definition;
  NativeImport import;
  bool marshals;
  std::vector<Value> keptAlive;
};

} // namespace

void emitPInvoke(Emitter &emit) { PInvokeStub(emit).build(); }

void emitNativeEntry(Emitter &emit) {
  requireUnmanagedTypes(emit.method->flatSignature());
  // An exception must not unwind through C frames, so it stops here.
  BlockId guarded = emit.newBlock(0), handler = emit.newBlock();
  emit.function.clauses.push_back({Clause::Catch, noClause, emit.typeFor(ElementType::Object), handler});
  emit.callHelper("Native", "monocc_thread_attach", {});
  emit.jump(guarded);
  emit.current = guarded;
  emit.returnValue(emit.call(emit.method->as(Method::Role::Declared), emit.parameters()));
  emit.current = handler;
  bool isForHost = emit.method->role == Method::Role::HostEntry;
  emit.callHelper("Exceptions", isForHost ? "ReportToHost" : "Unhandled", {emit.emit({Op::Caught, Kind::Object})});
  Type *result = emit.method->signature().result;
  emit.returnValue(result->isVoid() ? Value{} : emit.zero(result));
}

void requireUnmanagedTypes(const Signature &signature) {
  auto require = [](Type *type) {
    if (!type->isByRef() && type->storage().hasReferences)
      throw Unsupported("marshalling '{}' through a function pointer is not supported", type->name());
  };
  require(signature.result);
  std::ranges::for_each(signature.parameters, require);
}

} // namespace monocc
