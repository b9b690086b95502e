#pragma once

#include "frontend/types/type_system.h"

#include <doctest/doctest.h>

namespace monocc {

/// Samples.cs, loaded against the installed framework.
struct TypeSystemFixture {
  TypeSystem types{Application(MONOCC_SAMPLES), MONOCC_SUPPORT "/Monocc.Runtime.dll"};
  Type *int32 = types.primitive(ElementType::I4), *string = types.primitive(ElementType::String),
       *object = types.primitive(ElementType::Object);

  Type *sample(std::string_view name) { return types.entryAssembly().findType({"Samples", name})->openType(); }

  Method *sample(std::string_view type, std::string_view name, std::initializer_list<Type *> arguments = {}) {
    Method *method = sample(type)->method(name);
    return types.method(method->owner, *method->definition, arguments);
  }
};

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

} // namespace monocc
