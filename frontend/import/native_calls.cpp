// Stubs between managed code and C. Each argument that needs it has a temporary for its native form, and a marshaller,
// which types/native_layout.cpp chose, moves the value between the two.
#include "frontend/import/native_calls.h"

#include "frontend/import/marshalling.h"
#include "frontend/types/layout.h"

namespace monocc {
namespace {

using namespace ir;
using Step = MarshalStep;

/// An array's length, as the directive gives it; else 1, as under CoreCLR. `valueOf` reads another parameter.
template <class Read> Value countOf(Emitter &emit, const NativeParameter &parameter, Read valueOf) {
  if (!parameter.countParameter)
    return emit.integer(std::max<uint32_t>(parameter.fixedCount, 1));
  return emit.binary(Op::Add, emit.convert(valueOf(*parameter.countParameter), ElementType::I4),
                     emit.integer(parameter.fixedCount));
}

uint16_t transitionFor(const Emitter &emit) {
  bool isSuppressed =
      emit.method->hasFlag(MethodFlags::pinvoke) &&
      emit.method->definition->hasAttribute({"System.Runtime.InteropServices", "SuppressGCTransitionAttribute"});
  return emit.provider.options.isFreestanding || isSuppressed ? 0 : LeavesManagedCode;
}

/// Marks what has been emitted since `first`.
void markAsGlue(Emitter &emit, ValueId first, std::optional<Op> except = std::nullopt) {
  for (ValueId id = first; id < emit.function.instructions.size(); ++id)
    if (Instruction &instruction = emit.function.instructions[id]; instruction.op != except)
      instruction.flags |= Glue;
}

/// Brings a thread that C has called on into managed code, and takes it back. Freestanding code has no such states.
class EntryFromNative {
public:
  explicit EntryFromNative(Emitter &emit) : emit(emit) {
    if (emit.provider.options.isFreestanding)
      return;
    Value previous = emit.call(emit.types.helper(native::monocc_enter_from_native), {});
    ValueId first = emit.function.instructions.size();
    emit.storeLocal(*(state = emit.newLocal(emit.typeFor(ElementType::U))), previous);
    markAsGlue(emit, first);
  }

  void returnValue(Value result) {
    ValueId first = emit.function.instructions.size();
    if (state) {
      // LLVM could otherwise put off reading an array's length until the array is no longer safe from the collector.
      if (Type *type = emit.method->flatSignature().result; !type->isVoid())
        emit.store(type, emit.localAddress(emit.newLocal(type)), result, Volatile);
      emit.call(emit.types.helper(native::monocc_return_to_native), std::array{emit.loadLocal(*state)});
    }
    markAsGlue(emit, first);
    emit.returnValue(result);
  }

private:
  Emitter &emit;
  std::optional<uint32_t> state;
};

class CallToNative {
public:
  /// The arguments are in the locals from `firstLocal` on.
  CallToNative(Emitter &emit, NativeCall call, uint32_t firstLocal)
      : emit(emit), call(std::move(call)), firstLocal(firstLocal) {}

  Value build(Value code) {
    std::vector<Value> arguments;
    arguments.reserve(call.parameters.size() + 1);
    for (uint32_t index = 0; index < call.parameters.size(); ++index)
      arguments.push_back(pass(index));
    bool hasResult = !call.result.managed->isVoid();
    uint32_t result = hasResult ? newZero(call.result.carrier) : 0;
    if (call.returnsStatus && hasResult)
      arguments.push_back(emit.localAddress(result));

    code.isNonNull = true;
    if (call.setsLastError)
      emit.callHelper(managed::Marshalling::ClearSystemError, {});
    Value value = emit.callIndirect(code, call.signature(), arguments, transitionFor(emit));
    if (call.setsLastError)
      emit.callHelper(managed::Marshalling::SaveSystemError, {});
    if (hasResult && !call.returnsStatus)
      emit.storeLocal(result, value);

    // The result may point into an argument, so it is converted before they are freed.
    std::optional<Value> taken =
        call.result.form.marshaller && !call.returnsStatus ? std::optional(take(result)) : std::nullopt;
    for (uint32_t index = 0; index < call.parameters.size(); ++index)
      finish(index);
    if (call.returnsStatus)
      emit.callHelper(managed::Marshalling::CheckStatus, {value});
    return taken ? *taken : hasResult ? take(result) : Value{};
  }

private:
  /// A call through a function pointer may be in a loop, so it is not enough to clear the local on entry.
  uint32_t newZero(Type *type) {
    uint32_t local = emit.newLocal(type);
    emit.storeLocal(local, emit.zero(type));
    return local;
  }

  Value placeOf(uint32_t index) {
    return call.parameters[index].isByRef ? emit.loadLocal(firstLocal + index) : emit.localAddress(firstLocal + index);
  }

  void convert(Step step, const NativeParameter &parameter, Value managed, uint32_t native) {
    Value count = countOf(emit, parameter,
                          [&](uint32_t other) { return emit.load(call.parameters[other].managed, placeOf(other)); });
    emitConversion(emit, parameter.form, step, managed, emit.localAddress(native), count);
  }

  Value pass(uint32_t index) {
    const NativeParameter &parameter = call.parameters[index];
    temporaries.push_back(0);
    if (!parameter.form.marshaller)
      return emit.loadLocal(firstLocal + index);
    if (parameter.canBePinned)
      return emit.callHelper(parameter.managed->isArray() ? managed::Marshalling::ElementsOf
                                                          : managed::Marshalling::FieldsOf,
                             {emit.loadLocal(firstLocal + index)});
    uint32_t native = temporaries.back() = newZero(parameter.carrier);
    if (parameter.isIn)
      convert(Step::ToNative, parameter, placeOf(index), native);
    return parameter.isByRef ? emit.localAddress(native) : emit.loadLocal(native);
  }

  void finish(uint32_t index) {
    const NativeParameter &parameter = call.parameters[index];
    if (parameter.form.marshaller && !parameter.canBePinned) {
      if (parameter.isOut && (parameter.isByRef || parameter.managed->isReference()))
        convert(parameter.isByRef ? Step::FromNative : Step::CopyBack, parameter, placeOf(index), temporaries[index]);
      convert(Step::Free, parameter, placeOf(index), temporaries[index]);
    }
    // C may hold the only pointer to the object, or to a delegate's trampoline, where the collector does not look.
    if (parameter.isByRef || parameter.managed->storage().hasReferences) {
      Value holder = parameter.managed->isValueType() ? placeOf(index) : emit.loadLocal(firstLocal + index);
      emit.call(emit.types.core("System", "GC")->method("KeepAlive"), std::array{holder});
    }
  }

  Value take(uint32_t native) {
    if (!call.result.form.marshaller)
      return emit.loadLocal(native);
    uint32_t managed = newZero(call.result.managed);
    convert(Step::FromNative, call.result, emit.localAddress(managed), native);
    convert(Step::Free, call.result, emit.localAddress(managed), native);
    return emit.loadLocal(managed);
  }

  Emitter &emit;
  NativeCall call;
  uint32_t firstLocal;
  std::vector<uint32_t> temporaries;
};

/// What C passes stays C's, and what it receives becomes C's, so nothing is freed.
Value callDelegateFromNative(Emitter &emit) {
  Method *invoke = emit.method->as(Method::Role::Declared);
  NativeCall call(invoke);
  auto nativeAt = [&](uint32_t index) {
    return call.parameters[index].isByRef ? emit.loadLocal(index) : emit.localAddress(index);
  };
  std::vector<uint32_t> locals(call.parameters.size());
  auto convert = [&](Step step, uint32_t index) {
    Value count = countOf(emit, call.parameters[index],
                          [&](uint32_t other) { return emit.load(call.parameters[other].carrier, nativeAt(other)); });
    emitConversion(emit, call.parameters[index].form, step, emit.localAddress(locals[index]), nativeAt(index), count);
  };

  std::vector<Value> arguments{emit.callHelper(managed::Callbacks::Current, {})};
  for (uint32_t index = 0; index < locals.size(); ++index) {
    const NativeParameter &parameter = call.parameters[index];
    if (!parameter.form.marshaller) {
      arguments.push_back(emit.loadLocal(index));
      continue;
    }
    locals[index] = emit.newLocal(parameter.managed, true);
    if (parameter.isIn)
      convert(Step::FromNative, index);
    arguments.push_back(parameter.isByRef ? emit.localAddress(locals[index]) : emit.loadLocal(locals[index]));
  }
  Value result = emit.call(invoke, arguments);
  for (uint32_t index = 0; index < locals.size(); ++index)
    if (const NativeParameter &parameter = call.parameters[index]; parameter.form.marshaller && parameter.isOut)
      convert(parameter.isByRef ? Step::ToNative : Step::WriteBack, index);
  if (!call.result.form.marshaller)
    return result;
  uint32_t native = emit.newLocal(call.result.carrier, true);
  emitConversion(emit, call.result.form, Step::ToNative, emit.spill(result, call.result.managed),
                 emit.localAddress(native), emit.integer(0));
  return emit.loadLocal(native);
}

} // namespace

void emitPInvoke(Emitter &emit) {
  CallToNative call(emit, NativeCall(emit.method), emit.method->signature().hasThis ? 1 : 0);
  emit.initializeOwnClass();
  emit.returnValue(call.build(
      emit.callHelper(managed::NativeLibraries::Resolve, {emit.address({Symbol::Kind::NativeImport, emit.method})})));
}

void emitDelegateToNative(Emitter &emit) {
  CallToNative call(emit, NativeCall(emit.method->as(Method::Role::Declared)), 1);
  emit.returnValue(
      call.build(emit.asAddress(emit.loadField(emit.loadLocal(0), emit.method->owner->field("_methodPtrAux")))));
}

Value emitIndirectNativeCall(Emitter &emit, Value code, const Signature &signature, Values arguments) {
  if (emit.provider.options.isFreestanding) {
    requireUnmanagedTypes(signature);
    return emit.callIndirect(code, signature, arguments);
  }

  NativeCall call(signature, emit.method->definition->owner.assembly);
  auto isPlain = [](const NativeParameter &parameter) { return !parameter.form.marshaller && !parameter.isByRef; };
  if (isPlain(call.result) && std::ranges::all_of(call.parameters, isPlain))
    return emit.callIndirect(code, signature, arguments, LeavesManagedCode);

  code = emit.nonNull(code);
  std::vector<Value> values;
  values.reserve(arguments.size());
  for (uint32_t index = 0; index < arguments.size(); ++index)
    values.push_back(emit.coerce(arguments[index], signature.parameters[index]));

  ValueId firstOfGlue = emit.function.instructions.size();
  uint32_t firstLocal = emit.function.locals.size();
  for (uint32_t index = 0; index < values.size(); ++index)
    emit.storeLocal(emit.newLocal(signature.parameters[index]), values[index]);
  Value result = CallToNative(emit, std::move(call), firstLocal).build(code);

  markAsGlue(emit, firstOfGlue, /*except=*/Op::CallIndirect);
  return result;
}

void emitNativeEntry(Emitter &emit) {
  requireUnmanagedTypes(emit.method->flatSignature());
  // An exception must not unwind through C frames, so it stops here.
  BlockId guarded = emit.newBlock(0), handler = emit.newBlock();
  emit.function.clauses.push_back({Clause::Catch, noClause, emit.typeFor(ElementType::Object), handler});
  EntryFromNative entry(emit);
  emit.jump(guarded);
  emit.current = guarded;
  entry.returnValue(emit.method->role == Method::Role::DelegateFromNative
                        ? callDelegateFromNative(emit)
                        : emit.call(emit.method->as(Method::Role::Declared), emit.parameters()));
  emit.current = handler;
  bool isForHost = emit.method->role == Method::Role::HostEntry;
  emit.callHelper(isForHost ? managed::Exceptions::ReportToHost : managed::Exceptions::Unhandled,
                  {emit.emit({Op::Caught, Kind::Object})});
  Type *result = emit.method->signature().result;
  entry.returnValue(result->isVoid() ? Value{} : emit.zero(result));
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
