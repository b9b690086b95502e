#include "frontend/import/tail_calls.h"

#include "contract/processor.h"
#include "frontend/import/invokers.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"

namespace monocc {
namespace {

using namespace ir;

constexpr uint32_t largestInRegisters = maxPieces * pointerSize;

/// Counting too many costs only speed.
struct Registers {
  uint32_t integers = 0, reals = 0;

  void add(Type *type) {
    if (kindOf(type) != Kind::Struct)
      ++(isReal(kindOf(type)) ? reals : integers);
    else if (uint32_t size = simdSize(*type))
      reals += std::max(size / type->system.vectorSize, 1U);
    else if (repeatCount(*type) > 1 || (type->definition->flags & TypeFlags::explicitLayout))
      *this = {integers + maxPieces, reals + maxPieces};
    else
      for (Field *field : type->instanceFields())
        add(field->type());
  }
};

Value codeOf(Emitter &emit, const Instruction &call, Values arguments) {
  if (call.op == Op::CallIndirect)
    return {call.operands[0], emit.function[call.operands[0]].kind};
  return call.op == Op::Call ? emit.address(call.symbol) : emit.virtualAddress(arguments[0], call.symbol.method());
}

} // namespace

bool needsTrampoline(const Emitter &emit, const Instruction &call) {
  const Signature &signature = *call.signature;
  if (!call.has(Tail) || emit.method->role != Method::Role::Declared || signature.kind != CallKind::Managed)
    return false;
  // The address of a large result is an argument too.
  Registers used{.integers = signature.result->storage().size > largestInRegisters};
  for (Type *type : signature.parameters) {
    if (type->storage().size > largestInRegisters)
      return true;
    used.add(type);
  }
  const Processor &processor = *emit.types.application.processor;
  return (used.integers > processor.integerRegisters || used.reals > processor.realRegisters) &&
         (call.op == Op::CallVirtual || signature.parameters != emit.method->flatSignature().parameters);
}

Value emitTrampolinedCall(Emitter &emit, const Instruction &call, Values arguments) {
  const Signature &signature = *call.signature;
  Value code = codeOf(emit, call, arguments);
  // A pointer to each argument, and then the arguments.
  std::vector<uint64_t> offsets;
  uint64_t size = arguments.size() * pointerSize;
  for (Type *type : signature.parameters) {
    offsets.push_back(alignUp(size, type->storage().alignment));
    size = offsets.back() + type->storage().size;
  }
  Type *shape = shapeOf(signature), *address = emit.types.pointer(emit.typeFor(ElementType::Void));
  auto constant = [&](uint64_t number) { return emit.integer(static_cast<int64_t>(number)); };
  Value runner = emit.codeAddress(emit.types.helper(managed::TailCalls::Run, {shape}));
  Value buffer = emit.callHelper(managed::TailCalls::Prepare, {code, runner, constant(size)});
  for (size_t index = 0; index < arguments.size(); ++index) {
    Value place = emit.offset(buffer, constant(offsets[index]), 1, InBounds);
    emit.store(signature.parameters[index], place, arguments[index]);
    emit.store(address, emit.offset(buffer, constant(index), pointerSize, InBounds), place);
  }
  Type *result = signature.result->isVoid() ? emit.typeFor(ElementType::I4) : shape->arguments[0];
  Value next = emit.codeAddress(emit.types.helper(managed::TailCalls::Continue, {result}));
  return emit.callIndirect(emit.address({Symbol::Kind::Runtime, emit.types.helper(native::monocc_tail_jump)}),
                           {signature.result, {address, address}}, std::array{next, next}, Tail);
}

} // namespace monocc
