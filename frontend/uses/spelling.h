// Names for types and members that survive a rebuild of their assembly, as tokens do not. docs/reflection.md has the
// form.
#pragma once

#include "frontend/types/type_system.h"

namespace monocc {

/// Text that is not in the form at all, unlike the name of something that does not exist.
class BadSpelling : public Error {
public:
  using Error::Error;
};

std::string spell(const Assembly &assembly);
std::string spell(Type *type);
std::string spell(Method *method);
std::string spell(Field *field);

Assembly &parseAssembly(std::string_view text, TypeSystem &types);
Type *parseType(std::string_view text, TypeSystem &types);
Method *parseMethod(std::string_view text, TypeSystem &types);
Field *parseField(std::string_view text, TypeSystem &types);

} // namespace monocc
