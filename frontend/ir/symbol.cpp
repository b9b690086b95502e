#include "frontend/ir/symbol.h"

#include "frontend/support/text.h"
#include "frontend/types/type_system.h"

namespace monocc::ir {
namespace {

std::string nameOf(Field *field) {
  // IL allows two fields of one name if their types differ.
  auto namesakes = std::ranges::count(field->owner->fields(), field->name, &Field::name);
  std::string name = fmt::format("{}:{}", field->owner->name(), field->name);
  return namesakes == 1 ? name : fmt::format("{} #{}", name, field->token.row());
}

/// A token can name a generic method without arguments.
Method *withParameters(Method *method) {
  return method->definition && !method->isGeneric()
             ? method->owner->system.method(method->owner, *method->definition, method->definition->genericParameters())
             : method;
}

} // namespace

bool Symbol::isTransient() const {
  return hasType([](monocc::Type *type) { return type->isTransient; });
}

std::string Symbol::name() const {
  switch (symbolKind) {
  case Kind::None: return "";
  case Kind::Code: return method()->symbolName();
  case Kind::Key: return "key " + method()->symbolName();
  case Kind::NativeImport: return "import " + method()->symbolName();
  case Kind::Runtime: return std::string(method()->name());
  case Kind::Type: return "type " + type()->name();
  case Kind::ClassState: return "state " + type()->name();
  case Kind::Definition: return "definition " + type()->name();
  case Kind::Assembly: return fmt::format("assembly {}", type()->definition->assembly.name);
  case Kind::Singleton: return "singleton " + type()->name();
  case Kind::Static: return "static " + nameOf(field());
  case Kind::ThreadStatic: return "threadstatic " + nameOf(field());
  case Kind::MethodToken: return "token " + withParameters(method())->symbolName();
  case Kind::FieldToken: return "token " + nameOf(field());
  case Kind::String: break;
  }
  return "string " + inQuotes(text());
}

} // namespace monocc::ir
