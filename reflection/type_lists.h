#pragma once

#include "reflection/running_program.h"

namespace monocc::reflection {

inline std::vector<Type *> typesIn(RunningProgram &program, RecordList list) {
  std::vector<Type *> result;
  result.reserve(list.count);
  for (const TypeRecord *record : std::span(list.items, list.count))
    result.push_back(program.typeOf(record));
  return result;
}

/// Puts the types' records in the storage.
inline RecordList listOf(RunningProgram &program, TypeList types, std::vector<TypeRecord *> &storage) {
  storage.clear();
  for (Type *type : types)
    storage.push_back(program.recordOf(type));
  return {storage.data(), std::ssize(storage)};
}

/// Storage for an answer that lasts until the calling thread's next one. Take it before locking.
inline std::vector<TypeRecord *> &answerStorage() {
  thread_local std::vector<TypeRecord *> storage;
  return storage;
}

} // namespace monocc::reflection
