// Reflection.Emit, for runtime/managed/emit. That decides what goes in each cell, and the result is metadata like any
// other, which the type system and the importer read as they read a file's.
#include "frontend/types/validation.h"
#include "reflection/answers.h"
#include "reflection/handles.h"

namespace monocc::reflection {
namespace {

TypeSystem &typesForEmitting(RunningProgram &program) {
  if (!program.jit())
    throw Unsupported("a closed executable has no Reflection.Emit; build it with --jit");
  return program.typeSystem();
}

Type *typeOfHandle(uintptr_t handle) {
  auto *record = reinterpret_cast<TypeRecord *>(handle & ~uintptr_t{TypeRecord::descriptorTag});
  if (ir::Symbol symbol = runningProgram().symbolAt(record); symbol.kind() == ir::Symbol::Kind::Type)
    return symbol.type();
  throw Error("a dynamic method's signature has {:#x}, which is no type's handle", handle);
}

} // namespace

extern "C" {

Assembly *monocc_emit_new_assembly(const char *name) {
  return ask([&](RunningProgram &program) { return &typesForEmitting(program).defineAssembly(name); });
}

/// It must have its manifest and its global type by now.
AssemblyRecord *monocc_emit_record(Assembly *module) {
  return ask([&](RunningProgram &program) { return program.recordOf(*module); });
}

uint32_t monocc_emit_add_row(Assembly *module, Table table) {
  return ask([&](RunningProgram &) {
    uint32_t row = module->metadata.addRow(table);
    module->sizeTables();
    return row;
  });
}

uint32_t monocc_emit_add_member(Assembly *module, Column list, uint32_t owner) {
  return ask([&](RunningProgram &) {
    uint32_t row = module->metadata.addMember(list, owner);
    module->sizeTables();
    return row;
  });
}

void monocc_emit_set(Assembly *module, Column column, uint32_t row, uint32_t numberOrToken) {
  runOrRaise([&](RunningProgram &) { module->metadata.set(column, row, numberOrToken); });
}

void monocc_emit_set_bytes(Assembly *module, Column column, uint32_t row, uint8_t *bytes, int32_t size) {
  runOrRaise([&](RunningProgram &) { module->metadata.set(column, row, Bytes(bytes, size)); });
}

void monocc_emit_add_string(Assembly *module, uint32_t token, char16_t *text, int32_t length) {
  module->metadata.addUserString(Token(token), {reinterpret_cast<uint8_t *>(text), length * sizeof(char16_t)});
}

TypeRecord *monocc_emit_create_type(Assembly *module, uint32_t token) {
  return ask([&](RunningProgram &program) {
    Question::forgetAll();
    Type *type = module->createType(Token(token).row()).openType();
    validateType(type);
    return program.recordOf(type);
  });
}

Assembly *monocc_emit_new_method_holder() {
  return ask([&](RunningProgram &program) {
    typesForEmitting(program).typeOfHandle = typeOfHandle;
    return &program.typeSystem().takeMethodHolder();
  });
}

MethodHandle *monocc_emit_create_method(Assembly *holder) {
  return ask([&](RunningProgram &program) {
    Question::forgetAll();
    TypeDefinition &owner = holder->createType(1);
    return handleOf(program, holder->system.method(owner.openType(), *owner.methods().front()));
  });
}

/// The token's table says what kind of handle it is.
void monocc_emit_bind_handle(Assembly *holder, uint32_t value, void *handle) {
  runOrRaise([&, token = Token(value)](RunningProgram &) {
    if (token.table() == Table::TypeDef)
      holder->bind(token, typeOfHandle(reinterpret_cast<uintptr_t>(handle)));
    else if (token.table() == Table::Field)
      holder->bind(token, static_cast<FieldHandle *>(handle)->field);
    else
      holder->bind(token, static_cast<MethodHandle *>(handle)->method);
  });
}

/// Null if the IL is valid. The text lasts as long as the method.
const char *monocc_emit_find_fault(MethodHandle *method) {
  const char *fault = askOnce(Question(monocc_emit_find_fault, method), [&](RunningProgram &program) {
    std::string_view text = program.jit()->faultOf(method->method);
    return text.empty() ? "" : text.data();
  });
  return *fault ? fault : nullptr;
}

void monocc_emit_discard_method(MethodHandle *handle) {
  runOrRaise([method = handle->method](RunningProgram &program) {
    forgetHandleOf(method);
    program.jit()->discard(method);
  });
}
}

} // namespace monocc::reflection
