#pragma once

#include "frontend/types/method.h"

#include <algorithm>
#include <stdexcept>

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

  /// What a symbol is about.
  enum class Subject : uint8_t { None, Method, Type, Field, Text };

  Symbol() = default;
  Symbol(Kind kind, Method *method) : subject(method), subjectKind(Subject::Method), symbolKind(kind) {}
  Symbol(Kind kind, monocc::Type *type) : subject(type), subjectKind(Subject::Type), symbolKind(kind) {}
  Symbol(Kind kind, Field *field) : subject(field), subjectKind(Subject::Field), symbolKind(kind) {}
  /// The text must be interned, and outlive the symbol.
  explicit Symbol(const std::u16string *text) : subject(text), subjectKind(Subject::Text), symbolKind(Kind::String) {}

  static Symbol code(Method *method) { return {Kind::Code, method}; }
  static Symbol record(monocc::Type *type) { return {Kind::Type, type}; }

  Kind kind() const { return symbolKind; }
  explicit operator bool() const { return symbolKind != Kind::None; }
  /// Each is null for an empty symbol, and throws for one that is about something else.
  Method *method() const { return subjectAs<Method>(Subject::Method); }
  monocc::Type *type() const { return subjectAs<monocc::Type>(Subject::Type); }
  Field *field() const { return subjectAs<Field>(Subject::Field); }
  const std::u16string &text() const { return *subjectAs<const std::u16string>(Subject::Text); }
  /// Whether the test holds for the type that it is about or belongs to, or for a generic argument of its method.
  template <class Test> bool hasType(Test test) const {
    switch (subjectKind) {
    case Subject::Method: return test(method()->owner) || std::ranges::any_of(method()->arguments, test);
    case Subject::Type: return test(type());
    case Subject::Field: return test(field()->owner);
    default: return false;
    }
  }

  std::string name() const;
  /// Whether it means nothing to another run of the program.
  bool isTransient() const;

  bool operator==(const Symbol &) const = default;
  friend size_t hash_value(const Symbol &symbol) { // NOLINT(readability-identifier-naming): Boost's name.
    return std::hash<const void *>()(symbol.subject) + static_cast<size_t>(symbol.symbolKind);
  }

private:
  template <class T> T *subjectAs(Subject wanted) const {
    if (subjectKind != wanted && *this)
      throw std::logic_error("a symbol was taken for one of another kind");
    return static_cast<T *>(const_cast<void *>(subject));
  }

  // As a variant, these would make each instruction a word longer.
  const void *subject = nullptr;
  Subject subjectKind = Subject::None;
  Kind symbolKind = Kind::None;
};

} // namespace monocc::ir
