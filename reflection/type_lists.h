#pragma once

#include "reflection/running_program.h"

namespace monocc::reflection {

/// Types as they pass to and from runtime/managed/reflection.
struct RecordList {
  runtime::TypeRecord *const *items;
  int64_t count;

  std::vector<Type *> types(RunningProgram &program) const {
    std::vector<Type *> result;
    result.reserve(count);
    for (const runtime::TypeRecord *record : std::span(items, count))
      result.push_back(program.typeOf(record));
    return result;
  }

  /// Puts the types' records in the storage.
  static RecordList of(RunningProgram &program, TypeList types, std::vector<runtime::TypeRecord *> &storage) {
    storage.clear();
    for (Type *type : types)
      storage.push_back(program.recordOf(type));
    return {storage.data(), std::ssize(storage)};
  }
};

/// Storage for an answer that lasts until the calling thread's next one. Take it before locking.
inline std::vector<runtime::TypeRecord *> &answerStorage() {
  thread_local std::vector<runtime::TypeRecord *> storage;
  return storage;
}

} // namespace monocc::reflection
