// Fields, for runtime/managed/reflection.
#include "frontend/ir/symbol_codec.h"
#include "frontend/types/layout.h"
#include "reflection/answers.h"
#include "reflection/handles.h"

namespace monocc::reflection {

using Kind = ir::Symbol::Kind;

FieldHandle *handleOf(RunningProgram &program, Field *field) {
  static auto &handles = *new std::unordered_map<Field *, FieldHandle>;
  if (auto known = handles.find(field); known != handles.end())
    return &known->second;
  const char *name = field->name.data(); // The string heap ends each name with a zero.
  FieldHandle handle{field, program.recordOf(field->owner), name, field->token.value, field->flags};
  return &(handles[field] = handle);
}

extern "C" {

/// Gives the number of fields that have storage, and as many as fit. Like CoreCLR, it puts the statics last.
uint32_t monocc_reflect_fields(TypeRecord *owner, void **handles, uint32_t capacity) {
  return ask([&](RunningProgram &program) {
    std::vector<Field *> fields = program.typeOf(owner)->fields();
    std::erase_if(fields, std::mem_fn(&Field::isLiteral));
    std::ranges::sort(fields, {}, [](Field *field) {
      return std::tuple(field->isStatic(), field->isStatic() && field->isThreadStatic(), field->token);
    });
    for (size_t index = 0; index < fields.size() && index < capacity; ++index)
      handles[index] = handleOf(program, fields[index]);
    return static_cast<uint32_t>(fields.size());
  });
}

FieldHandle *monocc_reflect_resolve_field(AssemblyRecord *assembly, uint32_t token, RecordList ofType,
                                          RecordList ofMethod) {
  return askOnce(Question(monocc_reflect_resolve_field, assembly, token, ofType, ofMethod),
                 [&](RunningProgram &program) {
                   return handleOf(program, program.assemblyOf(assembly).resolveField(
                                                Token(token), {typesIn(program, ofType), typesIn(program, ofMethod)}));
                 });
}

FieldHandle *monocc_reflect_field_of_token(TokenRecord *token) {
  return askOnce(Question(monocc_reflect_field_of_token, token), [&](RunningProgram &program) {
    return handleOf(program, decodeSymbol({token->symbol, token->size}, program.typeSystem()).field());
  });
}

TypeRecord *monocc_reflect_field_type(FieldHandle *field) {
  return askOnce(Question(monocc_reflect_field_type, field),
                 [&](RunningProgram &program) { return program.recordOf(field->field->type()); });
}

/// From the start of the fields.
uint32_t monocc_reflect_field_offset(FieldHandle *field) {
  return ask([&](RunningProgram &) {
    return field->field->offset() - (field->field->owner->isValueType() ? 0 : objectDataOffset);
  });
}

void monocc_reflect_static_place(FieldHandle *handle, StaticPlace *answer) {
  *answer = *askOnce(Question(monocc_reflect_static_place, handle), [&](RunningProgram &program) {
    static auto &places = *new std::unordered_map<Field *, StaticPlace>;
    Field *field = handle->field;
    StaticPlace place{};
    if (field->isThreadStatic()) {
      place.threadStatic = require(program, {Kind::ThreadStatic, field});
    } else {
      StaticBlock block = staticBlockOf(field);
      auto *start = static_cast<char *>(program.use({Kind::Static, block.first}));
      if (!start)
        throw NotCompiled("{}", ir::Symbol(Kind::Static, field).name());
      place.address = start + block.offset;
    }
    if (field->owner->staticConstructor())
      place.classState = require(program, {Kind::ClassState, field->owner});
    return &places.try_emplace(field, place).first->second;
  });
}
}

} // namespace monocc::reflection
