#pragma once

#include "frontend/types/method.h"

#include <variant>

namespace monocc::ir {

/// Something with an address in the running program. Its name is the same in every compilation.
class Symbol {
public:
  enum class Kind : uint8_t {
    None,
    Code,         ///< Of a method.
    Key,          ///< Identifies a virtual method to dispatch.
    NativeImport, ///< Describes a P/Invoke, and holds its address once that is known.
    Runtime,      ///< The C function that an `extern` method of Monocc.Runtime stands for.
    Type,         ///< The type's record.
    ClassState,   ///< Whether the type's static constructor has run.
    Definition,   ///< What a type's instantiations share. It is named by the open type.
    Assembly,     ///< An assembly's record. It is named by the module's global type.
    Singleton,    ///< The one object of a class that has no fields.
    Static,       ///< The block of static storage that starts with the field.
    ThreadStatic, ///< Describes a thread-static field.
    String,       ///< A literal's object.
    MethodToken,  ///< What `ldtoken` gives reflection to find a method by.
    FieldToken,
  };

  Symbol() = default;
  Symbol(Kind kind, Method *method) : subject(method), symbolKind(kind) {}
  Symbol(Kind kind, monocc::Type *type) : subject(type), symbolKind(kind) {}
  Symbol(Kind kind, Field *field) : subject(field), symbolKind(kind) {}
  /// The text must be interned, and outlive the symbol.
  explicit Symbol(const std::u16string *text) : subject(text), symbolKind(Kind::String) {}

  static Symbol code(Method *method) { return {Kind::Code, method}; }
  static Symbol record(monocc::Type *type) { return {Kind::Type, type}; }

  Kind kind() const { return symbolKind; }
  explicit operator bool() const { return symbolKind != Kind::None; }
  /// Each is null for an empty symbol, and throws for one that is about something else.
  Method *method() const { return subjectAs<Method>(); }
  monocc::Type *type() const { return subjectAs<monocc::Type>(); }
  Field *field() const { return subjectAs<Field>(); }
  const std::u16string &text() const { return *subjectAs<const std::u16string>(); }

  std::string name() const;
  /// Whether it means nothing to another run of the program.
  bool isTransient() const;

  bool operator==(const Symbol &) const = default;
  friend size_t hash_value(const Symbol &symbol) { // NOLINT(readability-identifier-naming): Boost's name.
    return std::hash<Subject>()(symbol.subject) + static_cast<size_t>(symbol.symbolKind);
  }

private:
  using Subject = std::variant<std::monostate, Method *, monocc::Type *, Field *, const std::u16string *>;

  template <class T> T *subjectAs() const { return *this ? std::get<T *>(subject) : nullptr; }

  Subject subject;
  Kind symbolKind = Kind::None;
};

} // namespace monocc::ir
